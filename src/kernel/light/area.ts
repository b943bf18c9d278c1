/** Emitting shapes. Light sampling picks a shape by its power, then a point on it uniformly. */

import { abs, type f32, type Layout, layout, max, mulHi32, read, U32, type u32 } from '../../lang/index.ts';
import { shading, world } from '../bindings.ts';
import type { Material } from '../bsdf/record.ts';
import { holdsSpheres } from '../geometry/hit-surface.ts';
import { readSphere, sphereSurface } from '../geometry/sphere.ts';
import type { Surface } from '../geometry/surface.ts';
import { triangleSurface } from '../geometry/triangle.ts';
import { type Rgb, renormalize, scale, type Vec2 } from '../math/vector.ts';
import { toUnit, type Words } from '../sampling/pcg.ts';
import { uniformSphere, uniformTriangle } from '../sampling/warp.ts';

/** One column of an alias table (Walker, 1977). Emitters are never instanced. */
export interface Light {
  readonly leaf: u32;
  readonly lane: u32;
  /** A word below this picks the column's own light. Any other picks that of column `alias`. */
  readonly threshold: u32;
  readonly alias: u32;
}

export const LIGHT: Layout<Light> = layout({ leaf: U32, lane: U32, threshold: U32, alias: U32 });

function readLight(column: u32): Light {
  return read(shading, LIGHT, world.lights + column * LIGHT.words, 1);
}

/** The choice uses whole words: 24 bits would misweigh the lights of a large table. */
export function sampleEmitter(words: Words): Surface {
  const column = mulHi32(words.z, world.lightCount);
  const entry = readLight(column);
  const light = readLight(words.w < entry.threshold ? column : entry.alias);
  const u: Vec2 = { x: toUnit(words.x), y: toUnit(words.y) };
  if (holdsSpheres(light.leaf)) return sphereSurface(readSphere(light.leaf, light.lane), renormalize(uniformSphere(u)));
  const weights = uniformTriangle(u);
  return triangleSurface(light.leaf, light.lane, weights.x, weights.y);
}

/** `cosine` is between the true normal and the direction in which the light leaves. */
export function emitted(material: Material, cosine: f32): Rgb {
  return scale(material.emission, cosine > 0 ? 1 : material.backEmission);
}

/** The density, per solid angle, with which `sampleEmitter` finds a point at this distance. */
export function emitterPdf(material: Material, distance: f32, cosine: f32): f32 {
  return (material.lightDensity * distance * distance) / max(abs(cosine), 2 ** -40);
}
