/** Appendix B of glTF 2.0, with KHR_materials_ior, specular, transmission, volume and clearcoat. */

import { type Basis, basisAbout, toBasis } from '../../../kernel/math/basis.ts';
import { add, dot, maxComponent, negate, type Rgb, scale, type Vec3, vec3 } from '../../../kernel/math/vector.ts';
import type { MetallicRoughness, Roughness } from '../../../scene/material.ts';
import { facetReflection, facetRefraction } from './facets.ts';
import { indexBeyond, reflectanceAtNormal, reflected, refracted, refractedCosine, schlick } from './fresnel.ts';
import { byChannel, crosses, type Delta, type Model, tinted } from './model.ts';

function ggx(roughness: number, masking: Roughness['masking']): Roughness {
  return { alpha: [roughness ** 2, roughness ** 2], distribution: 'ggx', masking };
}

/** What the specular, the diffuse and the transmitting lobe are multiplied by. */
interface Mix {
  readonly specular: Rgb;
  readonly diffuse: Rgb;
  readonly transmitted: Rgb;
}

/** Schlick's formula takes the cosine on the side of the lower index. */
function mixAt(material: MetallicRoughness, eta: number, cosine: number): Mix {
  const { color, metallic, ior, specular, specularColor, transmission } = material;
  const thinner = eta < 1 ? refractedCosine(cosine, eta) : cosine;
  const f0 = specularColor.map((tint) => Math.min(tint * reflectanceAtNormal(ior), 1));
  const layer = f0.map((atNormal) => (thinner === undefined ? 1 : specular * schlick(thinner, atNormal)));
  const below = (1 - metallic) * (1 - Math.max(...layer));
  return {
    specular: byChannel((c) => metallic * schlick(cosine, color[c]) + (1 - metallic) * layer[c]),
    diffuse: tinted(color, (below * (1 - transmission)) / Math.PI),
    transmitted: tinted(color, below * transmission),
  };
}

function baseModel(material: MetallicRoughness, ior: number): Required<Pick<Model, 'f' | 'deltas'>> {
  const { roughness, volume } = material;
  return {
    f(wo, wi) {
      const eta = indexBeyond(ior, wo);
      if (!crosses(wo, wi)) {
        const { f, cosine } = facetReflection(ggx(roughness, 'correlated'), wo, wi);
        const { diffuse, specular } = mixAt(material, eta, cosine);
        return add(diffuse, scale(specular, f));
      }
      const facets = ggx(roughness, 'separable');
      const link = volume ? facetRefraction(facets, eta, wo, wi) : facetReflection(facets, wo, vec3(wi.x, wi.y, -wi.z));
      return scale(mixAt(material, eta, link.cosine).transmitted, link.f);
    },
    deltas(wo) {
      const eta = indexBeyond(ior, wo);
      const { specular, transmitted } = mixAt(material, eta, wo.z);
      const lobes = [
        { wi: reflected(wo), albedo: specular },
        { wi: refracted(wo, eta), albedo: transmitted },
      ];
      return roughness === 0 ? lobes : [];
    },
  };
}

/**
 * The diffuse lobe gives way by the Fresnel factor of the half vector, which stays small where the specular lobe
 * reflects nearly everything. So the two together can gain as much as the diffuse lobe holds.
 */
function gainOf({ color, metallic, transmission }: MetallicRoughness): number {
  return (1 - metallic) * (1 - transmission) * maxComponent(tinted(color, 1));
}

export function gltfModel(material: MetallicRoughness, coatNormal: Vec3): Model {
  const { clearcoat, clearcoatRoughness } = material;
  const ior = material.volume && material.transmission > 0 ? material.ior : 1;
  const base = baseModel(material, ior);
  const coatShare = (wo: Vec3): number => clearcoat * schlick(dot(wo, coatNormal), 0.04);
  const coatFrame = (wo: Vec3): Basis => basisAbout(wo.z < 0 ? negate(coatNormal) : coatNormal);
  const coatLinks = (wo: Vec3, wi: Vec3): boolean =>
    !crosses(wo, wi) && [wo, wi].every((w) => dot(w, coatFrame(wo).z) > 0);
  function f(wo: Vec3, wi: Vec3): Rgb {
    const [o, i] = [toBasis(coatFrame(wo), wo), toBasis(coatFrame(wo), wi)];
    // The coat's cosine is with its own normal.
    const tilt = Math.abs(i.z / wi.z);
    const coat = coatLinks(wo, wi) ? tilt * facetReflection(ggx(clearcoatRoughness, 'correlated'), o, i).f : 0;
    return add(scale(base.f(wo, wi), 1 - coatShare(wo)), tinted([1, 1, 1], coat * coatShare(wo)));
  }
  function deltas(wo: Vec3): Delta[] {
    const below = base.deltas(wo).map(({ wi, albedo }) => ({ wi, albedo: scale(albedo, 1 - coatShare(wo)) }));
    const wi = reflected(wo, coatNormal);
    const shines = clearcoatRoughness === 0 && coatLinks(wo, wi);
    return shines ? [...below, { wi, albedo: tinted([1, 1, 1], coatShare(wo)) }] : below;
  }
  return { f, deltas, ior, nonReciprocal: clearcoat > 0, gain: gainOf(material) };
}
