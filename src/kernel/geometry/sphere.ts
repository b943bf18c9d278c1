import {
  abs,
  F32,
  type f32,
  type Lanes,
  type Layout,
  laneMask,
  lanes,
  layout,
  loadLanes,
  lowestBit,
  max,
  min,
  type Ref,
  read,
  sqrt,
  U32,
  u32,
} from '../../lang/index.ts';
import { geometry, NONE } from '../bindings.ts';
import { LINK_SPHERES, WIDTH } from '../bvh/node.ts';
import {
  absEach,
  addScaled,
  dot,
  length,
  negate,
  ROUNDOFF,
  scale,
  sub,
  VEC3,
  type Vec3,
  vec3,
} from '../math/vector.ts';
import {
  EVERY_CROSSING,
  FIRST_CROSSING,
  type Hit,
  keepNearer,
  type Ray,
  SECOND_CROSSING,
  SHAPE_MISS,
  type ShapeHit,
} from './ray.ts';
import type { Surface } from './surface.ts';

/** A lane that is all zeros is never hit. */
export interface Sphere {
  readonly center: Vec3;
  readonly radiusSquared: f32;
  /** Negative if the inside is the front. */
  readonly radius: f32;
  readonly primitive: u32;
  readonly material: u32;
  /** Where the `Basis` that its textures lie in is, in `shading`. */
  readonly orientation: u32;
}

export const SPHERE: Layout<Sphere> = layout({
  center: VEC3,
  radiusSquared: F32,
  radius: F32,
  primitive: U32,
  material: U32,
  orientation: U32,
});

/** How a ray's line passes a sphere. */
export interface Chord {
  /** The distance to the point nearest the centre. */
  readonly middle: f32;
  /** The square of half the chord's length. The line misses unless this is positive. */
  readonly halfSquared: f32;
  /** The squared distance from the origin to the centre, less the squared radius: positive outside. */
  readonly power: f32;
}

/** Measured from the nearest point, which keeps small, far spheres round (Haines et al., Ray Tracing Gems, 2019). */
export function chordOf(center: Vec3, radiusSquared: f32, ray: Ray, perLengthSquared: f32): Chord {
  const toCenter = sub(center, ray.origin);
  const middle = dot(toCenter, ray.direction) * perLengthSquared;
  const miss = sub(toCenter, scale(ray.direction, middle));
  return { middle, halfSquared: radiusSquared - dot(miss, miss), power: dot(toCenter, toCenter) - radiusSquared };
}

export function liesAhead(chord: Chord): boolean {
  return chord.halfSquared > 0 && (chord.middle > 0 || chord.power < 0);
}

/** The size of the root that is farther from the origin, which has no cancellation. */
export function farDistance(chord: Chord, perLengthSquared: f32): f32 {
  return abs(chord.middle) + sqrt(chord.halfSquared * perLengthSquared);
}

/** To the first crossing ahead. The product of the roots gives the nearer one. */
export function chordDistance(chord: Chord, perLengthSquared: f32): f32 {
  const larger = farDistance(chord, perLengthSquared);
  const smaller = (abs(chord.power) * perLengthSquared) / max(larger, 2 ** -60);
  return chord.power <= 0 && chord.middle > 0 ? larger : min(smaller, larger);
}

/** Tests a leaf's four spheres. `perLengthSquared` is 1 / |direction|^2. */
export function hitSpheres(nearest: Ref<Hit>, leaf: u32, ray: Ray, perLengthSquared: f32, wanted: u32): void {
  const at = leaf - LINK_SPHERES;
  const x: Lanes<f32> = loadLanes(geometry.f32, at + WIDTH * SPHERE.at.center);
  const y: Lanes<f32> = loadLanes(geometry.f32, at + WIDTH * (SPHERE.at.center + 1));
  const z: Lanes<f32> = loadLanes(geometry.f32, at + WIDTH * (SPHERE.at.center + 2));
  const radiusSquared: Lanes<f32> = loadLanes(geometry.f32, at + WIDTH * SPHERE.at.radiusSquared);
  const chords = lanes((i) => chordOf(vec3(x[i], y[i], z[i]), radiusSquared[i], ray, perLengthSquared));
  let hits = laneMask(lanes((i) => liesAhead(chords[i])));
  while (hits !== 0) {
    const lane = lowestBit(hits);
    hits = u32(hits & (hits - 1));
    let t = chordDistance(chords[lane], perLengthSquared);
    if (wanted !== EVERY_CROSSING && u32(wanted & (FIRST_CROSSING << lane)) === 0) {
      if (u32(wanted & (SECOND_CROSSING << lane)) === 0 || chords[lane].power <= 0) continue;
      t = farDistance(chords[lane], perLengthSquared);
    }
    const primitive = geometry.u32[at + WIDTH * SPHERE.at.primitive + lane];
    keepNearer(nearest, { t, primitive, u: 0, v: 0, leaf, lane, instance: NONE });
  }
}

export function readSphere(leaf: u32, lane: u32): Sphere {
  return read(geometry, SPHERE, leaf - LINK_SPHERES + lane, WIDTH);
}

/** The point that lies along the unit vector `outward` from the centre. */
export function sphereSurface(sphere: Sphere, outward: Vec3): Surface {
  const radius = abs(sphere.radius);
  const point = addScaled(sphere.center, outward, radius);
  const normal = sphere.radius < 0 ? negate(outward) : outward;
  const offset = ROUNDOFF * (10 * radius + 3 * dot(absEach(outward), absEach(point)));
  return { point, normal, shadingNormal: normal, offset, material: sphere.material };
}

/** The direction from the centre to where the ray hit. A sphere smaller than the ray's rounding is hit head on. */
export function outwardAt(sphere: Sphere, ray: Ray, t: f32): Vec3 {
  const radial = addScaled(sub(ray.origin, sphere.center), ray.direction, t);
  const size = length(radial);
  if (size > 2 ** -60) return scale(radial, 1 / size);
  return negate(ray.direction);
}

/** One sphere from plain values, with the bits of `hitSpheres`. */
export function intersectSphere(ray: Ray, center: Vec3, radius: f32): ShapeHit {
  const perLengthSquared = 1 / dot(ray.direction, ray.direction);
  const chord = chordOf(center, radius * radius, ray, perLengthSquared);
  if (!liesAhead(chord)) return SHAPE_MISS;
  return { t: chordDistance(chord, perLengthSquared), u: 0, v: 0 };
}

/** The surface where `intersectSphere` hit, for a ray whose direction is a unit vector. */
export function surfaceOnSphere(ray: Ray, center: Vec3, radius: f32, hit: ShapeHit): Surface {
  const sphere: Sphere = { center, radiusSquared: radius * radius, radius, primitive: 0, material: 0, orientation: 0 };
  return sphereSurface(sphere, outwardAt(sphere, ray, hit.t));
}
