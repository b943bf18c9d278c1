/** Directions are in the shading frame, where the normal is +z. Both point away from the surface. */

import type { f32, u32 } from '../../lang/index.ts';
import { type Rgb, type Vec3, vec3 } from '../math/vector.ts';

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
