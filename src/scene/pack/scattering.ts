/** How each kind of material scatters, as the kernels' records. */

import { NONE } from '../../kernel/bindings.ts';
import { BLEND, DIFFUSE, FUZZY_METAL, GLASS } from '../../kernel/bsdf/material.ts';
import { HAS_DENSITY, type Material as PackedMaterial, REFRACTS, TRANSMITS } from '../../kernel/bsdf/record.ts';
import type { Layout } from '../../lang/index.ts';
import type { BumpMap, Layer, NormalMap } from '../material.ts';
import type { Texture } from '../texture.ts';

/** Each adds something to `shading`, and returns its offset there: `NONE` if it was given nothing. */
export interface Shelf {
  readonly record: <T>(shape: Layout<T>, value: T) => number;
  readonly floats: (values: ArrayLike<number>) => number;
  readonly map: (textures: readonly Texture[] | undefined) => number;
  readonly relief: (relief: NormalMap | BumpMap | undefined) => number;
  readonly layer: (layer: Layer) => number;
}

/** `CHARTED` is needed here only for anisotropy: the table of materials adds it for maps. */
export type PackedScattering = Pick<PackedMaterial, 'kind' | 'parameter' | 'traits' | 'model'>;

export function packScattering(layer: Layer, _shelf: Shelf): PackedScattering {
  switch (layer.type) {
    case 'diffuse':
      return { kind: DIFFUSE, parameter: 0, traits: HAS_DENSITY, model: NONE };
    case 'fuzzy-metal':
      return { kind: FUZZY_METAL, parameter: layer.fuzz, traits: 0, model: NONE };
    case 'glass':
      return { kind: GLASS, parameter: layer.ior, traits: TRANSMITS | REFRACTS, model: NONE };
    default:
      throw new Error(`no kernel for ${layer.type}, which would be kind ${BLEND} or below`);
  }
}
