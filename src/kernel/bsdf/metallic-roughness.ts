/** glTF's metallic-roughness material: the base of metallic-base.ts, under the coat of KHR_materials_clearcoat. */

import { abs, BOOL, type f32, type Layout, layout, max, min, read, U32, type u32 } from '../../lang/index.ts';
import { shading } from '../bindings.ts';
import { type Basis, basisAbout, fromBasis, toBasis } from '../math/basis.ts';
import { addScaled, dot, negate, scale, type Vec2, type Vec3, vec3 } from '../math/vector.ts';
import {
  COLOR_INPUT,
  type ColorInput,
  type Coordinates,
  colorAt,
  SCALAR_INPUT,
  type ScalarInput,
  scalarAt,
} from '../texture/texture.ts';
import { fresnelSchlick, reflectAbout } from './fresnel.ts';
import type { Spot } from './material.ts';
import { evalBase, gltfMicrofacets, type MetallicBase, sampleBase, viewBase } from './metallic-base.ts';
import { facetBetween, isSmooth, type Microfacets, reflectionLobe, sampleFacet, UP } from './microfacet.ts';
import type { Material } from './record.ts';
import {
  chanceOf,
  deltaScatter,
  densityScatter,
  LOBE_REFLECTION,
  NEGLIGIBLE,
  NO_RESPONSE,
  type Response,
  type Scatter,
  sameHemisphere,
} from './scatter.ts';

export interface MetallicRoughness {
  readonly base: MetallicBase;
  readonly clearcoat: f32;
  readonly clearcoatRoughness: f32;
  /** A unit vector on the side of +z. */
  readonly coatNormal: Vec3;
}

export interface MetallicRoughnessModel {
  readonly metallic: ScalarInput;
  readonly roughness: ScalarInput;
  readonly specular: ScalarInput;
  readonly specularColor: ColorInput;
  readonly transmission: ScalarInput;
  readonly volume: boolean;
  readonly clearcoat: ScalarInput;
  readonly clearcoatRoughness: ScalarInput;
  readonly clearcoatRelief: u32;
}

export const METALLIC_ROUGHNESS_MODEL: Layout<MetallicRoughnessModel> = layout({
  metallic: SCALAR_INPUT,
  roughness: SCALAR_INPUT,
  specular: SCALAR_INPUT,
  specularColor: COLOR_INPUT,
  transmission: SCALAR_INPUT,
  volume: BOOL,
  clearcoat: SCALAR_INPUT,
  clearcoatRoughness: SCALAR_INPUT,
  clearcoatRelief: U32,
});

function metallicRoughnessModel(material: Material): MetallicRoughnessModel {
  return read(shading, METALLIC_ROUGHNESS_MODEL, material.model, 1);
}

export function metallicRoughnessAt(material: Material, spot: Spot): MetallicRoughness {
  const model = metallicRoughnessModel(material);
  const base: MetallicBase = {
    color: spot.color,
    metallic: scalarAt(model.metallic, spot.at),
    roughness: scalarAt(model.roughness, spot.at),
    ior: material.parameter,
    specular: scalarAt(model.specular, spot.at),
    specularColor: colorAt(model.specularColor, spot.at),
    transmission: scalarAt(model.transmission, spot.at),
    volume: model.volume,
  };
  return {
    base,
    clearcoat: scalarAt(model.clearcoat, spot.at),
    clearcoatRoughness: scalarAt(model.clearcoatRoughness, spot.at),
    coatNormal: spot.coatNormal,
  };
}

/** The coat's index is 1.5. Its Fresnel factor takes the cosine between the view and the coat's normal. */
function coatWeight(clearcoat: f32, cosine: f32): f32 {
  return clearcoat * fresnelSchlick(min(abs(cosine), 1), 0.04);
}

/** Where the coat's normal map is, in `shading`, or `NONE`. Only for a material of this kind. */
export function coatRelief(material: Material): u32 {
  return metallicRoughnessModel(material).clearcoatRelief;
}

/** What emission at this cosine with the coat's normal is multiplied by. Only for a material of this kind. */
export function coatTransmittance(material: Material, at: Coordinates, cosine: f32): f32 {
  return 1 - coatWeight(scalarAt(metallicRoughnessModel(material).clearcoat, at), cosine);
}

/** What depends on wo alone. */
interface CoatView {
  readonly surface: Microfacets;
  /** About the coat's normal, on the side of wo. */
  readonly basis: Basis;
  /** wo, in that basis. */
  readonly o: Vec3;
  /** The coat's share of the mix, and the chance of sampling it. */
  readonly weight: f32;
  readonly chance: f32;
}

function viewCoat(material: MetallicRoughness, wo: Vec3, baseAlbedo: f32): CoatView {
  const basis = basisAbout(wo.z < 0 ? negate(material.coatNormal) : material.coatNormal);
  const o = toBasis(basis, wo);
  const weight = coatWeight(material.clearcoat, o.z);
  const chance = o.z > 0 ? chanceOf(weight, (1 - weight) * baseAlbedo) : 0;
  return { surface: gltfMicrofacets(material.clearcoatRoughness, false), basis, o, weight, chance };
}

/** Mixes the coat with the base's answer for wi. */
function coated(coat: CoatView, wo: Vec3, wi: Vec3, base: Response): Response {
  const value = scale(base.value, 1 - coat.weight);
  const pdf = (1 - coat.chance) * base.pdf;
  if (coat.chance === 0 || isSmooth(coat.surface) || !sameHemisphere(wo, wi)) return { value, pdf };
  const i = toBasis(coat.basis, wi);
  const lobe = reflectionLobe(coat.surface, coat.o, i, facetBetween(1, coat.o, i));
  return { value: addScaled(value, vec3(1, 1, 1), coat.weight * lobe.value), pdf: pdf + coat.chance * lobe.pdf };
}

export function evalMetallicRoughness(material: MetallicRoughness, wo: Vec3, wi: Vec3): Response {
  const view = viewBase(material.base, wo);
  return coated(viewCoat(material, wo, view.albedo), wo, wi, evalBase(material.base, view, wi));
}

export function sampleMetallicRoughness(material: MetallicRoughness, wo: Vec3, u: Vec2, lobe: f32): Scatter {
  const view = viewBase(material.base, wo);
  const coat = viewCoat(material, wo, view.albedo);
  if (lobe < coat.chance) {
    const smooth = isSmooth(coat.surface);
    const wi = fromBasis(coat.basis, reflectAbout(coat.o, smooth ? UP : sampleFacet(coat.surface, coat.o, u)));
    const leaves = sameHemisphere(wo, wi) && dot(wi, coat.basis.z) > 0;
    if (!leaves) return densityScatter(wi, NO_RESPONSE, LOBE_REFLECTION);
    if (smooth) return deltaScatter(wi, vec3(coat.weight, coat.weight, coat.weight), coat.chance, LOBE_REFLECTION);
    return densityScatter(wi, coated(coat, wo, wi, evalBase(material.base, view, wi)), LOBE_REFLECTION);
  }
  const rest = min((lobe - coat.chance) / max(1 - coat.chance, NEGLIGIBLE), 1 - 2 ** -24);
  const drawn = sampleBase(material.base, view, u, rest);
  if (drawn.pdf === 0) return deltaScatter(drawn.wi, scale(drawn.weight, 1 - coat.weight), 1 - coat.chance, drawn.lobe);
  const response: Response = { value: scale(drawn.weight, drawn.pdf), pdf: drawn.pdf };
  return densityScatter(drawn.wi, coated(coat, wo, drawn.wi, response), drawn.lobe);
}
