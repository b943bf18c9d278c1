/** Conductors and dielectrics: Fresnel's law at a smooth boundary, or at each facet of a rough one. */

import { negate, type Rgb, scale, type Vec3 } from '../../../kernel/math/vector.ts';
import type { Conductor, Dielectric, ThinDielectric } from '../../../scene/material.ts';
import { facetReflection, facetRefraction, isSmooth } from './facets.ts';
import { fresnel, indexBeyond, reflected, refracted } from './fresnel.ts';
import { areWhite, BLACK, byChannel, crosses, type Delta, type Model, tinted } from './model.ts';

export function conductorModel(conductor: Conductor): Model {
  const { color, index } = conductor;
  const reflectance = (cosine: number): Rgb =>
    byChannel((c) => color[c] * (index ? fresnel(cosine, index.eta[c], index.k[c]) : 1));
  if (isSmooth(conductor)) {
    return { deltas: (wo) => [{ wi: reflected(wo), albedo: reflectance(wo.z) }], lossless: !index && areWhite(color) };
  }
  return {
    f(wo, wi) {
      if (crosses(wo, wi)) return BLACK;
      const { f, cosine } = facetReflection(conductor, wo, wi);
      return scale(reflectance(cosine), f);
    },
  };
}

export function dielectricModel(dielectric: Dielectric): Model {
  const { ior, color, specularColor } = dielectric;
  function deltas(wo: Vec3): Delta[] {
    const eta = indexBeyond(ior, wo);
    return [
      { wi: reflected(wo), albedo: tinted(specularColor, fresnel(wo.z, eta)) },
      { wi: refracted(wo, eta), albedo: tinted(color, 1 - fresnel(wo.z, eta)) },
    ];
  }
  function f(wo: Vec3, wi: Vec3): Rgb {
    const eta = indexBeyond(ior, wo);
    const link = crosses(wo, wi) ? facetRefraction(dielectric, eta, wo, wi) : facetReflection(dielectric, wo, wi);
    const reflectance = fresnel(link.cosine, eta);
    return crosses(wo, wi) ? tinted(color, (1 - reflectance) * link.f) : tinted(specularColor, reflectance * link.f);
  }
  return isSmooth(dielectric) ? { deltas, ior, lossless: areWhite(color, specularColor) } : { f, ior };
}

/** What passes is the series T^2 (1 + R^2 + R^4 + ...). */
export function thinDielectricModel({ ior, color, specularColor }: ThinDielectric): Model {
  return {
    deltas(wo) {
      const face = fresnel(wo.z, ior);
      const passing = face < 1 ? (1 - face) ** 2 / (1 - face * face) : 0;
      return [
        { wi: reflected(wo), albedo: tinted(specularColor, 1 - passing) },
        { wi: negate(wo), albedo: tinted(color, passing) },
      ];
    },
    lossless: areWhite(color, specularColor),
  };
}
