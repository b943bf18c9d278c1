import { type f32, type Layout, layout } from '../../lang/index.ts';
import { absEach, addScaled, dot, scale, VEC3, type Vec3, vec3 } from './vector.ts';

/** A 3x3 matrix, by its columns: where it takes the three axes. */
export interface Basis {
  readonly x: Vec3;
  readonly y: Vec3;
  readonly z: Vec3;
}

export const BASIS: Layout<Basis> = layout({ x: VEC3, y: VEC3, z: VEC3 });

/** The matrix times v. */
export function fromBasis(basis: Basis, v: Vec3): Vec3 {
  return addScaled(addScaled(scale(basis.x, v.x), basis.y, v.y), basis.z, v.z);
}

/** The transpose times v. For an orthonormal basis, that undoes `fromBasis`. */
export function toBasis(basis: Basis, v: Vec3): Vec3 {
  return vec3(dot(basis.x, v), dot(basis.y, v), dot(basis.z, v));
}

export function absBasis(basis: Basis): Basis {
  return { x: absEach(basis.x), y: absEach(basis.y), z: absEach(basis.z) };
}

/** An orthonormal basis whose z is the unit vector n (Duff et al., 2017). */
export function basisAbout(n: Vec3): Basis {
  const sign: f32 = n.z < 0 ? -1 : 1;
  const a = -1 / (sign + n.z);
  const b = n.x * n.y * a;
  return { x: vec3(1 + sign * n.x * n.x * a, sign * b, -sign * n.x), y: vec3(b, sign + n.y * n.y * a, -n.y), z: n };
}
