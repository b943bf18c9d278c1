/** A batch's sums: the first block of each of its pixels, then the second of each, and so on. */

import { div32, type Layout, layout, min, U32, type u32, write } from '../../lang/index.ts';
import { batch, work } from '../bindings.ts';
import { type Rgb, VEC3 } from '../math/vector.ts';

/** Kernels add this many samples in f32, in order. The host adds those sums in f64. */
export const SUM_BLOCK: u32 = 64;

/** What one block of one pixel's samples comes to. */
export interface Sum {
  readonly radiance: Rgb;
  readonly rays: u32;
}

export const SUM: Layout<Sum> = layout({ radiance: VEC3, rays: U32 });

export interface Pixel {
  readonly x: u32;
  readonly y: u32;
}

export function pixelOfBatch(place: u32): Pixel {
  const inTile = batch.firstPixel + place;
  const row = div32(inTile, batch.tileWidth);
  return { x: batch.tileX + inTile - row * batch.tileWidth, y: batch.tileY + row };
}

/** The samples of one sum, counted from the batch's first. */
export interface SampleRange {
  readonly begin: u32;
  readonly end: u32;
}

export function samplesOfSum(item: u32): SampleRange {
  const begin = div32(item, batch.pixels) * SUM_BLOCK;
  return { begin, end: min(begin + SUM_BLOCK, batch.samples) };
}

export function storeSum(item: u32, sum: Sum): void {
  write(work, SUM, batch.sums + item * SUM.words, 1, sum);
}
