/** A blend is one of its two materials, chosen afresh at each hit. On average, that is their weighted sum. */

import { type Layout, layout, read, U32, type u32 } from '../../lang/index.ts';
import { shading } from '../bindings.ts';
import { pcgHash, toUnit } from '../sampling/pcg.ts';
import { type Coordinates, SCALAR_INPUT, type ScalarInput, scalarAt } from '../texture/texture.ts';
import { BLEND } from './material.ts';
import { readMaterial } from './record.ts';

export interface Mixture {
  readonly first: u32;
  readonly second: u32;
  /** The chance of the second. */
  readonly weight: ScalarInput;
}

export const MIXTURE: Layout<Mixture> = layout({ first: U32, second: U32, weight: SCALAR_INPUT });

/**
 * From the offset of a material to that of one which is no blend, by a random word.
 * @outlined
 */
export function chooseLayer(offset: u32, at: Coordinates, word: u32): u32 {
  let chosen = offset;
  let random = word;
  while (readMaterial(chosen).kind === BLEND) {
    const mixture = read(shading, MIXTURE, readMaterial(chosen).model, 1);
    const weight = scalarAt(mixture.weight, at);
    chosen = toUnit(random) < weight ? mixture.second : mixture.first;
    random = pcgHash(random);
  }
  return chosen;
}
