/** Maps from uniform points of [0, 1)^2 to other distributions. */

import { abs, type f32, max, sqrt } from '../../lang/index.ts';
import { INV_PI, sinCosTurns } from '../math/trig.ts';
import { type Vec2, type Vec3, vec3 } from '../math/vector.ts';

export function uniformDisk(u: Vec2): Vec2 {
  const radius = sqrt(u.x);
  const angle = sinCosTurns(u.y);
  return { x: radius * angle.cos, y: radius * angle.sin };
}

/** About +z. Since u.x < 1, z is never 0. */
export function cosineHemisphere(u: Vec2): Vec3 {
  const disk = uniformDisk(u);
  return vec3(disk.x, disk.y, sqrt(1 - u.x));
}

export function cosineHemispherePdf(w: Vec3): f32 {
  return abs(w.z) * INV_PI;
}

export function uniformSphere(u: Vec2): Vec3 {
  const radius = 2 * sqrt(max(0, u.x * (1 - u.x)));
  const angle = sinCosTurns(u.y);
  return vec3(radius * angle.cos, radius * angle.sin, 1 - 2 * u.x);
}

/** The barycentric weights of the second and third corners. The square's far half is folded onto its near half. */
export function uniformTriangle(u: Vec2): Vec2 {
  const far = u.x > 1 - u.y;
  return { x: far ? 1 - u.x : u.x, y: far ? 1 - u.y : u.y };
}
