/** Mitsuba 3's plastic and roughplastic. */

import { add, dot, type Vec3, vec3 } from '../../../kernel/math/vector.ts';
import type { Plastic, Roughness } from '../../../scene/material.ts';
import { facetDensity, facetNodes, facetReflection, isSmooth, lambda } from './facets.ts';
import { fresnel, reflected, refracted } from './fresnel.ts';
import { areWhite, BLACK, byChannel, crosses, type Model, tinted } from './model.ts';

interface Coat {
  readonly transmittance: (cosine: number) => number;
  /** The share of diffuse light from below that it sends back down. */
  readonly returned: number;
}

const STEPS: number = 20_000;
/** Mitsuba tabulates a rough coat at this many cosines, and takes the plain mean over them. */
const COSINES: number = 64;

/** It integrates over the inside, where the packer uses the outside and reciprocity. */
function smoothCoat(ior: number): Coat {
  let returned = 0;
  for (let step = 0.5; step < STEPS; step++) returned += (2 * step * fresnel(step / STEPS, 1 / ior)) / STEPS ** 2;
  return { transmittance: (cosine) => 1 - fresnel(cosine, ior), returned };
}

function roughCoat(ior: number, roughness: Roughness): Coat {
  const facets = facetNodes(roughness.alpha, 56, 24).map(({ normal, weight }) => ({
    normal,
    area: weight * facetDensity(roughness, normal),
  }));
  function albedo(wo: Vec3, eta: number, through: boolean): number {
    let sum = 0;
    for (const { normal, area } of facets) {
      const cosine = dot(wo, normal);
      const wi = through ? refracted(wo, eta, normal) : reflected(wo, normal);
      if (cosine <= 0 || !wi || crosses(wo, wi) !== through) continue;
      const reflectance = fresnel(cosine, eta);
      sum += (area * cosine * (through ? 1 - reflectance : reflectance)) / (1 + lambda(roughness, wi));
    }
    return sum / (wo.z * (1 + lambda(roughness, wo)));
  }
  const cosines = Array.from({ length: COSINES }, (_, index) => Math.max(1e-6, index / (COSINES - 1)));
  const views = cosines.map((cosine) => vec3(Math.sqrt(1 - cosine * cosine), 0, cosine));
  const table = views.map((wo) => albedo(wo, ior, true));
  return {
    transmittance(cosine) {
      const place = Math.abs(cosine) * (COSINES - 1);
      const below = Math.min(Math.floor(place), COSINES - 2);
      return table[below] * (below + 1 - place) + table[below + 1] * (place - below);
    },
    returned: views.reduce((sum, wo) => sum + 2 * wo.z * albedo(wo, 1 / ior, false), 0) / COSINES,
  };
}

export function plasticModel({ color, ior, alpha, distribution, specularColor, nonlinear }: Plastic): Model {
  const roughness: Roughness = { alpha: [alpha, alpha], distribution, masking: 'separable' };
  const smooth = isSmooth(roughness);
  const { transmittance, returned } = smooth ? smoothCoat(ior) : roughCoat(ior, roughness);
  return {
    f(wo, wi) {
      if (crosses(wo, wi)) return BLACK;
      const passing = (transmittance(wo.z) * transmittance(wi.z)) / (Math.PI * ior * ior);
      const base = byChannel((c) => (passing * color[c]) / (1 - returned * (nonlinear ? color[c] : 1)));
      const { f, cosine } = facetReflection(roughness, wo, wi);
      return add(base, tinted(specularColor, f * fresnel(cosine, ior)));
    },
    deltas: (wo) => (smooth ? [{ wi: reflected(wo), albedo: tinted(specularColor, fresnel(wo.z, ior)) }] : []),
    lossless: smooth && areWhite(color, specularColor),
  };
}
