/** The integrals over a plastic's coat that its kernel needs. They use only kernels, so every host gets the same bits. */

import {
  boundaryReflectance,
  fresnelDielectric,
  reflectAbout,
  refractAbout,
  refractionAt,
} from '../../kernel/bsdf/fresnel.ts';
import { isSmooth, type Microfacets, sampleFacet, unshadowed } from '../../kernel/bsdf/microfacet.ts';
import { COAT_COSINES } from '../../kernel/bsdf/rough-plastic.ts';
import { dot, type Vec3, vec3 } from '../../kernel/math/vector.ts';

export interface Coat {
  /** One minus the share of the base's diffuse light that the coat sends back down. */
  readonly escaping: number;
  /** For a rough coat, the share of light that enters at each cosine of its table. */
  readonly transmittances?: Float32Array;
}

interface Node {
  readonly at: number;
  readonly weight: number;
}

/** The midpoint rule on [0, 1], drawn towards both ends, where the integrands are steep. The weights sum to 1. */
function nodesOf(count: number, offset: number = 0.5): Node[] {
  const steps = Array.from({ length: count }, (_, index) => (index + offset) / count);
  const total = steps.reduce((sum, t) => sum + t * (1 - t), 0);
  return steps.map((t) => ({ at: t * t * (3 - 2 * t), weight: (t * (1 - t)) / total }));
}

const AZIMUTHS: number = 16;
const TILTS: number = 28;
/** Each azimuth has other tilts, so that the edge of total reflection is not missed alike by all. */
const RINGS: readonly (readonly Node[])[] = Array.from({ length: AZIMUTHS }, (_, index) =>
  nodesOf(TILTS, (((5 * index) % AZIMUTHS) + 0.5) / AZIMUTHS),
);

/** The mean of `share` over the facets that wo sees. wo.y is 0, so half of the azimuths suffice. */
function meanOverFacets(surface: Microfacets, wo: Vec3, share: (facet: Vec3) => number): number {
  let sum = 0;
  let total = 0;
  for (const [index, ring] of RINGS.entries()) {
    for (const { at, weight } of ring) {
      const facet = sampleFacet(surface, wo, { x: at, y: (index + 0.5) / (2 * AZIMUTHS) });
      const seen = surface.beckmann ? (weight * Math.max(0, dot(wo, facet))) / facet.z : weight;
      if (seen > 0) sum += seen * share(facet);
      total += seen;
    }
  }
  return sum / total;
}

function roughTransmittance(surface: Microfacets, eta: number, wo: Vec3): number {
  return meanOverFacets(surface, wo, (facet) => {
    const refraction = refractionAt(eta, wo, facet);
    const wi = refractAbout(eta, wo, facet, refraction);
    return wi.z < 0 ? (1 - boundaryReflectance(eta, refraction)) * unshadowed(surface, wo, wi) : 0;
  });
}

function roughReflectance(surface: Microfacets, eta: number, wo: Vec3): number {
  return meanOverFacets(surface, wo, (facet) => {
    const wi = reflectAbout(wo, facet);
    return wi.z > 0 ? boundaryReflectance(eta, refractionAt(eta, wo, facet)) * unshadowed(surface, wo, wi) : 0;
  });
}

/** Mitsuba's definition: the internal reflectance is a plain mean over the table's directions. */
function roughCoat(ior: number, surface: Microfacets): Coat {
  const directions = Array.from({ length: COAT_COSINES }, (_, index) => {
    const cosine = Math.max(1e-6, index / (COAT_COSINES - 1));
    return vec3(Math.sqrt(1 - cosine * cosine), 0, cosine);
  });
  const reflected = directions.reduce((sum, wo) => sum + 2 * wo.z * roughReflectance(surface, 1 / ior, wo), 0);
  return {
    escaping: 1 - reflected / COAT_COSINES,
    transmittances: Float32Array.from(directions, (wo) => roughTransmittance(surface, ior, wo)),
  };
}

/** By reciprocity, diffuse light leaves 1 / ior^2 times as readily as it enters. */
function smoothCoat(ior: number): Coat {
  const entering = nodesOf(1024).reduce(
    (sum, { at, weight }) => sum + weight * 2 * at * (1 - fresnelDielectric(at, ior)),
    0,
  );
  return { escaping: entering / (ior * ior) };
}

const coats: Map<string, Coat> = new Map();

export function coatOf(ior: number, surface: Microfacets): Coat {
  const key = JSON.stringify([ior, surface]);
  const coat = coats.get(key) ?? (isSmooth(surface) ? smoothCoat(ior) : roughCoat(ior, surface));
  coats.set(key, coat);
  return coat;
}
