/** Lambert's law, and the two materials of Ray Tracing in One Weekend. */

import { dot, type Vec3 } from '../../../kernel/math/vector.ts';
import type { Triple } from '../../../scene/scene.ts';
import { indexBeyond, reflectanceAtNormal, reflected, refracted, schlick } from './fresnel.ts';
import { areWhite, BLACK, byChannel, crosses, type Model, tinted } from './model.ts';

export function diffuseModel({ color }: { readonly color: Triple }): Model {
  return { f: (wo, wi) => (crosses(wo, wi) ? BLACK : tinted(color, 1 / Math.PI)), lossless: areWhite(color) };
}

/** A ray along wi cuts the sphere of radius `fuzz` about the mirror direction at the distances cosine ± root. */
export function fuzzyMetalModel({ color, fuzz }: { readonly color: Triple; readonly fuzz: number }): Model {
  if (fuzz === 0)
    return { deltas: (wo) => [{ wi: reflected(wo), albedo: tinted(color, 1) }], lossless: areWhite(color) };
  function density(wo: Vec3, wi: Vec3): number {
    const cosine = dot(reflected(wo), wi);
    const squared = cosine * cosine - 1 + fuzz * fuzz;
    if (crosses(wo, wi) || cosine <= 0 || squared <= 0) return 0;
    return (cosine * cosine + squared) / (2 * Math.PI * fuzz * Math.sqrt(squared));
  }
  return { density };
}

export function glassModel({ ior }: { readonly ior: number }): Model {
  return {
    deltas(wo) {
      const through = refracted(wo, indexBeyond(ior, wo));
      const reflectance = through ? schlick(wo.z, reflectanceAtNormal(ior)) : 1;
      return [
        { wi: reflected(wo), albedo: byChannel(() => reflectance) },
        { wi: through, albedo: byChannel(() => 1 - reflectance) },
      ];
    },
    lossless: true,
  };
}
