/** Pixels whose channels are fields of one little-endian word, as in TGA and BMP. */

import { InputError } from '../../io/input-error.ts';

/** Of red, green, blue and alpha. A channel whose mask is 0 is at its largest. */
export type Masks = readonly [number, number, number, number];

/** Writes the RGBA bytes of a word to `texels`, from `to`. */
export type Unpack = (word: number, texels: Uint8Array, to: number) => void;

export function wordAt(bytes: Uint8Array, at: number, size: number): number {
  let word = 0;
  for (let i = size - 1; i >= 0; i--) word = 256 * word + bytes[at + i];
  return word;
}

export function byMasks(masks: Masks): Unpack {
  const shifts = masks.map((mask) => 31 - Math.clz32(mask & -mask));
  const whites = masks.map((mask, c) => mask >>> shifts[c]);
  if (whites.some((white) => white > 255)) throw new InputError('channels of more than 8 bits are not supported');
  return (word, texels, to) => {
    for (let c = 0; c < 4; c++) {
      texels[to + c] = masks[c] === 0 ? 255 : Math.round((255 * ((word & masks[c]) >>> shifts[c])) / whites[c]);
    }
  };
}

/** The palette has entries of `size` bytes, and its first has the index `first`. */
export function byPalette(palette: Uint8Array, size: number, first: number, unpack: Unpack): Unpack {
  return (index, texels, to) => {
    const at = (index - first) * size;
    if (at < 0 || at + size > palette.length) throw new InputError(`the palette has no colour ${index}`);
    unpack(wordAt(palette, at, size), texels, to);
  };
}
