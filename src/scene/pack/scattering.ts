/** How each kind of material scatters, as the kernels' records. */

import { NONE } from '../../kernel/bindings.ts';
import { MIXTURE } from '../../kernel/bsdf/blend.ts';
import { CONDUCTOR_MODEL } from '../../kernel/bsdf/conductor.ts';
import { DIELECTRIC_MODEL, isSharp } from '../../kernel/bsdf/dielectric.ts';
import {
  BLEND,
  CONDUCTOR,
  DIELECTRIC,
  DIFFUSE,
  FUZZY_METAL,
  GLASS,
  METALLIC_ROUGHNESS,
  PLASTIC,
  THIN_DIELECTRIC,
} from '../../kernel/bsdf/material.ts';
import { METALLIC_ROUGHNESS_MODEL } from '../../kernel/bsdf/metallic-roughness.ts';
import { isSmooth, type Microfacets } from '../../kernel/bsdf/microfacet.ts';
import { PLASTIC_MODEL } from '../../kernel/bsdf/plastic.ts';
import {
  CHARTED,
  HAS_DENSITY,
  ORIENTED,
  type Material as PackedMaterial,
  REFRACTS,
  TRANSMITS,
} from '../../kernel/bsdf/record.ts';
import { COLOR_INPUT, type ColorInput, type ScalarInput } from '../../kernel/texture/texture.ts';
import type { Layout } from '../../lang/index.ts';
import type { BumpMap, Layer, Mapped, NormalMap, Roughness } from '../material.ts';
import type { Triple } from '../scene.ts';
import type { Texture } from '../texture.ts';
import { coatOf } from './plastic-coat.ts';
import { toVec3 } from './vectors.ts';

/** Each adds something to `shading`, and returns its offset there: `NONE` if it was given nothing. */
export interface Shelf {
  readonly record: <T>(shape: Layout<T>, value: T) => number;
  readonly floats: (values: ArrayLike<number>) => number;
  readonly map: (textures: readonly Texture[] | undefined) => number;
  readonly relief: (relief: NormalMap | BumpMap | undefined) => number;
  readonly layer: (layer: Layer) => { readonly offset: number; readonly traits: number };
}

/** The table of materials adds the traits that the layer's own maps and relief call for. */
export type PackedScattering = Pick<PackedMaterial, 'kind' | 'parameter' | 'traits' | 'model'>;

type LayerOf<Type extends Layer['type']> = Extract<Layer, { readonly type: Type }>;

/** The index at which a conductor reflects everything. */
const MIRROR_INDEX: { readonly eta: Triple; readonly k: Triple } = { eta: [0, 0, 0], k: [1, 1, 1] };

/** Rounded as the kernels will read them, so that both agree on what is smooth. */
function microfacetsOf({ alpha, distribution, masking }: Roughness): Microfacets {
  const [alphaX, alphaY] = alpha.map(Math.fround);
  return { alphaX, alphaY, beckmann: distribution === 'beckmann', correlated: masking === 'correlated' };
}

function roughTraits({ alphaX, alphaY }: Microfacets): number {
  return HAS_DENSITY | (alphaX === alphaY ? 0 : ORIENTED);
}

function specularColorOf(layer: Layer & { readonly specularColor: Triple }, shelf: Shelf): ColorInput {
  return { value: toVec3(layer.specularColor), map: shelf.map(layer.maps?.specularColor) };
}

function packConductor(layer: LayerOf<'conductor'>, shelf: Shelf): PackedScattering {
  const { eta, k } = layer.index ?? MIRROR_INDEX;
  const surface = microfacetsOf(layer);
  const alphaMap = shelf.map(layer.maps?.alpha);
  const model = shelf.record(CONDUCTOR_MODEL, { eta: toVec3(eta), k: toVec3(k), surface, alphaMap });
  return { kind: CONDUCTOR, parameter: 0, traits: isSmooth(surface) ? 0 : roughTraits(surface), model };
}

function packDielectric(layer: LayerOf<'dielectric'>, shelf: Shelf): PackedScattering {
  const surface = microfacetsOf(layer);
  const alphaMap = shelf.map(layer.maps?.alpha);
  const model = shelf.record(DIELECTRIC_MODEL, { specularColor: specularColorOf(layer, shelf), surface, alphaMap });
  const traits = TRANSMITS | REFRACTS | (isSharp(Math.fround(layer.ior), surface) ? 0 : roughTraits(surface));
  return { kind: DIELECTRIC, parameter: layer.ior, traits, model };
}

function packThinDielectric(layer: LayerOf<'thin-dielectric'>, shelf: Shelf): PackedScattering {
  const model = shelf.record(COLOR_INPUT, specularColorOf(layer, shelf));
  return { kind: THIN_DIELECTRIC, parameter: layer.ior, traits: TRANSMITS, model };
}

function packPlastic(layer: LayerOf<'plastic'>, shelf: Shelf): PackedScattering {
  const { alpha, distribution, nonlinear } = layer;
  const surface = microfacetsOf({ alpha: [alpha, alpha], distribution, masking: 'separable' });
  const coat = coatOf(Math.fround(layer.ior), surface);
  const model = shelf.record(PLASTIC_MODEL, {
    specularColor: specularColorOf(layer, shelf),
    nonlinear,
    escaping: coat.escaping,
    coat: { surface, transmittances: coat.transmittances ? shelf.floats(coat.transmittances) : NONE },
  });
  return { kind: PLASTIC, parameter: layer.ior, traits: HAS_DENSITY, model };
}

/** Maps only lower a value, so one that has a map may be below 1 somewhere. */
function hasDensity(layer: LayerOf<'metallic-roughness'>): boolean {
  const isWhole = (key: 'metallic' | 'transmission'): boolean => layer[key] === 1 && !layer.maps?.[key]?.length;
  const diffuses = !isWhole('metallic') && !isWhole('transmission');
  return diffuses || layer.roughness > 0 || (layer.clearcoat > 0 && layer.clearcoatRoughness > 0);
}

function packMetallicRoughness(layer: LayerOf<'metallic-roughness'>, shelf: Shelf): PackedScattering {
  const scalar = (key: Exclude<Mapped & keyof typeof layer, 'color' | 'specularColor'>): ScalarInput => ({
    value: layer[key],
    map: shelf.map(layer.maps?.[key]),
  });
  const transmits = layer.transmission > 0;
  const volume = layer.volume && transmits;
  const model = shelf.record(METALLIC_ROUGHNESS_MODEL, {
    metallic: scalar('metallic'),
    roughness: scalar('roughness'),
    specular: scalar('specular'),
    specularColor: specularColorOf(layer, shelf),
    transmission: scalar('transmission'),
    volume,
    clearcoat: scalar('clearcoat'),
    clearcoatRoughness: scalar('clearcoatRoughness'),
    clearcoatRelief: shelf.relief(layer.clearcoatNormalMap),
  });
  const traits = (hasDensity(layer) ? HAS_DENSITY : 0) | (transmits ? TRANSMITS : 0) | (volume ? REFRACTS : 0);
  return {
    kind: METALLIC_ROUGHNESS,
    parameter: layer.ior,
    traits: traits | (layer.clearcoatNormalMap ? ORIENTED : 0),
    model,
  };
}

function packBlend({ materials, weight, maps, relief }: LayerOf<'blend'>, shelf: Shelf): PackedScattering {
  const [first, second] = materials.map((part) => shelf.layer(relief && !part.relief ? { ...part, relief } : part));
  const mixture = {
    first: first.offset,
    second: second.offset,
    weight: { value: weight, map: shelf.map(maps?.weight) },
  };
  return {
    kind: BLEND,
    parameter: 0,
    traits: (first.traits | second.traits) & CHARTED,
    model: shelf.record(MIXTURE, mixture),
  };
}

export function packScattering(layer: Layer, shelf: Shelf): PackedScattering {
  switch (layer.type) {
    case 'diffuse':
      return { kind: DIFFUSE, parameter: 0, traits: HAS_DENSITY, model: NONE };
    case 'fuzzy-metal':
      return { kind: FUZZY_METAL, parameter: layer.fuzz, traits: 0, model: NONE };
    case 'glass':
      return { kind: GLASS, parameter: layer.ior, traits: TRANSMITS | REFRACTS, model: NONE };
    case 'conductor':
      return packConductor(layer, shelf);
    case 'dielectric':
      return packDielectric(layer, shelf);
    case 'thin-dielectric':
      return packThinDielectric(layer, shelf);
    case 'plastic':
      return packPlastic(layer, shelf);
    case 'metallic-roughness':
      return packMetallicRoughness(layer, shelf);
    case 'blend':
      return packBlend(layer, shelf);
  }
}
