/** Each model of scattering as glTF's one: exactly where that can be done, and else as a stand-in. */

import { alphaOfFuzz, isAnisotropic } from '../convert/layers.ts';
import type { StandIn } from '../convert/losses.ts';
import type { Conductor, Layer, MetallicRoughness } from '../scene/material.ts';
import type { Triple } from '../scene/scene.ts';

/** Its `ior` may be below 1, which glTF's may not. */
export type Model = MetallicRoughness & Pick<Layer, 'maps' | 'relief'>;

export const MATTE: Model = {
  type: 'metallic-roughness',
  color: [1, 1, 1],
  metallic: 0,
  roughness: 1,
  ior: 1.5,
  specular: 0,
  specularColor: [1, 1, 1],
  transmission: 0,
  volume: false,
  absorption: [0, 0, 0],
  clearcoat: 0,
  clearcoatRoughness: 0,
};
const GLOSSY: Model = { ...MATTE, specular: 1, roughness: 0 };
const METAL: Model = { ...GLOSSY, metallic: 1 };
const CLEAR: Model = { ...GLOSSY, transmission: 1 };

function roughnessOf([along, across]: readonly [number, number]): number {
  return Math.sqrt((along + across) / 2);
}

/** glTF's metal reflects its colour head on and all light at a graze, so only a white one reflects alike at all angles. */
function checkTint(layer: Layer & { color: Triple }, standIn: StandIn): void {
  if (layer.color.some((value) => value < 1) || layer.maps?.color?.length) {
    standIn('glTF has no tinted mirror', 'a metal stands in, which whitens at grazing angles');
  }
}

function conductor(layer: Layer & Conductor, standIn: StandIn): Model {
  const { index, color, alpha, distribution, masking, maps } = layer;
  if (index) standIn('glTF has no conductor with a complex index', 'a metal of its colour head on stands in');
  else checkTint(layer, standIn);
  const isGltfs = distribution === 'ggx' && masking === 'correlated' && !isAnisotropic(layer) && !maps?.alpha?.length;
  if (alpha.some(Boolean) && !isGltfs) {
    const problem = "glTF's conductor is isotropic GGX with correlated masking, and has no texture for alpha";
    standIn(problem, 'that stands in, at the mean of the two constant widths');
  }
  const headOn = (channel: number): number => {
    if (!index) return color[channel];
    const [eta, k] = [index.eta[channel], index.k[channel]];
    return (color[channel] * ((eta - 1) ** 2 + k * k)) / ((eta + 1) ** 2 + k * k);
  };
  return { ...METAL, color: [headOn(0), headOn(1), headOn(2)], roughness: roughnessOf(alpha) };
}

function withoutMaps(layer: Exclude<Layer, { type: 'blend' | 'metallic-roughness' }>, standIn: StandIn): Model {
  const { type } = layer;
  switch (type) {
    case 'diffuse':
      return { ...MATTE, color: layer.color };
    case 'conductor':
      return conductor(layer, standIn);
    case 'fuzzy-metal':
      if (layer.fuzz === 0) checkTint(layer, standIn);
      else standIn('glTF has no fuzzy-metal with a fuzz above 0', 'a rough metal of like spread stands in');
      return { ...METAL, color: layer.color, roughness: Math.sqrt(alphaOfFuzz(layer.fuzz)) };
    case 'glass':
      standIn('glTF has no glass as the book gives it', "a volume stands in, with Schlick's cosine on the outside");
      return { ...CLEAR, volume: true, ior: layer.ior };
    case 'dielectric': {
      standIn('glTF has no dielectric with exact Fresnel terms', "a volume with Schlick's and with GGX stands in");
      const { ior, color, specularColor, absorption, alpha } = layer;
      return { ...CLEAR, volume: true, ior, color, specularColor, absorption, roughness: roughnessOf(alpha) };
    }
    case 'thin-dielectric':
      standIn('glTF has no thin-dielectric', 'a thin wall stands in, which reflects at one face and not at two');
      return { ...CLEAR, ior: layer.ior, color: layer.color, specularColor: layer.specularColor };
    case 'plastic': {
      standIn('glTF has no plastic', 'its own glossy dielectric stands in');
      const { ior, color, specularColor, alpha } = layer;
      return { ...GLOSSY, ior, color, specularColor, roughness: Math.sqrt(alpha) };
    }
  }
}

export function modelOf(layer: Layer, standIn: StandIn): Model {
  if (layer.type === 'metallic-roughness') return layer;
  if (layer.type !== 'blend') return { ...withoutMaps(layer, standIn), maps: layer.maps, relief: layer.relief };
  standIn('glTF has no blend', 'the material with the larger constant weight stands alone');
  const larger = layer.materials[layer.weight > 0.5 ? 1 : 0];
  return modelOf({ ...larger, relief: larger.relief ?? layer.relief }, standIn);
}
