/** A material as its source defines it, in f64. Directions are in the shading frame, and point away from the surface. */

import { type Rgb, type Vec3, vec3 } from '../../../kernel/math/vector.ts';
import type { Triple } from '../../../scene/scene.ts';

/** A lobe of one direction. */
export interface Delta {
  /** There is no such lobe without one. */
  readonly wi: Vec3 | undefined;
  /** The share of the light's power that takes it. */
  readonly albedo: Rgb;
}

export interface Model {
  /** For radiance, without the cosine and without the delta lobes. */
  readonly f?: (wo: Vec3, wi: Vec3) => Rgb;
  readonly deltas?: (wo: Vec3) => Delta[];
  /** For a material that is defined by its sampling, and whose kernel gives no density. */
  readonly density?: (wo: Vec3, wi: Vec3) => number;
  /** The index at z < 0 over that at z > 0, if radiance that crosses the surface is scaled by its square. */
  readonly ior?: number;
  readonly nonReciprocal?: boolean;
  /** Whether it scatters all light. */
  readonly lossless?: boolean;
  /** The most by which its own definition lets the albedo pass 1. */
  readonly gain?: number;
}

export const BLACK: Rgb = vec3(0, 0, 0);

export function byChannel(valueIn: (channel: number) => number): Rgb {
  return vec3(valueIn(0), valueIn(1), valueIn(2));
}

export function tinted(color: Triple, factor: number): Rgb {
  return byChannel((channel) => color[channel] * factor);
}

export function areWhite(...colors: readonly Triple[]): boolean {
  return colors.flat().every((value) => value === 1);
}

export function crosses(wo: Vec3, wi: Vec3): boolean {
  return wo.z * wi.z < 0;
}
