import { NONE } from '../../kernel/bindings.ts';
import { LINK_INSTANCE } from '../../kernel/bvh/node.ts';
import { INSTANCE, MESH } from '../../kernel/geometry/instance.ts';
import { CYLINDER, DISK } from '../../kernel/geometry/round.ts';
import { vec3 } from '../../kernel/math/vector.ts';
import { write } from '../../lang/index.ts';
import { invert } from '../affine.ts';
import { boxBounds, roundBounds } from '../bounds.ts';
import type { Mesh, RoundShape } from '../scene.ts';
import type { MaterialTable } from './materials.ts';
import { type PackedTree, type Primitives, writeBox } from './tree.ts';
import type { PlacedMesh } from './triangles.ts';
import { linearPart } from './vectors.ts';

/** One instance, padded to two cache lines. */
export const LEAF_WORDS: number = 32;

/** A disk or a cylinder, whose transform leads into the tree's space. */
export interface PlacedRound extends RoundShape {
  readonly firstPrimitive: number;
}

const ROUND_SHAPES: Readonly<Record<RoundShape['type'], number>> = { disk: DISK, cylinder: CYLINDER };

/** `trees` has each mesh's own tree by the time this one is built. */
export function instancesOf(
  instances: readonly (PlacedMesh | PlacedRound)[],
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
      for (const [index, placed] of instances.entries()) {
        const { transform } = placed;
        const bounds =
          'mesh' in placed ? boxBounds(treeOf(placed.mesh).bounds, transform) : roundBounds(placed.type, transform);
        writeBox(work, boxes, index, bounds);
      }
    },
    pack(_site, leaves, primitivesOf) {
      for (let leaf = 0; leaf < instances.length; leaf++) {
        const placed = instances[primitivesOf(leaf)[0]];
        const { transform, material, firstPrimitive } = placed;
        write(leaves, INSTANCE, leaf * LEAF_WORDS, 1, {
          toObject: linearPart(invert(transform)),
          position: vec3(transform[3], transform[7], transform[11]),
          ...('mesh' in placed
            ? { root: treeOf(placed.mesh).root, shape: MESH, facing: 1 }
            : { root: NONE, shape: ROUND_SHAPES[placed.type], facing: placed.inward ? -1 : 1 }),
          firstPrimitive,
          material: material ? materials.offsetOf(material) : NONE,
          toWorld: linearPart(transform),
        });
      }
    },
  };
}
