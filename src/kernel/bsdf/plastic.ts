/** A smooth or rough dielectric coat over a diffuse base, on both sides. The model is that of Mitsuba 3. */

import {
  abs,
  BOOL,
  F32,
  type f32,
  floor,
  type Layout,
  layout,
  max,
  min,
  read,
  toI32,
  U32,
  u32,
} from '../../lang/index.ts';
import { shading } from '../bindings.ts';
import { addScaled, dot, maxComponent, type Rgb, scale, type Vec2, type Vec3, vec3 } from '../math/vector.ts';
import { cosineHemisphere, cosineHemispherePdf } from '../sampling/warp.ts';
import { COLOR_INPUT, type ColorInput, colorAt } from '../texture/texture.ts';
import { fresnelDielectric, reflectAbout } from './fresnel.ts';
import type { Spot } from './material.ts';
import { facetBetween, isSmooth, MICROFACETS, type Microfacets, reflectionLobe, sampleFacet } from './microfacet.ts';
import type { Material } from './record.ts';
import {
  chanceOf,
  deltaScatter,
  densityScatter,
  LOBE_DIFFUSE,
  LOBE_REFLECTION,
  mirror,
  NEGLIGIBLE,
  NO_RESPONSE,
  type Response,
  type Scatter,
  turnedUp,
} from './scatter.ts';

/** A rough coat's transmittance is tabulated at this many cosines, evenly from 0 to 1. */
export const COAT_COSINES: u32 = 64;
const LAST_COSINE: f32 = 63;

export interface Plastic {
  readonly ior: f32;
  readonly color: Rgb;
  readonly specularColor: Rgb;
  /** Whether each bounce under the coat takes the base's colour again. */
  readonly nonlinear: boolean;
  /** One minus the share of the base's diffuse light that the coat sends back down. */
  readonly escaping: f32;
  readonly surface: Microfacets;
  /** Where a rough coat's table is, in `shading`. A smooth coat reads none. */
  readonly transmittances: u32;
}

export interface PlasticModel {
  readonly specularColor: ColorInput;
  readonly nonlinear: boolean;
  readonly escaping: f32;
  readonly surface: Microfacets;
  readonly transmittances: u32;
}

export const PLASTIC_MODEL: Layout<PlasticModel> = layout({
  specularColor: COLOR_INPUT,
  nonlinear: BOOL,
  escaping: F32,
  surface: MICROFACETS,
  transmittances: U32,
});

export function plasticAt(material: Material, spot: Spot): Plastic {
  const model = read(shading, PLASTIC_MODEL, material.model, 1);
  const specularColor = colorAt(model.specularColor, spot.at);
  return {
    ior: material.parameter,
    color: spot.color,
    specularColor,
    nonlinear: model.nonlinear,
    escaping: model.escaping,
    surface: model.surface,
    transmittances: model.transmittances,
  };
}

/** The share of the light from a direction with this cosine that passes the coat. */
function plasticTransmittance(plastic: Plastic, cosine: f32): f32 {
  if (isSmooth(plastic.surface)) return 1 - fresnelDielectric(abs(cosine), plastic.ior);
  const place = min(LAST_COSINE, abs(cosine) * LAST_COSINE);
  const below = min(floor(place), LAST_COSINE - 1);
  const at = plastic.transmittances + u32(toI32(below));
  const low = shading.f32[at];
  return low + (shading.f32[at + 1] - low) * (place - below);
}

/** The sum over all the bounces between the base and the coat. */
function afterBounces(plastic: Plastic, albedo: f32): f32 {
  const kept = plastic.nonlinear ? albedo : 1;
  return albedo / (plastic.ior * plastic.ior * max(1 - kept + kept * plastic.escaping, NEGLIGIBLE));
}

/** What depends on wo alone. */
interface PlasticView {
  readonly reflectance: f32;
  /** The base's albedo, but for the coat's transmittance towards wi. */
  readonly base: Rgb;
  readonly coatChance: f32;
}

function viewPlastic(plastic: Plastic, wo: Vec3): PlasticView {
  const entering = plasticTransmittance(plastic, wo.z);
  const color = plastic.color;
  const bounced = vec3(afterBounces(plastic, color.x), afterBounces(plastic, color.y), afterBounces(plastic, color.z));
  const reflectance = max(0, 1 - entering);
  const coatChance = chanceOf(
    reflectance * maxComponent(plastic.specularColor),
    entering * min(maxComponent(bounced), 1),
  );
  return { reflectance, base: scale(bounced, entering), coatChance };
}

function plasticResponse(plastic: Plastic, view: PlasticView, wo: Vec3, wi: Vec3, facet: Vec3): Response {
  if (wi.z <= 0) return NO_RESPONSE;
  const diffuse = cosineHemispherePdf(wi);
  const value = scale(view.base, diffuse * plasticTransmittance(plastic, wi.z));
  const pdf = (1 - view.coatChance) * diffuse;
  if (isSmooth(plastic.surface)) return { value, pdf };
  const coat = reflectionLobe(plastic.surface, wo, wi, facet);
  const reflected = coat.value * fresnelDielectric(abs(dot(wo, facet)), plastic.ior);
  return { value: addScaled(value, plastic.specularColor, reflected), pdf: pdf + view.coatChance * coat.pdf };
}

export function evalPlastic(plastic: Plastic, wo: Vec3, wi: Vec3): Response {
  const o = turnedUp(wo, wo);
  const i = turnedUp(wi, wo);
  return plasticResponse(plastic, viewPlastic(plastic, o), o, i, facetBetween(1, o, i));
}

export function samplePlastic(plastic: Plastic, wo: Vec3, u: Vec2, lobe: f32): Scatter {
  const o = turnedUp(wo, wo);
  const view = viewPlastic(plastic, o);
  const onCoat = lobe < view.coatChance;
  if (onCoat && isSmooth(plastic.surface)) {
    return deltaScatter(mirror(wo), scale(plastic.specularColor, view.reflectance), view.coatChance, LOBE_REFLECTION);
  }
  let i = cosineHemisphere(u);
  let facet = facetBetween(1, o, i);
  if (onCoat) {
    facet = sampleFacet(plastic.surface, o, u);
    i = reflectAbout(o, facet);
  }
  const response = plasticResponse(plastic, view, o, i, facet);
  return densityScatter(turnedUp(i, wo), response, onCoat ? LOBE_REFLECTION : LOBE_DIFFUSE);
}
