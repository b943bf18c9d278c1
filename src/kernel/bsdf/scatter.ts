/** Directions are in the shading frame, where the normal is +z. Both point away from the surface. */

import { F32, type f32, type Layout, layout, U32, type u32 } from '../../lang/index.ts';
import { type Rgb, VEC3, type Vec3, vec3 } from '../math/vector.ts';

export interface Material {
  readonly kind: u32;
  readonly color: Rgb;
  /** The fuzz of a metal, or the index of refraction of a glass. */
  readonly parameter: f32;
  readonly emission: Rgb;
  /** The chance per unit area that light sampling picks a point with this material: 0 unless it emits. */
  readonly lightDensity: f32;
  /** What the back's emission is multiplied by: 0 or 1. */
  readonly backEmission: f32;
}

export const MATERIAL: Layout<Material> = layout({
  kind: U32,
  color: VEC3,
  parameter: F32,
  emission: VEC3,
  lightDensity: F32,
  backEmission: F32,
});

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

export function mirror(wo: Vec3): Vec3 {
  return vec3(-wo.x, -wo.y, wo.z);
}

export function sameHemisphere(wo: Vec3, wi: Vec3): boolean {
  return wo.z < 0 === wi.z < 0;
}
