/** Disks and cylinders. Each is an `Instance` of a unit shape, which may be stretched and sheared. */

import { abs, type f32, max, min, type Ref, sqrt, u32 } from '../../lang/index.ts';
import { NONE } from '../bindings.ts';
import { addScaled, dot, length, ROUNDOFF, scale, type Vec3, vec3 } from '../math/vector.ts';
import { type Instance, rayToObject, readInstance, surfaceToWorld } from './instance.ts';
import { FIRST_CROSSING, type Hit, keepNearer, type Ray, SECOND_CROSSING } from './ray.ts';
import { chordDistance, chordOf, farDistance, liesAhead } from './sphere.ts';
import type { Surface } from './surface.ts';

/** Values of `Instance.shape`. A disk has radius 1 at z = 0, and a cylinder radius 1 from z = 0 to 1. */
export const DISK: u32 = 1;
export const CYLINDER: u32 = 2;

/** The distances to the first and the second place where a ray crosses a shape. 0 for none. */
interface Crossings {
  readonly first: f32;
  readonly second: f32;
}

const NO_CROSSINGS: Crossings = { first: 0, second: 0 };

function crossDisk(ray: Ray): Crossings {
  if (abs(ray.direction.z) < 2 ** -60) return NO_CROSSINGS;
  const t = -ray.origin.z / ray.direction.z;
  const p = addScaled(ray.origin, ray.direction, t);
  return { first: abs(p.x) <= 1 && abs(p.y) <= 1 && p.x * p.x + p.y * p.y <= 1 ? t : 0, second: 0 };
}

function onCylinder(ray: Ray, t: f32): f32 {
  const z = ray.origin.z + ray.direction.z * t;
  return z >= 0 && z <= 1 ? t : 0;
}

/** Seen along its axis, a cylinder is the outline of a sphere. */
function crossCylinder(ray: Ray): Crossings {
  const flat: Ray = {
    origin: vec3(ray.origin.x, ray.origin.y, 0),
    direction: vec3(ray.direction.x, ray.direction.y, 0),
  };
  const lengthSquared = dot(flat.direction, flat.direction);
  if (lengthSquared < 2 ** -120) return NO_CROSSINGS;
  const chord = chordOf(vec3(0, 0, 0), 1, flat, 1 / lengthSquared);
  if (!liesAhead(chord)) return NO_CROSSINGS;
  const near = onCylinder(ray, chordDistance(chord, 1 / lengthSquared));
  const far = chord.power > 0 ? onCylinder(ray, farDistance(chord, 1 / lengthSquared)) : 0;
  return { first: near > 0 ? near : far, second: near > 0 ? far : 0 };
}

export function hitRound(nearest: Ref<Hit>, leaf: u32, ray: Ray, wanted: u32): void {
  const round = readInstance(leaf);
  const local = rayToObject(round, ray);
  let crossings = crossDisk(local);
  if (round.shape === CYLINDER) crossings = crossCylinder(local);
  const later = u32(wanted & SECOND_CROSSING) !== 0 ? crossings.second : 0;
  const t = u32(wanted & FIRST_CROSSING) !== 0 ? crossings.first : later;
  if (t > 0) keepNearer(nearest, { t, primitive: round.firstPrimitive, u: 0, v: 0, leaf, lane: 0, instance: NONE });
}

/** The point of the shape that is nearest to `local`, which is in the shape's own space and within rounding of it. */
export function roundSurface(round: Instance, local: Vec3): Surface {
  const across = vec3(local.x, local.y, 0);
  const outward = length(across) > 0 ? scale(across, 1 / max(length(across), 2 ** -60)) : vec3(1, 0, 0);
  const flat = round.shape === DISK;
  const point = flat ? across : vec3(outward.x, outward.y, min(max(local.z, 0), 1));
  const normal = scale(flat ? vec3(0, 0, 1) : outward, round.facing);
  const offset: f32 = flat ? 0 : 12 * ROUNDOFF;
  return surfaceToWorld(round, { point, normal, shadingNormal: normal, offset, material: round.material });
}

/** The radius of a point in the shape's own space. */
export function radiusOf(local: Vec3): f32 {
  return sqrt(local.x * local.x + local.y * local.y);
}
