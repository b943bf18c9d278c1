/**
 * Rough surfaces as mirror-like facets, with single scattering (Walter et al., 2007; Heitz, 2014). Here wo lies above
 * the surface, and `facet` is a facet's unit normal, which points up.
 */

import { abs, BOOL, F32, type f32, type Layout, layout, max, sqrt, type u32 } from '../../lang/index.ts';
import { exp, log } from '../math/exponential.ts';
import { PI, sinCosTurns } from '../math/trig.ts';
import { add, addScaled, dot, length, normalize, scale, type Vec2, type Vec3, vec3 } from '../math/vector.ts';
import { type Coordinates, colorAt } from '../texture/texture.ts';
import { type Refraction, refractionAt } from './fresnel.ts';
import { NEGLIGIBLE } from './scatter.ts';

export interface Microfacets {
  /** The widths along x and y, from 0 to 1. */
  readonly alphaX: f32;
  readonly alphaY: f32;
  /** Beckmann's distribution, or else GGX. */
  readonly beckmann: boolean;
  /** Whether masking and shadowing are correlated by height, or else separable. */
  readonly correlated: boolean;
}

export const MICROFACETS: Layout<Microfacets> = layout({ alphaX: F32, alphaY: F32, beckmann: BOOL, correlated: BOOL });

/** The float nearest to 1e-4, so that every engine draws the line at one place. */
const LEAST_ALPHA: f32 = 9.999999747378752e-5;
const INV_SQRT_PI: f32 = 0.5641895835477563;

export const UP: Vec3 = { x: 0, y: 0, z: 1 };

export function isSmooth(surface: Microfacets): boolean {
  return max(surface.alphaX, surface.alphaY) < LEAST_ALPHA;
}

/** The map's red multiplies the first width, and its green the second. */
export function microfacetsAt(surface: Microfacets, map: u32, at: Coordinates): Microfacets {
  const alpha = colorAt({ value: vec3(surface.alphaX, surface.alphaY, 0), map }, at);
  return { alphaX: alpha.x, alphaY: alpha.y, beckmann: surface.beckmann, correlated: surface.correlated };
}

function widthsOf(surface: Microfacets): Vec2 {
  return { x: max(surface.alphaX, LEAST_ALPHA), y: max(surface.alphaY, LEAST_ALPHA) };
}

/** Takes a direction to the surface of width 1, and brings a normal back from it. */
function stretched(surface: Microfacets, w: Vec3): Vec3 {
  const alpha = widthsOf(surface);
  return vec3(alpha.x * w.x, alpha.y * w.y, w.z);
}

/** D: the facets' area per solid angle of their normals, on a unit of the surface. */
export function facetDensity(surface: Microfacets, facet: Vec3): f32 {
  const alpha = widthsOf(surface);
  const x = facet.x / alpha.x;
  const y = facet.y / alpha.y;
  const tilt = x * x + y * y;
  const cosSquared = max(facet.z * facet.z, 2 ** -30);
  const area = PI * alpha.x * alpha.y;
  if (surface.beckmann) return exp(-tilt / cosSquared) / (area * cosSquared * cosSquared);
  return 1 / (area * (tilt + cosSquared) * (tilt + cosSquared));
}

/** e^(x^2) erfc x, for x >= 0. The error in erfc is below 1.5e-7 (Abramowitz and Stegun, 7.1.26). */
function scaledErfc(x: f32): f32 {
  const t = 1 / (1 + 0.3275911 * x);
  return t * (0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429))));
}

/** |cos| times Smith's Lambda: the area, as seen from w, of the facets that face it but are hidden. */
export function hiddenArea(surface: Microfacets, w: Vec3): f32 {
  const v = stretched(surface, w);
  const cosine = abs(w.z);
  const spreadSquared = v.x * v.x + v.y * v.y;
  if (!surface.beckmann) return (0.5 * spreadSquared) / max(length(v) + cosine, NEGLIGIBLE);
  const spread = sqrt(spreadSquared);
  const a = cosine / max(spread, 2 ** -30);
  return 0.5 * exp(-a * a) * max(0, spread * INV_SQRT_PI - cosine * scaledErfc(a));
}

/** G(wo, wi) / G1(wo): of the facets that wo sees, the share that wi sees too. */
export function unshadowed(surface: Microfacets, wo: Vec3, wi: Vec3): f32 {
  let hidden = hiddenArea(surface, wi);
  if (surface.correlated) hidden *= wo.z / max(wo.z + hiddenArea(surface, wo), NEGLIGIBLE);
  return abs(wi.z) / max(abs(wi.z) + hidden, NEGLIGIBLE);
}

/** GGX: the facets that wo sees, by spherical caps (Dupuy and Benyoub, 2023). Beckmann: all facets, by D cos. */
export function sampleFacet(surface: Microfacets, wo: Vec3, u: Vec2): Vec3 {
  const angle = sinCosTurns(u.y);
  if (surface.beckmann) {
    const slope = sqrt(max(0, -log(1 - u.x)));
    return normalize(stretched(surface, vec3(slope * angle.cos, slope * angle.sin, 1)));
  }
  const view = normalize(stretched(surface, wo));
  const height = (1 - u.x) * (1 + view.z);
  const radius = sqrt(max(0, u.x * (1 + view.z) * (height + (1 - view.z))));
  return normalize(stretched(surface, vec3(view.x + radius * angle.cos, view.y + radius * angle.sin, height)));
}

/** Light by way of one facet, as if the facet sent all of it to wi. */
export interface FacetLobe {
  /** f |cos| */
  readonly value: f32;
  /** That of wi, when the facet comes from `sampleFacet`. */
  readonly pdf: f32;
}

/** `jacobian` is the solid angle of facet normals per solid angle of wi. */
function facetLobe(surface: Microfacets, wo: Vec3, wi: Vec3, facet: Vec3, cosine: f32, jacobian: f32): FacetLobe {
  const density = facetDensity(surface, facet) * jacobian;
  const visible = density * (cosine / max(wo.z + hiddenArea(surface, wo), NEGLIGIBLE));
  return { value: visible * unshadowed(surface, wo, wi), pdf: surface.beckmann ? density * facet.z : visible };
}

/** Nothing, unless wi is above the surface. */
export function reflectionLobe(surface: Microfacets, wo: Vec3, wi: Vec3, facet: Vec3): FacetLobe {
  const cosine = max(0.5 * length(add(wo, wi)), 2 ** -40);
  return facetLobe(surface, wo, wi, facet, cosine, wi.z > 0 ? 0.25 / cosine : 0);
}

/** The facet that takes wo to wi: by refraction if wi is below the surface. */
export function facetBetween(eta: f32, wo: Vec3, wi: Vec3): Vec3 {
  const sum = addScaled(wo, wi, wi.z < 0 ? eta : 1);
  const size = length(sum);
  return size > 2 ** -50 ? scale(sum, (sum.z < 0 ? -1 : 1) / max(size, 2 ** -50)) : UP;
}

/** A refracted wi gives its own cosine, which near the critical angle is far more precise than Snell's law. */
export function refractionBetween(eta: f32, wo: Vec3, wi: Vec3, facet: Vec3): Refraction {
  const refraction = refractionAt(eta, wo, facet);
  return { near: refraction.near, far: wi.z < 0 ? max(0, -dot(wi, facet)) : refraction.far };
}

/** Reflection or refraction, by the side of wi. Refracted radiance is scaled by 1 / eta^2. */
export function boundaryLobe(surface: Microfacets, eta: f32, wo: Vec3, wi: Vec3, facet: Vec3): FacetLobe {
  if (wi.z >= 0) return reflectionLobe(surface, wo, wi, facet);
  const refraction = refractionBetween(eta, wo, wi, facet);
  // This is eta / |wo + eta wi|, in a form that does not cancel when eta is near 1.
  const gain = (eta * (refraction.near + eta * refraction.far)) / max(abs((eta - 1) * (eta + 1)), 2 ** -24);
  const jacobian = refraction.near > 0 && eta !== 1 ? gain * gain * refraction.far : 0;
  const lobe = facetLobe(surface, wo, wi, facet, refraction.near, jacobian);
  return { value: lobe.value / (eta * eta), pdf: lobe.pdf };
}
