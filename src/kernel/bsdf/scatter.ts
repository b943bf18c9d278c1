/** Directions are in the shading frame, where the normal is +z. Both point away from the surface. */

import { type f32, max, type u32 } from '../../lang/index.ts';
import { type Rgb, scale, type Vec3, vec3 } from '../math/vector.ts';

/** The kinds of scattering. */
export const LOBE_DIFFUSE: u32 = 0;
export const LOBE_REFLECTION: u32 = 1;
export const LOBE_TRANSMISSION: u32 = 2;

/** A direction drawn from a material. */
export interface Scatter {
  readonly wi: Vec3;
  /** f |cos| / pdf. Zero means that the path is absorbed. */
  readonly weight: Rgb;
  /** Per solid angle. Zero means that light sampling cannot find this direction. */
  readonly pdf: f32;
  readonly lobe: u32;
}

/** A material's answer for a given pair of directions. */
export interface Response {
  /** f |cos| */
  readonly value: Rgb;
  readonly pdf: f32;
}

export const NO_RESPONSE: Response = { value: { x: 0, y: 0, z: 0 }, pdf: 0 };

export function mirror(wo: Vec3): Vec3 {
  return vec3(-wo.x, -wo.y, wo.z);
}

export function sameHemisphere(wo: Vec3, wi: Vec3): boolean {
  return wo.z < 0 === wi.z < 0;
}

/** A divisor below this counts as zero. */
export const NEGLIGIBLE: f32 = 2 ** -100;

/** Mirrors w in the surface if wo lies below it. Materials work as if wo lay above. */
export function turnedUp(w: Vec3, wo: Vec3): Vec3 {
  return vec3(w.x, w.y, wo.z < 0 ? -w.z : w.z);
}

/** The chance of the first of two lobes with these weights: 1 if the second has none. */
export function chanceOf(first: f32, second: f32): f32 {
  return second > 0 ? first / max(first + second, NEGLIGIBLE) : 1;
}

/** A direction drawn from a density, given the material's answer for it. */
export function densityScatter(wi: Vec3, response: Response, lobe: u32): Scatter {
  const found = response.pdf > NEGLIGIBLE;
  const weight = scale(response.value, found ? 1 / max(response.pdf, NEGLIGIBLE) : 0);
  return { wi, weight, pdf: found ? response.pdf : 0, lobe };
}

/** The one direction of a lobe that scatters the share `albedo`, and that was picked with this chance. */
export function deltaScatter(wi: Vec3, albedo: Rgb, chance: f32, lobe: u32): Scatter {
  return { wi, weight: scale(albedo, 1 / max(chance, NEGLIGIBLE)), pdf: 0, lobe };
}
