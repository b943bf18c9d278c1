/**
 * glTF's metallic-roughness model under its clear coat: Appendix B of the specification, with KHR_materials_ior,
 * specular, transmission and volume.
 */

import { type f32, max, min } from '../../lang/index.ts';
import { addScaled, maxComponent, negate, type Rgb, scale, type Vec2, type Vec3, vec3 } from '../math/vector.ts';
import { cosineHemisphere, cosineHemispherePdf } from '../sampling/warp.ts';
import {
  etaFrom,
  fresnelSchlick,
  normalReflectance,
  type Refraction,
  reflectAbout,
  refractAbout,
  refractionAt,
} from './fresnel.ts';
import {
  boundaryLobe,
  facetBetween,
  isSmooth,
  type Microfacets,
  refractionBetween,
  sampleFacet,
  UP,
  unshadowed,
} from './microfacet.ts';
import {
  chanceOf,
  deltaScatter,
  densityScatter,
  LOBE_DIFFUSE,
  LOBE_REFLECTION,
  LOBE_TRANSMISSION,
  NO_RESPONSE,
  type Response,
  type Scatter,
  turnedUp,
} from './scatter.ts';

export interface MetallicBase {
  readonly color: Rgb;
  readonly metallic: f32;
  readonly roughness: f32;
  readonly ior: f32;
  readonly specular: f32;
  readonly specularColor: Rgb;
  readonly transmission: f32;
  /** Whether it refracts, with +z outside. If not, it is a thin wall. */
  readonly volume: boolean;
}

/** Appendix B correlates masking by height. KHR_materials_transmission keeps it separable for light that goes `through`. */
export function gltfMicrofacets(roughness: f32, through: boolean): Microfacets {
  return { alphaX: roughness * roughness, alphaY: roughness * roughness, beckmann: false, correlated: !through };
}

function schlickColor(cosine: f32, f0: Rgb): Rgb {
  return vec3(fresnelSchlick(cosine, f0.x), fresnelSchlick(cosine, f0.y), fresnelSchlick(cosine, f0.z));
}

/** How one facet divides the light. */
interface FacetShares {
  readonly reflected: Rgb;
  /** These two are yet to be multiplied by the colour. */
  readonly diffused: f32;
  readonly transmitted: f32;
  /** The chance that a sampled facet reflects. */
  readonly reflectChance: f32;
}

/** Schlick's formula takes the cosine on the side of the lower index. Total reflection is not scaled by `specular`. */
function facetShares(base: MetallicBase, eta: f32, refraction: Refraction): FacetShares {
  const tinted = scale(base.specularColor, normalReflectance(base.ior));
  const f0 = vec3(min(tinted.x, 1), min(tinted.y, 1), min(tinted.z, 1));
  const partial = scale(schlickColor(eta < 1 ? min(refraction.far, 1) : refraction.near, f0), base.specular);
  const fresnel = eta < 1 && refraction.far === 0 ? vec3(1, 1, 1) : partial;
  const reflected = addScaled(
    scale(fresnel, 1 - base.metallic),
    schlickColor(refraction.near, base.color),
    base.metallic,
  );
  const entering = (1 - base.metallic) * max(0, 1 - maxComponent(fresnel));
  const transmitted = entering * base.transmission;
  const reflectChance = chanceOf(maxComponent(reflected), transmitted * maxComponent(base.color));
  return { reflected, diffused: entering * (1 - base.transmission), transmitted, reflectChance };
}

/** What depends on wo alone. */
export interface BaseView {
  readonly wo: Vec3;
  /** wo, turned up. */
  readonly o: Vec3;
  /** 1 for a thin wall. */
  readonly eta: f32;
  /** The chance of sampling a facet, and not the diffuse lobe. */
  readonly facetChance: f32;
  /** An estimate of the share of light that is scattered. It is 0 only if none is. */
  readonly albedo: f32;
}

export function viewBase(base: MetallicBase, wo: Vec3): BaseView {
  const o = turnedUp(wo, wo);
  const eta = base.volume ? etaFrom(base.ior, wo.z) : 1;
  const shares = facetShares(base, eta, refractionAt(eta, o, UP));
  const brightest = maxComponent(base.color);
  // Tilted facets reflect even where the mean surface does not.
  const facets = max(maxComponent(shares.reflected) + shares.transmitted * brightest, 2 ** -6);
  // The diffuse lobe's Fresnel factor is that of the half vector, so it stays lit at grazing angles.
  const diffuse = facetShares(base, eta, { near: 1, far: 1 }).diffused * brightest;
  return { wo, o, eta, facetChance: chanceOf(facets, diffuse), albedo: facets + diffuse };
}

/** A thin wall transmits the mirror image of what it would reflect. This is wi before that mirroring. */
function unfolded(base: MetallicBase, wi: Vec3): Vec3 {
  return base.volume ? wi : turnedUp(wi, wi);
}

function baseResponse(base: MetallicBase, view: BaseView, wi: Vec3, facet: Vec3): Response {
  const through = wi.z < 0;
  const i = unfolded(base, wi);
  const shares = facetShares(base, view.eta, refractionBetween(view.eta, view.o, i, facet));
  const diffuse = through ? 0 : cosineHemispherePdf(wi);
  const value = scale(base.color, shares.diffused * diffuse);
  const pdf = (1 - view.facetChance) * diffuse;
  const surface = gltfMicrofacets(base.roughness, through);
  if (isSmooth(surface)) return { value, pdf };
  const lobe = boundaryLobe(surface, view.eta, view.o, i, facet);
  const tint = through ? scale(base.color, shares.transmitted) : shares.reflected;
  const chance = view.facetChance * (through ? 1 - shares.reflectChance : shares.reflectChance);
  return { value: addScaled(value, tint, lobe.value), pdf: pdf + chance * lobe.pdf };
}

export function evalBase(base: MetallicBase, view: BaseView, wi: Vec3): Response {
  const i = turnedUp(wi, view.wo);
  return baseResponse(base, view, i, facetBetween(view.eta, view.o, unfolded(base, i)));
}

function throughFacet(base: MetallicBase, view: BaseView, facet: Vec3, refraction: Refraction): Vec3 {
  if (base.volume) return view.eta === 1 ? negate(view.o) : refractAbout(view.eta, view.o, facet, refraction);
  const reflected = reflectAbout(view.o, facet);
  return vec3(reflected.x, reflected.y, -reflected.z);
}

export function sampleBase(base: MetallicBase, view: BaseView, u: Vec2, lobe: f32): Scatter {
  let i = cosineHemisphere(u);
  let facet = facetBetween(1, view.o, i);
  let kind = LOBE_DIFFUSE;
  if (lobe < view.facetChance) {
    const surface = gltfMicrofacets(base.roughness, true);
    const smooth = isSmooth(surface);
    facet = smooth ? UP : sampleFacet(surface, view.o, u);
    const refraction = refractionAt(view.eta, view.o, facet);
    const shares = facetShares(base, view.eta, refraction);
    const reflectChance = view.facetChance * shares.reflectChance;
    const reflects = lobe < reflectChance;
    i = reflects ? reflectAbout(view.o, facet) : throughFacet(base, view, facet, refraction);
    kind = reflects ? LOBE_REFLECTION : LOBE_TRANSMISSION;
    if (smooth && reflects) return deltaScatter(turnedUp(i, view.wo), shares.reflected, reflectChance, kind);
    // Between equal indices, every facet refracts straight on.
    if (smooth || (!reflects && base.volume && view.eta === 1)) {
      const passing = (shares.transmitted * (smooth ? 1 : unshadowed(surface, view.o, i))) / (view.eta * view.eta);
      return deltaScatter(turnedUp(i, view.wo), scale(base.color, passing), view.facetChance - reflectChance, kind);
    }
  }
  const response = baseResponse(base, view, i, facet);
  const strays = (kind === LOBE_TRANSMISSION) !== i.z < 0;
  return densityScatter(turnedUp(i, view.wo), strays ? NO_RESPONSE : response, kind);
}
