/** The smooth or rough boundary of a clear solid, whose outside is +z. Refracted radiance is scaled by 1 / eta^2. */

import { type f32, type Layout, layout, read, U32, type u32 } from '../../lang/index.ts';
import { shading } from '../bindings.ts';
import { type Rgb, scale, type Vec2, type Vec3 } from '../math/vector.ts';
import { COLOR_INPUT, type ColorInput, colorAt } from '../texture/texture.ts';
import { boundaryReflectance, etaFrom, reflectAbout, refractAbout, refractionAt } from './fresnel.ts';
import type { Spot } from './material.ts';
import {
  boundaryLobe,
  facetBetween,
  isSmooth,
  MICROFACETS,
  type Microfacets,
  microfacetsAt,
  refractionBetween,
  sampleFacet,
  UP,
} from './microfacet.ts';
import type { Material } from './record.ts';
import {
  deltaScatter,
  densityScatter,
  LOBE_REFLECTION,
  LOBE_TRANSMISSION,
  NO_RESPONSE,
  type Response,
  type Scatter,
  turnedUp,
} from './scatter.ts';

export interface Dielectric {
  /** The index inside over that outside. */
  readonly ior: f32;
  /** Multiplies what is transmitted. */
  readonly color: Rgb;
  /** Multiplies what is reflected. */
  readonly specularColor: Rgb;
  readonly surface: Microfacets;
}

export interface DielectricModel {
  readonly specularColor: ColorInput;
  readonly surface: Microfacets;
  readonly alphaMap: u32;
}

export const DIELECTRIC_MODEL: Layout<DielectricModel> = layout({
  specularColor: COLOR_INPUT,
  surface: MICROFACETS,
  alphaMap: U32,
});

export function dielectricAt(material: Material, spot: Spot): Dielectric {
  const model = read(shading, DIELECTRIC_MODEL, material.model, 1);
  const specularColor = colorAt(model.specularColor, spot.at);
  const surface = microfacetsAt(model.surface, model.alphaMap, spot.at);
  return { ior: material.parameter, color: spot.color, specularColor, surface };
}

/** Between equal indices there is no boundary to be rough. */
export function isSharp(ior: f32, surface: Microfacets): boolean {
  return isSmooth(surface) || ior === 1;
}

function dielectricResponse(dielectric: Dielectric, eta: f32, wo: Vec3, wi: Vec3, facet: Vec3): Response {
  const lobe = boundaryLobe(dielectric.surface, eta, wo, wi, facet);
  const reflectance = boundaryReflectance(eta, refractionBetween(eta, wo, wi, facet));
  const share = wi.z < 0 ? 1 - reflectance : reflectance;
  const tint = wi.z < 0 ? dielectric.color : dielectric.specularColor;
  return { value: scale(tint, share * lobe.value), pdf: share * lobe.pdf };
}

export function evalDielectric(dielectric: Dielectric, wo: Vec3, wi: Vec3): Response {
  if (isSharp(dielectric.ior, dielectric.surface)) return NO_RESPONSE;
  const eta = etaFrom(dielectric.ior, wo.z);
  const o = turnedUp(wo, wo);
  const i = turnedUp(wi, wo);
  return dielectricResponse(dielectric, eta, o, i, facetBetween(eta, o, i));
}

export function sampleDielectric(dielectric: Dielectric, wo: Vec3, u: Vec2, lobe: f32): Scatter {
  const sharp = isSharp(dielectric.ior, dielectric.surface);
  const eta = etaFrom(dielectric.ior, wo.z);
  const o = turnedUp(wo, wo);
  let facet = UP;
  if (!sharp) facet = sampleFacet(dielectric.surface, o, u);
  const refraction = refractionAt(eta, o, facet);
  const reflects = lobe < boundaryReflectance(eta, refraction);
  const i = reflects ? reflectAbout(o, facet) : refractAbout(eta, o, facet, refraction);
  const kind = reflects ? LOBE_REFLECTION : LOBE_TRANSMISSION;
  if (sharp) {
    const tint = reflects ? dielectric.specularColor : scale(dielectric.color, 1 / (eta * eta));
    return deltaScatter(turnedUp(i, wo), tint, 1, kind);
  }
  const response = dielectricResponse(dielectric, eta, o, i, facet);
  return densityScatter(turnedUp(i, wo), reflects === i.z < 0 ? NO_RESPONSE : response, kind);
}
