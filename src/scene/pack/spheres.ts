import { LINK_SPHERES, WIDTH } from '../../kernel/bvh/node.ts';
import { SPHERE } from '../../kernel/geometry/sphere.ts';
import { BASIS, type Basis } from '../../kernel/math/basis.ts';
import { vec3 } from '../../kernel/math/vector.ts';
import { write } from '../../lang/index.ts';
import type { SphereShape, Triple } from '../scene.ts';
import { add, subtract } from '../triple.ts';
import type { MaterialTable } from './materials.ts';
import type { Pieces } from './pieces.ts';
import { type Primitives, writeBox } from './tree.ts';
import { linearPart, toVec3 } from './vectors.ts';

export interface NumberedSphere {
  readonly shape: SphereShape;
  readonly primitive: number;
}

/** Four spheres, padded to two cache lines. */
export const LEAF_WORDS: number = 32;

const UPRIGHT: Basis = { x: vec3(0, 0, -1), y: vec3(-1, 0, 0), z: vec3(0, 1, 0) };

export function spheresOf(
  spheres: readonly NumberedSphere[],
  origin: Triple,
  materials: MaterialTable,
  shading: Pieces,
): Primitives {
  const upright = shading.record(BASIS, UPRIGHT);
  return {
    count: spheres.length,
    kind: LINK_SPHERES,
    leafSize: WIDTH,
    leafWords: LEAF_WORDS,
    ownWords: 0,
    bound({ work }, boxes) {
      spheres.forEach(({ shape: { center, radius } }, index) => {
        const [middle, reach]: Triple[] = [subtract(center, origin), [radius, radius, radius]];
        writeBox(work, boxes, index, { min: subtract(middle, reach), max: add(middle, reach) });
      });
    },
    pack(_site, leaves, primitivesOf) {
      for (let leaf = 0; leaf * LEAF_WORDS < leaves.u32.length; leaf++) {
        primitivesOf(leaf).forEach((index, lane) => {
          const { shape, primitive } = spheres[index];
          const radius = Math.fround(shape.radius);
          write(leaves, SPHERE, leaf * LEAF_WORDS + lane, WIDTH, {
            center: toVec3(subtract(shape.center, origin)),
            radiusSquared: radius * radius,
            radius: shape.inward ? -radius : radius,
            primitive,
            material: materials.offsetOf(shape.material),
            orientation: shape.orientation ? shading.record(BASIS, linearPart(shape.orientation)) : upright,
          });
        });
      }
    },
  };
}
