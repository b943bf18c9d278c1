/** What a material is made of, and what it asks of the shape that wears it. */

import type { Layer, Material } from '../scene/material.ts';
import type { Texture } from '../scene/texture.ts';

/** A layer, and all those that it blends. */
export function layersIn(layer: Layer): Layer[] {
  return layer.type === 'blend' ? [layer, ...layer.materials.flatMap(layersIn)] : [layer];
}

export function layersOf(material: Material): Layer[] {
  return [...layersIn(material), ...(typeof material.back === 'object' ? layersIn(material.back) : [])];
}

export function texturesOf(material: Material): Texture[] {
  return layersOf(material).flatMap(({ maps = {}, relief }) => [
    ...Object.values(maps).flat(),
    ...(relief ? [relief.texture] : []),
  ]);
}

export function emits(material: Material): boolean {
  return material.emission.some(Boolean);
}

export function isMasked({ opacity = 1, maps }: Pick<Material, 'opacity' | 'maps'>): boolean {
  return opacity < 1 || Boolean(maps?.opacity?.length);
}

export function absorbs(layer: Layer): boolean {
  const encloses =
    layer.type === 'dielectric' || (layer.type === 'metallic-roughness' && layer.volume && transmits(layer));
  return encloses && layer.absorption.some(Boolean);
}

export function transmits(layer: Layer): boolean {
  if (layer.type === 'blend') return layer.materials.some(transmits);
  if (layer.type === 'metallic-roughness') return layer.transmission > 0;
  return layer.type === 'glass' || layer.type === 'dielectric' || layer.type === 'thin-dielectric';
}

/** A sharp lobe sends light in one direction, and a broad one has a density. `fuzz` says which fuzzy metal's is. */
export function hasLobe(layer: Layer, kind: 'sharp' | 'broad', fuzz: 'sharp' | 'broad'): boolean {
  switch (layer.type) {
    case 'blend':
      return layer.materials.some((each) => hasLobe(each, kind, fuzz));
    case 'plastic':
      return kind === 'broad' || layer.alpha === 0;
    case 'conductor':
    case 'dielectric':
      return (kind === 'sharp') !== layer.alpha.some(Boolean);
    case 'fuzzy-metal':
      return kind === (layer.fuzz === 0 ? 'sharp' : fuzz);
    default:
      return (kind === 'sharp') === (layer.type === 'glass' || layer.type === 'thin-dielectric');
  }
}

export function isAnisotropic(layer: Layer): boolean {
  if (layer.type !== 'conductor' && layer.type !== 'dielectric') return false;
  const varies = (texture: Texture): boolean =>
    texture.type === 'checkerboard' ? texture.colors.some(([red, green]) => red !== green) : texture.channel === 'rgb';
  return layer.alpha[0] !== layer.alpha[1] || (layer.alpha[0] > 0 && (layer.maps?.alpha ?? []).some(varies));
}

export interface Needs {
  /** Of the textures. Without a relief, the tangent follows the first set, which counts as a use of that. */
  readonly uvSets: readonly (0 | 1)[];
  readonly tangent: boolean;
  readonly bitangent: boolean;
  readonly colors: boolean;
}

export function needsOf(material: Material): Needs {
  const [layers, textures] = [layersOf(material), texturesOf(material)];
  const bitangent = layers.some(({ relief }) => relief?.type === 'normal');
  const tangent = bitangent || layers.some(isAnisotropic);
  const followsFirst = layers.some((layer) => isAnisotropic(layer) && !layer.relief);
  const sets = textures.flatMap((texture) => (texture.type === 'vertex-colors' ? [] : [texture.uvSet]));
  const uvSets = ([0, 1] as const).filter((set) => sets.includes(set) || (set === 0 && followsFirst));
  return { uvSets, tangent, bitangent, colors: sets.length < textures.length };
}

/** Gives reflections at normal incidence the mean square deflection of fuzzy metal: 4 alpha^2 = 2/3 fuzz^2. */
export function alphaOfFuzz(fuzz: number): number {
  return fuzz / Math.sqrt(6);
}
