/** Points on an emitting sphere: uniform in solid angle from outside it, and else in area. */

import { abs, type f32, max, min, sqrt } from '../../lang/index.ts';
import { features } from '../bindings.ts';
import { hasTrait, MASKED, readMaterial } from '../bsdf/record.ts';
import type { Sphere } from '../geometry/sphere.ts';
import { basisAbout, fromBasis } from '../math/basis.ts';
import { PI, sinCosTurns } from '../math/trig.ts';
import {
  absEach,
  dot,
  length,
  maxComponent,
  ROUNDOFF,
  scale,
  sub,
  type Vec2,
  type Vec3,
  vec3,
} from '../math/vector.ts';

export function sphereArea(sphere: Sphere): f32 {
  return 4 * PI * sphere.radiusSquared;
}

/** Whether only its near side can be seen from the point: that is clearly outside it, and no ray passes through it. */
export function showsOneSide(sphere: Sphere, from: Vec3): boolean {
  const margin = 32 * ROUNDOFF * maxComponent(absEach(sphere.center));
  if (length(sub(from, sphere.center)) <= abs(sphere.radius) * (1 + 2 ** -12) + margin) return false;
  return !features.masks || !hasTrait(readMaterial(sphere.material), MASKED);
}

/** The sphere's area over its solid angle. */
export function areaPerSolidAngle(sphere: Sphere, from: Vec3): f32 {
  const away = sub(from, sphere.center);
  const distanceSquared = dot(away, away);
  return 2 * distanceSquared * (1 + sqrt(max(0, 1 - sphere.radiusSquared / max(distanceSquared, 2 ** -120))));
}

/** The direction from the centre to a point drawn uniformly in solid angle. No step cancels for a small, far sphere. */
export function drawVisible(sphere: Sphere, from: Vec3, u: Vec2): Vec3 {
  const away = sub(from, sphere.center);
  const inverse = 1 / max(length(away), 2 ** -60);
  const sinRim = abs(sphere.radius) * inverse;
  const perRim = u.x / (1 + sqrt(max(0, 1 - sinRim * sinRim)));
  const drop = perRim * sinRim * sinRim;
  // The squared sine of the angle at the receiver, over that of the rim.
  const part = min(perRim * (2 - drop), 1);
  const cosine = part * sinRim + (1 - drop) * sqrt(1 - part);
  const sine = sqrt(part) * (1 - drop - sinRim * sqrt(1 - part));
  const around = sinCosTurns(u.y);
  return fromBasis(basisAbout(scale(away, inverse)), vec3(sine * around.cos, sine * around.sin, cosine));
}
