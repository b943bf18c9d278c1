/** Microfacets in f64, after Walter et al. (2007) and Heitz (2014). */

import cephes from 'cephes';
import { add, addScaled, dot, length, normalize, scale, type Vec3, vec3 } from '../../../kernel/math/vector.ts';
import type { Roughness } from '../../../scene/material.ts';

export function isSmooth({ alpha }: Roughness): boolean {
  return alpha[0] === 0 && alpha[1] === 0;
}

export function facetDensity({ alpha: [u, v], distribution }: Roughness, normal: Vec3): number {
  const spread = (normal.x / (normal.z * u)) ** 2 + (normal.y / (normal.z * v)) ** 2;
  return (distribution === 'ggx' ? (1 + spread) ** -2 : Math.exp(-spread)) / (Math.PI * u * v * normal.z ** 4);
}

export function lambda({ alpha: [u, v], distribution }: Roughness, w: Vec3): number {
  const a = Math.abs(w.z) / Math.sqrt((u * w.x) ** 2 + (v * w.y) ** 2);
  if (distribution === 'ggx') return (Math.sqrt(1 + 1 / a ** 2) - 1) / 2;
  return a > 6 ? 0 : (Math.exp(-a * a) / (a * Math.sqrt(Math.PI)) - cephes.erfc(a)) / 2;
}

function shadowing(roughness: Roughness, wo: Vec3, wi: Vec3): number {
  const [out, into] = [lambda(roughness, wo), lambda(roughness, wi)];
  return roughness.masking === 'separable' ? 1 / ((1 + out) * (1 + into)) : 1 / (1 + out + into);
}

/** What the facets that link two directions give. */
export interface Link {
  /** f, without Fresnel's factor. */
  readonly f: number;
  /** Of the angle between `wo` and those facets. */
  readonly cosine: number;
}

/** For two directions on one side. */
export function facetReflection(roughness: Roughness, wo: Vec3, wi: Vec3): Link {
  const normal = normalize(add(wo, wi));
  const f = (facetDensity(roughness, normal) * shadowing(roughness, wo, wi)) / Math.abs(4 * wo.z * wi.z);
  return { f: isSmooth(roughness) ? 0 : f, cosine: dot(wo, normal) };
}

/** Of radiance from `wi` to `wo`, where the index on the side of `wi` is `eta` times that on the side of `wo`. */
export function facetRefraction(roughness: Roughness, eta: number, wo: Vec3, wi: Vec3): Link {
  const half = normalize(addScaled(wo, wi, eta));
  const normal = scale(half, Math.sign(half.z));
  const [out, into] = [dot(wo, normal), dot(wi, normal)];
  const faces = out * wo.z > 0 && into * wi.z > 0 && !isSmooth(roughness);
  const change = Math.abs((out * into) / (wo.z * wi.z)) / (out + eta * into) ** 2;
  return {
    f: faces ? change * facetDensity(roughness, normal) * shadowing(roughness, wo, wi) : 0,
    cosine: Math.abs(out),
  };
}

/** A facet's normal, and the solid angle that it stands for. */
export interface FacetNode {
  readonly normal: Vec3;
  readonly weight: number;
}

/** The midpoint rule over the hemisphere, stretched by the widths so that it is as fine as the peak. */
export function facetNodes([u, v]: Roughness['alpha'], tilts: number, azimuths: number): FacetNode[] {
  return Array.from({ length: tilts * azimuths }, (_, index) => {
    const ring = Math.floor(index / azimuths);
    const theta = ((ring + 0.5) / tilts) * (Math.PI / 2);
    // Each ring is turned by the golden ratio, so that the rings do not all miss an edge alike.
    const phi = (((index % azimuths) + ((0.5 + 0.618034 * ring) % 1)) / azimuths) * 2 * Math.PI;
    const stretched = vec3(u * Math.sin(theta) * Math.cos(phi), v * Math.sin(theta) * Math.sin(phi), Math.cos(theta));
    const weight = (Math.PI ** 2 * Math.sin(theta) * u * v) / (tilts * azimuths * length(stretched) ** 3);
    return { normal: normalize(stretched), weight };
  });
}
