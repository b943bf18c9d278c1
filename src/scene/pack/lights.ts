/** The table from which light sampling picks an emitter. */

import { LINK_SPHERES, linkKind, WIDTH } from '../../kernel/bvh/node.ts';
import { SPHERE } from '../../kernel/geometry/sphere.ts';
import { TRIANGLE } from '../../kernel/geometry/triangle.ts';
import { LIGHT } from '../../kernel/light/area.ts';
import { cross, length, sub } from '../../kernel/math/vector.ts';
import { type Arena, read, write } from '../../lang/index.ts';
import { emittedPower, type MaterialTable } from './materials.ts';
import type { Pieces } from './pieces.ts';
import type { PackedTree } from './tree.ts';

export interface Emitter {
  readonly leaf: number;
  readonly lane: number;
  readonly primitive: number;
  readonly power: number;
}

function sphereArea(leaves: Arena, at: number): number {
  return 4 * Math.PI * read(leaves, SPHERE, at, WIDTH).radiusSquared;
}

function triangleArea(leaves: Arena, at: number): number {
  const { a, b, c, normal } = read(leaves, TRIANGLE, at, WIDTH);
  return length(normal) > 0 ? length(cross(sub(b, a), sub(c, a))) / 2 : 0;
}

/** Areas are those of the packed primitives, since those are what is sampled. Unused lanes have none. */
export function emittersIn({ leaves, firstLeaf, leafWords }: PackedTree, materials: MaterialTable): Emitter[] {
  const [fields, area] = linkKind(firstLeaf) === LINK_SPHERES ? [SPHERE.at, sphereArea] : [TRIANGLE.at, triangleArea];
  const emitters: Emitter[] = [];
  for (let at = 0; at < leaves.u32.length; at += leafWords) {
    for (let lane = 0; lane < WIDTH; lane++) {
      const perArea = emittedPower(materials.at(leaves.u32[at + WIDTH * fields.material + lane]));
      const power = perArea > 0 ? perArea * area(leaves, at + lane) : 0;
      if (power > 0)
        emitters.push({
          leaf: firstLeaf + at,
          lane,
          primitive: leaves.u32[at + WIDTH * fields.primitive + lane],
          power,
        });
    }
  }
  return emitters;
}

/** Adds an alias table (by Vose's method) in order of primitive id, so that the BVH has no say in any choice. */
export function packLights(emitters: readonly Emitter[], shading: Pieces): { lights: number; totalPower: number } {
  const sorted = emitters.toSorted((a, b) => a.primitive - b.primitive);
  const totalPower = sorted.reduce((sum, { power }) => sum + power, 0);
  const share = sorted.map(({ power }) => (power / totalPower) * sorted.length);
  const alias = sorted.map((_, column) => column);
  const small = alias.filter((column) => share[column] < 1);
  const large = alias.filter((column) => share[column] >= 1);
  while (small.length > 0 && large.length > 0) {
    const [taker, giver] = [small.pop() as number, large.pop() as number];
    alias[taker] = giver;
    share[giver] -= 1 - share[taker];
    (share[giver] < 1 ? small : large).push(giver);
  }

  const lights = shading.words;
  const table = shading.add(sorted.length * LIGHT.words);
  sorted.forEach(({ leaf, lane }, column) => {
    const threshold = Math.min(Math.round(share[column] * 2 ** 32), 2 ** 32 - 1);
    write(table, LIGHT, column * LIGHT.words, 1, { leaf, lane, threshold, alias: alias[column] });
  });
  return { lights, totalPower };
}
