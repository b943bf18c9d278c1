/** Plastic under a rough coat. As in Mitsuba 3, a table gives the light that passes the coat. */

import { abs, type f32, floor, max, min, toF32, toI32, u32 } from '../../lang/index.ts';
import { shading } from '../bindings.ts';
import { addScaled, dot, type Vec2, type Vec3 } from '../math/vector.ts';
import { cosineHemisphere } from '../sampling/warp.ts';
import { fresnelDielectric, reflectAbout } from './fresnel.ts';
import { facetBetween, reflectionLobe, sampleFacet } from './microfacet.ts';
import { type Plastic, type PlasticCoat, type PlasticView, underCoat, viewPlastic } from './plastic.ts';
import { densityScatter, LOBE_DIFFUSE, LOBE_REFLECTION, type Response, type Scatter, turnedUp } from './scatter.ts';

/** The table holds the transmittance at this many cosines, evenly from 0 to 1. */
export const COAT_COSINES: u32 = 64;

function tabulatedTransmittance(coat: PlasticCoat, cosine: f32): f32 {
  const last = toF32(COAT_COSINES) - 1;
  const place = min(last, abs(cosine) * last);
  const below = min(floor(place), last - 1);
  const at = coat.transmittances + u32(toI32(below));
  const low = shading.f32[at];
  return low + (shading.f32[at + 1] - low) * (place - below);
}

function viewRoughPlastic(plastic: Plastic, coat: PlasticCoat, wo: Vec3): PlasticView {
  return viewPlastic(plastic, max(0, 1 - tabulatedTransmittance(coat, wo.z)));
}

function roughPlasticResponse(
  plastic: Plastic,
  coat: PlasticCoat,
  view: PlasticView,
  wo: Vec3,
  wi: Vec3,
  facet: Vec3,
): Response {
  const base = underCoat(view, wi, tabulatedTransmittance(coat, wi.z));
  const lobe = reflectionLobe(coat.surface, wo, wi, facet);
  const reflected = lobe.value * fresnelDielectric(abs(dot(wo, facet)), plastic.ior);
  return { value: addScaled(base.value, plastic.specularColor, reflected), pdf: base.pdf + view.coatChance * lobe.pdf };
}

export function evalRoughPlastic(plastic: Plastic, coat: PlasticCoat, wo: Vec3, wi: Vec3): Response {
  const o = turnedUp(wo, wo);
  const i = turnedUp(wi, wo);
  return roughPlasticResponse(plastic, coat, viewRoughPlastic(plastic, coat, o), o, i, facetBetween(1, o, i));
}

export function sampleRoughPlastic(plastic: Plastic, coat: PlasticCoat, wo: Vec3, u: Vec2, lobe: f32): Scatter {
  const o = turnedUp(wo, wo);
  const view = viewRoughPlastic(plastic, coat, o);
  const onCoat = lobe < view.coatChance;
  let i = cosineHemisphere(u);
  let facet = facetBetween(1, o, i);
  if (onCoat) {
    facet = sampleFacet(coat.surface, o, u);
    i = reflectAbout(o, facet);
  }
  const response = roughPlasticResponse(plastic, coat, view, o, i, facet);
  return densityScatter(turnedUp(i, wo), response, onCoat ? LOBE_REFLECTION : LOBE_DIFFUSE);
}
