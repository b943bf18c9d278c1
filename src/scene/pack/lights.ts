/** The table from which light sampling picks an emitter. */

import { InputError } from '../../io/input-error.ts';
import { LINK_SPHERES, linkKind, WIDTH } from '../../kernel/bvh/node.ts';
import { SPHERE } from '../../kernel/geometry/sphere.ts';
import { TRIANGLE } from '../../kernel/geometry/triangle.ts';
import { LIGHT } from '../../kernel/light/area.ts';
import { cross, length, sub } from '../../kernel/math/vector.ts';
import { type Arena, read, write } from '../../lang/index.ts';
import { LIMITS } from '../limits.ts';
import { emittedPower, type MaterialTable } from './materials.ts';
import type { Pieces } from './pieces.ts';
import type { PackedTree } from './tree.ts';

export interface Emitter {
  readonly leaf: number;
  readonly lane: number;
  readonly primitive: number;
  readonly power: number;
}

/** What the search for emitters needs to know about one kind of primitive, given its place among the leaves. */
interface Kind {
  readonly fields: { readonly primitive: number; readonly material: number };
  readonly area: (leaves: Arena, at: number) => number;
  /** Equal for primitives that coincide, and quick to find. */
  readonly hint: (leaves: Arena, at: number) => number;
  /** Equal only for primitives that coincide. */
  readonly outline: (leaves: Arena, at: number) => string;
  /** Makes sure that no ray hits a primitive that coincides with one of lower id. */
  readonly hide: (leaves: Arena, at: number) => void;
}

const SPHERES: Kind = {
  fields: SPHERE.at,
  area: (leaves, at) => 4 * Math.PI * read(leaves, SPHERE, at, WIDTH).radiusSquared,
  hint: ({ f32 }, at) => f32[at + WIDTH * SPHERE.at.center],
  outline(leaves, at) {
    const { center, radiusSquared } = read(leaves, SPHERE, at, WIDTH);
    return JSON.stringify([center, radiusSquared]);
  },
  // Equal spheres give equal distances, so the lower id always wins.
  hide() {},
};

const TRIANGLES: Kind = {
  fields: TRIANGLE.at,
  area(leaves, at) {
    const { a, b, c, normal } = read(leaves, TRIANGLE, at, WIDTH);
    return length(normal) > 0 ? length(cross(sub(b, a), sub(c, a))) / 2 : 0;
  },
  hint({ f32 }, at) {
    let lowest = Number.POSITIVE_INFINITY;
    for (let corner = at; corner < at + WIDTH * TRIANGLE.at.normal; corner += 3 * WIDTH) {
      lowest = Math.min(lowest, f32[corner] + 3 * f32[corner + WIDTH] + 7 * f32[corner + 2 * WIDTH]);
    }
    return lowest;
  },
  outline(leaves, at) {
    const { a, b, c } = read(leaves, TRIANGLE, at, WIDTH);
    return [a, b, c]
      .map((corner) => JSON.stringify(corner))
      .sort()
      .join();
  },
  // The same corners in another order give distances that round differently.
  hide({ u32 }, at) {
    for (let word = 0; word < TRIANGLE.words; word++) u32[at + WIDTH * word] = 0;
  },
};

function forEachLane({ leaves, leafWords }: PackedTree, visit: (at: number) => void): void {
  for (let leaf = 0; leaf < leaves.u32.length; leaf += leafWords) {
    for (let lane = 0; lane < WIDTH; lane++) visit(leaf + lane);
  }
}

/**
 * Areas are those of the packed primitives, since those are what is sampled; unused lanes have none. An emitter that
 * coincides with a primitive of lower id is left out, because no ray can hit it.
 */
export function emittersIn(tree: PackedTree, materials: MaterialTable, file: string | undefined): Emitter[] {
  const { leaves, firstLeaf } = tree;
  const { fields, area, hint, outline, hide } = linkKind(firstLeaf) === LINK_SPHERES ? SPHERES : TRIANGLES;
  const idAt = (at: number): number => leaves.u32[at + WIDTH * fields.primitive];
  const powers = new Map<number, number>();
  forEachLane(tree, (at) => {
    const perArea = emittedPower(materials.at(leaves.u32[at + WIDTH * fields.material]));
    const power = perArea > 0 ? perArea * area(leaves, at) : 0;
    if (power > 0) powers.set(at, power);
    if (powers.size > LIMITS.emitters) {
      throw new InputError(`more than ${LIMITS.emitters} triangles or spheres emit light, which is the limit`, {
        file,
      });
    }
  });

  const hints = new Set([...powers.keys()].map((at) => hint(leaves, at)));
  const visible = new Map<string, number>();
  forEachLane(tree, (at) => {
    if (!hints.has(hint(leaves, at))) return;
    const key = outline(leaves, at);
    const rival = visible.get(key);
    if (rival === undefined || idAt(at) < idAt(rival)) visible.set(key, at);
    if (rival !== undefined) hide(leaves, visible.get(key) === at ? rival : at);
  });
  return [...visible.values()].flatMap((at) => {
    const [power, lane] = [powers.get(at), at % WIDTH];
    return power === undefined ? [] : [{ leaf: firstLeaf + at - lane, lane, primitive: idAt(at), power }];
  });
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
