/** A material as it lies in `shading`. */

import { F32, type f32, type Layout, layout, read, U32, u32 } from '../../lang/index.ts';
import { shading } from '../bindings.ts';
import { type Rgb, VEC3 } from '../math/vector.ts';
import { SCALAR_INPUT, type ScalarInput } from '../texture/texture.ts';

export interface Material {
  readonly kind: u32;
  readonly color: Rgb;
  /** The fuzz of a fuzzy metal, or else the index of refraction. */
  readonly parameter: f32;
  readonly emission: Rgb;
  /** The chance per unit area that the table of lights picks a shape with this material: 0 unless it emits. */
  readonly lightDensity: f32;
  /** What the back's emission is multiplied by: 0 or 1. */
  readonly backEmission: f32;
  /** Bits: 1 has a density, 2 transmits, 4 refracts, 8 needs texture coordinates, 16 may be cut out, 32 needs a tangent. */
  readonly traits: u32;
  /** Where the record of its own kind is, in `shading`, or `NONE`. */
  readonly model: u32;
  /** Where the textures that multiply `color` are, in `shading`, or `NONE`. */
  readonly colorMap: u32;
  readonly emissionMap: u32;
  readonly opacity: ScalarInput;
  /** Makes the opacity 1 where it is at least this, and 0 elsewhere. Negative for none. */
  readonly cutoff: f32;
  /** The material that a ray meets from behind, which may be this one. `NONE` if the ray passes. */
  readonly back: u32;
  /** Where its normal map or bump map is, in `shading`, or `NONE`. */
  readonly relief: u32;
  /** The number of the medium behind it. 0 if it bounds no volume. */
  readonly medium: u32;
}

export const MATERIAL: Layout<Material> = layout({
  kind: U32,
  color: VEC3,
  parameter: F32,
  emission: VEC3,
  lightDensity: F32,
  backEmission: F32,
  traits: U32,
  model: U32,
  colorMap: U32,
  emissionMap: U32,
  opacity: SCALAR_INPUT,
  cutoff: F32,
  back: U32,
  relief: U32,
  medium: U32,
});

/** Some of its scattering may have a density, so light sampling is of use. */
export const HAS_DENSITY: u32 = 1;
/** Light may pass through it. */
export const TRANSMITS: u32 = 2;
/** It bounds a volume, whose index of refraction is `parameter`. */
export const REFRACTS: u32 = 4;
/** It needs texture coordinates, as do the materials behind or within it. */
export const CHARTED: u32 = 8;
/** Some rays pass as if it were not there. */
export const MASKED: u32 = 16;
/** Its shading frame follows the tangent. */
export const ORIENTED: u32 = 32;

export function hasTrait(material: Material, trait: u32): boolean {
  return u32(material.traits & trait) !== 0;
}

export function readMaterial(at: u32): Material {
  return read(shading, MATERIAL, at, 1);
}
