/** Microfacet models under a sun, where one direction of light shows the BRDF itself. */

import type { Distribution } from '../../scene/material.ts';
import type { Triple } from '../../scene/scene.ts';
import { reflectance } from '../truths/fresnel.ts';
import { direction, dot, plus, unit } from '../truths/vectors.ts';
import { byChannel, type Case, type ClosedForm, type Radiance, WITH_LAMPS } from './closed-form.ts';
import { floor, type MaterialInput, pencil, sun, TINT } from './props.ts';

const UP: Triple = [0, 0, 1];
const VIEW: Triple = direction(55, 20);
const LIGHT: Triple = direction(35, 170);

function sunlit(
  label: string,
  material: MaterialInput,
  view: Triple,
  light: Triple,
  brdf: (channel: number) => number,
): Case {
  const truth: Radiance = byChannel((channel) => Math.PI * brdf(channel) * light[2]);
  return { label, scene: { ...pencil(view, 1), lights: [sun(light)], shapes: [floor(material)] }, truth };
}

type Widths = readonly [number, number];

function density([x, y, z]: Triple, [a, b]: Widths, distribution: Distribution): number {
  const slope = ((x / a) ** 2 + (y / b) ** 2) / z ** 2;
  return (distribution === 'ggx' ? 1 / (1 + slope) ** 2 : Math.exp(-slope)) / (Math.PI * a * b * z ** 4);
}

/** Smith's Lambda for GGX (Heitz, 2014). */
function hidden([x, y, z]: Triple, [a, b]: Widths): number {
  return (Math.sqrt(1 + ((a * x) ** 2 + (b * y) ** 2) / z ** 2) - 1) / 2;
}

/** The microfacet BRDF, but for its Fresnel factor. */
function lobe(
  view: Triple,
  light: Triple,
  widths: Widths,
  correlated: boolean,
  distribution: Distribution = 'ggx',
): number {
  const [v, l] = distribution === 'ggx' ? [hidden(view, widths), hidden(light, widths)] : [0, 0];
  const masking = correlated ? 1 + v + l : (1 + v) * (1 + l);
  return density(unit(plus(view, light)), widths, distribution) / masking / (4 * view[2] * light[2]);
}

/** At these angles, Beckmann's facets hide less than 1e-7 of one another. */
function roughConductor(distribution: Distribution, masking: 'separable' | 'correlated', view: Triple): Case {
  const alpha: Widths = [0.3, 0.15];
  const fresnel = reflectance(dot(view, unit(plus(view, LIGHT))), 1.2, 3);
  const material: MaterialInput = { type: 'conductor', eta: 1.2, k: 3, alpha, distribution, masking };
  return sunlit(
    `${distribution}, ${masking}`,
    material,
    view,
    LIGHT,
    () => fresnel * lobe(view, LIGHT, alpha, masking === 'correlated', distribution),
  );
}

function schlick(f0: number, cosine: number): number {
  return f0 + (1 - f0) * (1 - cosine) ** 5;
}

/** Appendix B of the glTF 2.0 specification. */
function gltf(metallic: number, view: Triple, light: Triple): Case {
  const roughness = 0.6;
  const specular = lobe(view, light, [roughness ** 2, roughness ** 2], true);
  const cosine = dot(view, unit(plus(view, light)));
  const material: MaterialInput = { type: 'metallic-roughness', color: TINT, metallic, roughness };
  return sunlit(`metallic ${metallic}, ${view === UP ? 'head on' : 'oblique'}`, material, view, light, (channel) => {
    const dielectric = schlick(0.04, cosine) * specular + ((1 - schlick(0.04, cosine)) * TINT[channel]) / Math.PI;
    return (1 - metallic) * dielectric + metallic * schlick(TINT[channel], cosine) * specular;
  });
}

/** KHR_materials_clearcoat dims emission by the coat's Fresnel factor. */
function coatedEmitter(tilt: number): Case {
  const view = direction(tilt, 20);
  const material: MaterialInput = { type: 'metallic-roughness', clearcoat: 0.75, emission: TINT };
  const truth = byChannel((channel) => TINT[channel] * (1 - 0.75 * schlick(0.04, view[2])));
  return { label: `at ${tilt} degrees`, scene: { ...pencil(view, 0), shapes: [floor(material)] }, truth };
}

export const GLOSS: readonly ClosedForm[] = [
  {
    name: 'rough conductor',
    estimators: WITH_LAMPS,
    cases: () => [
      roughConductor('ggx', 'separable', VIEW),
      roughConductor('ggx', 'correlated', VIEW),
      roughConductor('beckmann', 'separable', direction(25, 20)),
    ],
  },
  {
    name: 'glTF metallic-roughness',
    estimators: WITH_LAMPS,
    cases: () =>
      [0, 0.4, 1].flatMap((metallic) => [gltf(metallic, UP, UP), gltf(metallic, direction(75, 0), direction(65, 170))]),
  },
  { name: 'clearcoat over emission', cases: () => [0, 75].map(coatedEmitter) },
];
