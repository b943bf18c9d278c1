/** A smooth dielectric coat over a diffuse base, on both sides. The model is that of Mitsuba 3. */

import { abs, BOOL, F32, type f32, type Layout, layout, max, min, read, U32, type u32 } from '../../lang/index.ts';
import { shading } from '../bindings.ts';
import { maxComponent, type Rgb, scale, type Vec2, type Vec3, vec3 } from '../math/vector.ts';
import { cosineHemisphere, cosineHemispherePdf } from '../sampling/warp.ts';
import { COLOR_INPUT, type ColorInput, colorAt } from '../texture/texture.ts';
import { fresnelDielectric } from './fresnel.ts';
import type { Spot } from './material.ts';
import { MICROFACETS, type Microfacets } from './microfacet.ts';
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

export interface Plastic {
  readonly ior: f32;
  readonly color: Rgb;
  readonly specularColor: Rgb;
  /** Whether each bounce under the coat takes the base's colour again. */
  readonly nonlinear: boolean;
  /** One minus the share of the base's diffuse light that the coat sends back down. */
  readonly escaping: f32;
}

export interface PlasticCoat {
  readonly surface: Microfacets;
  /** Where a rough coat's table is, in `shading`. */
  readonly transmittances: u32;
}

export interface PlasticModel {
  readonly specularColor: ColorInput;
  readonly nonlinear: boolean;
  readonly escaping: f32;
  readonly coat: PlasticCoat;
}

const PLASTIC_COAT: Layout<PlasticCoat> = layout({ surface: MICROFACETS, transmittances: U32 });

export const PLASTIC_MODEL: Layout<PlasticModel> = layout({
  specularColor: COLOR_INPUT,
  nonlinear: BOOL,
  escaping: F32,
  coat: PLASTIC_COAT,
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
  };
}

export function plasticCoatOf(material: Material): PlasticCoat {
  return read(shading, PLASTIC_COAT, material.model + PLASTIC_MODEL.at.coat, 1);
}

/** The sum over all the bounces between the base and the coat. */
function afterBounces(plastic: Plastic, albedo: f32): f32 {
  const kept = plastic.nonlinear ? albedo : 1;
  return albedo / (plastic.ior * plastic.ior * max(1 - kept + kept * plastic.escaping, NEGLIGIBLE));
}

/** What depends on wo alone. */
export interface PlasticView {
  /** The base's albedo, but for the coat's transmittance towards wi. */
  readonly base: Rgb;
  readonly coatChance: f32;
}

/** `reflectance` is the share of the light from wo that does not pass the coat. */
export function viewPlastic(plastic: Plastic, reflectance: f32): PlasticView {
  const color = plastic.color;
  const bounced = vec3(afterBounces(plastic, color.x), afterBounces(plastic, color.y), afterBounces(plastic, color.z));
  const diffuse = (1 - reflectance) * min(maxComponent(bounced), 1);
  const coatChance = chanceOf(reflectance * maxComponent(plastic.specularColor), diffuse);
  return { base: scale(bounced, 1 - reflectance), coatChance };
}

/** The base's part, for a wi that is turned up, and towards which the coat has this transmittance. */
export function underCoat(view: PlasticView, wi: Vec3, transmittance: f32): Response {
  const diffuse = cosineHemispherePdf(wi);
  const response: Response = { value: scale(view.base, diffuse * transmittance), pdf: (1 - view.coatChance) * diffuse };
  return wi.z > 0 ? response : NO_RESPONSE;
}

export function evalPlastic(plastic: Plastic, wo: Vec3, wi: Vec3): Response {
  const view = viewPlastic(plastic, fresnelDielectric(abs(wo.z), plastic.ior));
  return underCoat(view, turnedUp(wi, wo), 1 - fresnelDielectric(abs(wi.z), plastic.ior));
}

export function samplePlastic(plastic: Plastic, wo: Vec3, u: Vec2, lobe: f32): Scatter {
  const reflectance = fresnelDielectric(abs(wo.z), plastic.ior);
  const view = viewPlastic(plastic, reflectance);
  if (lobe < view.coatChance) {
    return deltaScatter(mirror(wo), scale(plastic.specularColor, reflectance), view.coatChance, LOBE_REFLECTION);
  }
  const i = cosineHemisphere(u);
  return densityScatter(turnedUp(i, wo), underCoat(view, i, 1 - fresnelDielectric(i.z, plastic.ior)), LOBE_DIFFUSE);
}
