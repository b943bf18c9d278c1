/** Dispatch over the kinds of material. */

import { type f32, read, type u32 } from '../../lang/index.ts';
import { shading } from '../bindings.ts';
import type { Vec2, Vec3 } from '../math/vector.ts';
import { evalDiffuse, sampleDiffuse } from './diffuse.ts';
import { sampleFuzzyMetal } from './fuzzy-metal.ts';
import { sampleGlass } from './glass.ts';
import { MATERIAL, type Material, type Response, type Scatter } from './scatter.ts';

export const DIFFUSE: u32 = 0;
export const FUZZY_METAL: u32 = 1;
export const GLASS: u32 = 2;

export function readMaterial(at: u32): Material {
  return read(shading, MATERIAL, at, 1);
}

/** Whether `evalMaterial` applies, so that light sampling is of use. */
export function hasDensity(material: Material): boolean {
  return material.kind === DIFFUSE;
}

export function isOpaque(material: Material): boolean {
  return material.kind !== GLASS;
}

export function evalMaterial(material: Material, wo: Vec3, wi: Vec3): Response {
  return evalDiffuse(material.color, wo, wi);
}

export function sampleMaterial(material: Material, wo: Vec3, u: Vec2, lobe: f32): Scatter {
  if (material.kind === DIFFUSE) return sampleDiffuse(material.color, wo, u);
  if (material.kind === FUZZY_METAL) return sampleFuzzyMetal(material.color, material.parameter, wo, u);
  return sampleGlass(material.parameter, wo, lobe);
}
