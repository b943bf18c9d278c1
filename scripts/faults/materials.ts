import type { Fault } from './fault.ts';

export const MATERIAL_FAULTS: readonly Fault[] = [
  {
    name: 'Fresnel: a conductor ignores p-polarised light',
    file: 'bsdf/fresnel.ts',
    right: '0.5 * s * (1 + pOverS)',
    wrong: 's',
    tryFirst: 'Fresnel, conductor',
  },
  {
    name: "D: Beckmann's has cos³ for cos⁴",
    file: 'bsdf/microfacet.ts',
    right: '(area * cosSquared * cosSquared)',
    wrong: '(area * cosSquared * sqrt(cosSquared))',
    tryFirst: '^material:.*microfacets',
  },
  {
    name: 'G: height-correlated masking is separable',
    file: 'bsdf/microfacet.ts',
    right: 'if (surface.correlated) hidden *=',
    wrong: 'if (surface.correlated && wi.z < 0) hidden *=',
    tryFirst: 'rough conductor|glTF',
  },
  {
    name: "Refraction's Jacobian takes the cosine on the wrong side",
    file: 'bsdf/microfacet.ts',
    right: 'gain * gain * refraction.far',
    wrong: 'gain * gain * refraction.near',
    tryFirst: '^material:.*dielectric',
  },
  {
    name: 'Rough refraction scales radiance by 1 / η, not 1 / η²',
    file: 'bsdf/microfacet.ts',
    right: 'lobe.value / (eta * eta)',
    wrong: 'lobe.value / eta',
    tryFirst: '^material:.*dielectric',
  },
  {
    name: "Rough plastic's pdf is 1% high on the coat",
    file: 'bsdf/rough-plastic.ts',
    right: 'view.coatChance * lobe.pdf',
    wrong: '1.01 * view.coatChance * lobe.pdf',
    tryFirst: '^material:.*plastic',
  },
  {
    name: "glTF's diffuse lobe is dimmed by red's Fresnel factor, not the largest",
    file: 'bsdf/metallic-base.ts',
    right: '1 - maxComponent(fresnel)',
    wrong: '1 - fresnel.x',
    tryFirst: '^material:.*metallic',
  },
];
