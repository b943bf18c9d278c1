/** A smooth or rough metal, on both sides. */

import { type Layout, layout, read, U32, type u32 } from '../../lang/index.ts';
import { shading } from '../bindings.ts';
import { dot, mul, type Rgb, scale, VEC3, type Vec2, type Vec3 } from '../math/vector.ts';
import { fresnelConductor, reflectAbout } from './fresnel.ts';
import type { Spot } from './material.ts';
import {
  facetBetween,
  isSmooth,
  MICROFACETS,
  type Microfacets,
  microfacetsAt,
  reflectionLobe,
  sampleFacet,
  UP,
} from './microfacet.ts';
import type { Material } from './record.ts';
import {
  deltaScatter,
  densityScatter,
  LOBE_REFLECTION,
  mirror,
  NO_RESPONSE,
  type Response,
  type Scatter,
  turnedUp,
} from './scatter.ts';

export interface Conductor {
  /** Multiplies the reflection. */
  readonly color: Rgb;
  /** The complex index eta + i k. With 0 and 1, the Fresnel factor is 1. */
  readonly eta: Rgb;
  readonly k: Rgb;
  readonly surface: Microfacets;
}

export interface ConductorModel {
  readonly eta: Rgb;
  readonly k: Rgb;
  readonly surface: Microfacets;
  readonly alphaMap: u32;
}

export const CONDUCTOR_MODEL: Layout<ConductorModel> = layout({
  eta: VEC3,
  k: VEC3,
  surface: MICROFACETS,
  alphaMap: U32,
});

export function conductorAt(material: Material, spot: Spot): Conductor {
  const model = read(shading, CONDUCTOR_MODEL, material.model, 1);
  const surface = microfacetsAt(model.surface, model.alphaMap, spot.at);
  return { color: spot.color, eta: model.eta, k: model.k, surface };
}

function conductorReflectance(conductor: Conductor, wo: Vec3, facet: Vec3): Rgb {
  return mul(conductor.color, fresnelConductor(dot(wo, facet), conductor.eta, conductor.k));
}

function conductorResponse(conductor: Conductor, wo: Vec3, wi: Vec3, facet: Vec3): Response {
  const lobe = reflectionLobe(conductor.surface, wo, wi, facet);
  return { value: scale(conductorReflectance(conductor, wo, facet), lobe.value), pdf: lobe.pdf };
}

export function evalConductor(conductor: Conductor, wo: Vec3, wi: Vec3): Response {
  if (isSmooth(conductor.surface)) return NO_RESPONSE;
  const o = turnedUp(wo, wo);
  const i = turnedUp(wi, wo);
  return conductorResponse(conductor, o, i, facetBetween(1, o, i));
}

export function sampleConductor(conductor: Conductor, wo: Vec3, u: Vec2): Scatter {
  if (isSmooth(conductor.surface)) {
    return deltaScatter(mirror(wo), conductorReflectance(conductor, wo, UP), 1, LOBE_REFLECTION);
  }
  const o = turnedUp(wo, wo);
  const facet = sampleFacet(conductor.surface, o, u);
  const i = reflectAbout(o, facet);
  return densityScatter(turnedUp(i, wo), conductorResponse(conductor, o, i, facet), LOBE_REFLECTION);
}
