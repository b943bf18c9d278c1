/** Points on an emitting triangle: uniform in solid angle where it is near, and else in area. */

import { abs, type f32, max, min, sqrt } from '../../lang/index.ts';
import { features, world } from '../bindings.ts';
import { readMaterial } from '../bsdf/record.ts';
import type { Triangle } from '../geometry/triangle.ts';
import { atan2, sinCos } from '../math/trig.ts';
import { add, addScaled, cross, dot, length, scale, sub, type Vec2, type Vec3 } from '../math/vector.ts';

export function triangleArea(triangle: Triangle): f32 {
  return 0.5 * abs(dot(triangle.normal, cross(sub(triangle.b, triangle.a), sub(triangle.c, triangle.a))));
}

function squaredDistance(a: Vec3, b: Vec3): f32 {
  return dot(sub(a, b), sub(a, b));
}

/** Whether its centre is within its longest edge of the point, and it shows that an emitting side. */
export function isNear(triangle: Triangle, from: Vec3): boolean {
  if (!features.closeLights || !world.closeLights) return false;
  const center = scale(add(add(triangle.a, triangle.b), triangle.c), 1 / 3);
  const fromA = max(squaredDistance(triangle.a, triangle.b), squaredDistance(triangle.a, triangle.c));
  if (squaredDistance(center, from) >= max(fromA, squaredDistance(triangle.b, triangle.c))) return false;
  return dot(sub(from, triangle.a), triangle.normal) > 0 || readMaterial(triangle.material).backEmission > 0;
}

function unit(v: Vec3): Vec3 {
  return scale(v, 1 / max(length(v), 2 ** -60));
}

/** A triangle on the unit sphere about a point. */
export interface Silhouette {
  readonly a: Vec3;
  readonly b: Vec3;
  readonly c: Vec3;
  /** The size of the determinant of the corners. */
  readonly volume: f32;
  /** 0 where it is too small, or too near to a hemisphere, to be sampled well in floats. */
  readonly solidAngle: f32;
}

/** After Van Oosterom and Strackee (1983). */
export function silhouetteOf(triangle: Triangle, from: Vec3): Silhouette {
  const a = unit(sub(triangle.a, from));
  const b = unit(sub(triangle.b, from));
  const c = unit(sub(triangle.c, from));
  const volume = abs(dot(a, cross(sub(b, a), sub(c, a))));
  const angle = 2 * atan2(volume, dot(add(a, b), c) + 0.5 * dot(add(a, b), add(a, b)));
  return { a, b, c, volume, solidAngle: angle > 2 ** -7 && angle < 6.27 && volume > 2 ** -14 ? angle : 0 };
}

/** A uniform direction within it: Arvo's (1995) two steps, with the first in the closed form of Peters (2021). */
function uniformSilhouette(seen: Silhouette, u: Vec2): Vec3 {
  const half = sinCos(0.5 * u.x * seen.solidAngle);
  const sum = add(seen.a, seen.b);
  const alongA = seen.volume * half.cos - dot(sum, seen.c) * half.sin;
  const bisector = unit(addScaled(scale(seen.a, alongA), seen.c, 0.5 * dot(sum, sum) * half.sin));
  const cut = sub(scale(bisector, 2 * dot(seen.a, bisector)), seen.a);
  const chord = sub(cut, seen.b);
  const drop = 0.5 * u.y * dot(chord, chord);
  const sideways = unit(addScaled(chord, seen.b, -dot(chord, seen.b)));
  return addScaled(scale(seen.b, 1 - drop), sideways, sqrt(max(0, drop * (2 - drop))));
}

/** The barycentric weights of the second and third corners, for a point drawn uniformly in solid angle. */
export function drawNear(triangle: Triangle, seen: Silhouette, from: Vec3, u: Vec2): Vec2 {
  const direction = uniformSilhouette(seen, u);
  const toA = sub(triangle.a, from);
  const reach = abs(dot(toA, triangle.normal)) / max(abs(dot(direction, triangle.normal)), 2 ** -40);
  const fromA = sub(scale(direction, reach), toA);
  const e = sub(triangle.b, triangle.a);
  const f = sub(triangle.c, triangle.a);
  const whole = dot(triangle.normal, cross(e, f));
  const perWhole = (whole < 0 ? -1 : 1) / max(abs(whole), 2 ** -120);
  const second = min(max(dot(triangle.normal, cross(fromA, f)) * perWhole, 0), 1);
  return { x: second, y: min(max(dot(triangle.normal, cross(e, fromA)) * perWhole, 0), 1 - second) };
}
