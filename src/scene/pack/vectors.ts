/** From the scene description's numbers to the kernels' records. */

import type { Basis } from '../../kernel/math/basis.ts';
import { type Vec3, vec3 } from '../../kernel/math/vector.ts';
import type { Affine, Triple } from '../scene.ts';

export function toVec3([x, y, z]: Triple): Vec3 {
  return vec3(x, y, z);
}

export function linearPart(m: Affine): Basis {
  return { x: vec3(m[0], m[4], m[8]), y: vec3(m[1], m[5], m[9]), z: vec3(m[2], m[6], m[10]) };
}

export function translation([x, y, z]: Triple, sign: 1 | -1): Affine {
  return [1, 0, 0, sign * x, 0, 1, 0, sign * y, 0, 0, 1, sign * z];
}
