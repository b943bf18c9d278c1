import { NONE } from '../../kernel/bindings.ts';
import { LINK_INSTANCE } from '../../kernel/bvh/node.ts';
import { INSTANCE } from '../../kernel/geometry/instance.ts';
import { absBasis, fromBasis } from '../../kernel/math/basis.ts';
import { vec3 } from '../../kernel/math/vector.ts';
import { write } from '../../lang/index.ts';
import { invert, transformPoint } from '../affine.ts';
import type { Bounds } from '../bounds.ts';
import type { Affine, Mesh } from '../scene.ts';
import { add, scale, subtract } from '../triple.ts';
import type { MaterialTable } from './materials.ts';
import { type PackedTree, type Primitives, writeBox } from './tree.ts';
import type { PlacedMesh } from './triangles.ts';
import { linearPart, toVec3 } from './vectors.ts';

/** One instance, padded to two cache lines. */
export const LEAF_WORDS: number = 32;

function movedBounds({ min, max }: Bounds, transform: Affine): Bounds {
  const center = transformPoint(transform, scale(add(min, max), 0.5));
  const { x, y, z } = fromBasis(absBasis(linearPart(transform)), toVec3(scale(subtract(max, min), 0.5)));
  return { min: subtract(center, [x, y, z]), max: add(center, [x, y, z]) };
}

/** `trees` has each mesh's own tree by the time this one is built. */
export function instancesOf(
  instances: readonly PlacedMesh[],
  trees: ReadonlyMap<Mesh, PackedTree>,
  materials: MaterialTable,
): Primitives {
  const treeOf = (mesh: Mesh): PackedTree => trees.get(mesh) as PackedTree;
  return {
    count: instances.length,
    kind: LINK_INSTANCE,
    leafSize: 1,
    leafWords: LEAF_WORDS,
    ownWords: 0,
    bound({ work }, boxes) {
      for (const [index, { mesh, transform }] of instances.entries()) {
        writeBox(work, boxes, index, movedBounds(treeOf(mesh).bounds, transform));
      }
    },
    pack(_site, leaves, primitivesOf) {
      for (let leaf = 0; leaf < instances.length; leaf++) {
        const { mesh, transform, material, firstPrimitive } = instances[primitivesOf(leaf)[0]];
        write(leaves, INSTANCE, leaf * LEAF_WORDS, 1, {
          toObject: linearPart(invert(transform)),
          position: vec3(transform[3], transform[7], transform[11]),
          root: treeOf(mesh).root,
          firstPrimitive,
          material: material ? materials.offsetOf(material) : NONE,
          toWorld: linearPart(transform),
        });
      }
    },
  };
}
