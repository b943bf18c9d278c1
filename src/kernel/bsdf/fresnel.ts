/** What a smooth boundary does to unpolarised light. `eta` is the index beyond it over that on the near side. */

import { abs, type f32, max, min, sqrt } from '../../lang/index.ts';
import { addScaled, cross, dot, normalize, type Rgb, scale, type Vec3, vec3 } from '../math/vector.ts';
import { NEGLIGIBLE } from './scatter.ts';

/** The cosines with the boundary's normal of a ray and of its refraction. Neither is negative. */
export interface Refraction {
  readonly near: f32;
  /** 0 for total internal reflection. */
  readonly far: f32;
}

/** The `eta` of a solid whose outside is +z, for a direction with this z. */
export function etaFrom(ior: f32, z: f32): f32 {
  return z < 0 ? 1 / ior : ior;
}

/** Of the two forms of Snell's law, each is taken where it does not cancel. */
function snell(eta: f32, cosine: f32, sinSquared: f32): Refraction {
  const squared = eta < 0.5 ? eta * eta - sinSquared : (eta - 1) * (eta + 1) + cosine * cosine;
  return { near: cosine, far: min(sqrt(max(0, squared)) / eta, 1) };
}

export function refractionAt(eta: f32, wo: Vec3, normal: Vec3): Refraction {
  const across = cross(wo, normal);
  return snell(eta, min(max(0, dot(wo, normal)), 1), dot(across, across));
}

export function reflectAbout(wo: Vec3, normal: Vec3): Vec3 {
  return addScaled(scale(wo, -1), normal, 2 * dot(wo, normal));
}

/** Under total internal reflection this is some unit vector. */
export function refractAbout(eta: f32, wo: Vec3, normal: Vec3, refraction: Refraction): Vec3 {
  const along = addScaled(wo, normal, -dot(wo, normal));
  return normalize(addScaled(scale(along, -1 / eta), normal, -refraction.far));
}

export function boundaryReflectance(eta: f32, refraction: Refraction): f32 {
  const s = (refraction.near - eta * refraction.far) / max(refraction.near + eta * refraction.far, NEGLIGIBLE);
  const p = (eta * refraction.near - refraction.far) / max(eta * refraction.near + refraction.far, NEGLIGIBLE);
  return eta === 1 ? 0 : refraction.far > 0 ? 0.5 * (s * s + p * p) : 1;
}

/** A negative cosine means that the light is inside. */
export function fresnelDielectric(cosine: f32, ior: f32): f32 {
  const eta = etaFrom(ior, cosine);
  return boundaryReflectance(eta, snell(eta, abs(cosine), (1 - cosine) * (1 + cosine)));
}

/** `a` is the real part, and `size` the squared size, of the root of (eta + i k)^2 - sin^2 (Born and Wolf, chapter 14). */
function complexReflectance(cosine: f32, eta: f32, k: f32): f32 {
  const cosSquared = cosine * cosine;
  const sinSquared = 1 - cosSquared;
  const real = (eta - 1) * (eta + 1) - k * k + cosSquared;
  const size = sqrt(real * real + 4 * (eta * k) * (eta * k));
  const larger = sqrt(0.5 * (size + abs(real)));
  const a = real < 0 ? (eta * k) / max(larger, NEGLIGIBLE) : larger;
  const term = 2 * a * cosine;
  const s = 1 - (2 * term) / max(size + cosSquared + term, NEGLIGIBLE);
  const pOverS = 1 - (2 * term * sinSquared) / max(size * cosSquared + (sinSquared + term) * sinSquared, NEGLIGIBLE);
  return max(0, 0.5 * s * (1 + pOverS));
}

/** For the index eta + i k. An index of i reflects everything. */
export function fresnelConductor(cosine: f32, eta: Rgb, k: Rgb): Rgb {
  const c = min(abs(cosine), 1);
  return vec3(complexReflectance(c, eta.x, k.x), complexReflectance(c, eta.y, k.y), complexReflectance(c, eta.z, k.z));
}

/** Schlick's (1994) approximation, from the reflectance `f0` at normal incidence. */
export function fresnelSchlick(cosine: f32, f0: f32): f32 {
  const m = 1 - cosine;
  return f0 + (1 - f0) * (m * m * (m * m) * m);
}

export function normalReflectance(ior: f32): f32 {
  const r = (1 - ior) / (1 + ior);
  return r * r;
}
