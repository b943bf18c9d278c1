/** Two things about the noise that squared differences do not show. */

import type { Image } from '../../image/image.ts';
import type { Pair } from './pair.ts';

const PATCH: number = 16;
const MOST_PATCHES_ACROSS: number = 16;

/** By chance alone, the larger of a patch's two ratios is about this much too large. */
const LARGER_OF_TWO: number = 1.08;

/** No pixel filter makes neighbours more alike than this. */
const MOST_CORRELATION: number = 0.75;

export function median(values: readonly number[]): number {
  return values.length === 0 ? 0 : Float64Array.from(values).sort()[values.length >> 1];
}

/**
 * How rough a patch's differences are from one pixel to the next, over how rough they are three
 * pixels apart. That is 1 for independent noise. Second differences are used, since a smooth bias has hardly any.
 * A filter smooths in both directions and a wrong edge in only one, so this is the rougher direction's.
 */
function patchRoughness({ reference, candidate }: Pair, left: number, top: number): number | undefined {
  const patch = new Float64Array(PATCH * PATCH);
  for (let i = 0; i < patch.length; i++) {
    const at = 3 * ((top + Math.floor(i / PATCH)) * candidate.width + left + (i % PATCH));
    for (let channel = at; channel < at + 3; channel++)
      patch[i] += candidate.pixels[channel] - reference.pixels[channel];
  }
  const roughness = (along: number, aside: number, lag: number): number => {
    let sum = 0;
    for (let line = 0; line < PATCH; line++) {
      for (let i = lag, at = line * aside + lag * along; i < PATCH - lag; i++, at += along) {
        sum += (2 * patch[at] - patch[at - lag * along] - patch[at + lag * along]) ** 2;
      }
    }
    return sum / (PATCH - 2 * lag);
  };
  const ratio = Math.max(
    roughness(1, PATCH, 1) / roughness(1, PATCH, 3),
    roughness(PATCH, 1, 1) / roughness(PATCH, 1, 3),
  );
  return Number.isFinite(ratio) ? ratio / LARGER_OF_TWO : undefined;
}

/** Under a bell-shaped filter, correlations are r and r^4 at one and two pixels, and the ratio is 1 - 4r/3 + r^4/3. */
function factorOf(ratio: number): number {
  let r = 0;
  for (let step = 0; step < 8; step++) r = Math.max(0, Math.min(MOST_CORRELATION, 0.75 * (1 - ratio) + r ** 4 / 4));
  return 1 + 2.2 * (r + r ** 4);
}

/** How many times larger a sum's variance is than that of independent pixels, because a filter shares samples. */
export function filterFactor(pair: Pair): number {
  const [columns, rows] = [pair.candidate.width, pair.candidate.height].map((side) => {
    const count = Math.min(MOST_PATCHES_ACROSS, Math.floor(side / PATCH));
    return Array.from({ length: count }, (_, i) => Math.floor((i * side) / count));
  });
  const patches = rows
    .flatMap((top) => columns.map((left) => patchRoughness(pair, left, top)))
    .filter((patch) => patch !== undefined);
  return patches.length > 0 ? factorOf(median(patches)) ** 2 : 1;
}

/** How far a value stands above the ring two pixels from it, and above the other image within one pixel. */
function prominence(own: Image, other: Image, at: number, toBeat: number): number {
  const { width, height } = own;
  const pixel = Math.floor(at / 3);
  const [x, y] = [pixel % width, Math.floor(pixel / width)];
  let least = Number.POSITIVE_INFINITY;
  for (let dy = Math.max(-2, -y); dy <= Math.min(2, height - 1 - y) && least > toBeat; dy++) {
    for (let dx = Math.max(-2, -x); dx <= Math.min(2, width - 1 - x); dx++) {
      const { pixels } = Math.abs(dx) === 2 || Math.abs(dy) === 2 ? own : other;
      least = Math.min(least, own.pixels[at] - pixels[at + 3 * (dy * width + dx)]);
    }
  }
  return least;
}

/** For each channel, the largest lone spike in `own`. Light may reach any region of it in lumps this large. */
export function largestFireflies(own: Image, other: Image, skipped: Uint8Array | undefined): number[] {
  const [mine, theirs] = [own.pixels, other.pixels];
  const row = 3 * own.width;
  const largest = new Float64Array(3);
  for (let start = 0; start < mine.length; start += row) {
    // Most values are ruled out by a few of their neighbours. Past the border, the pixel's own place stands in.
    const [up, down] = [start >= row ? row : 0, start + row < mine.length ? row : 0];
    const [ring, away] = start >= 2 * row ? [mine, 2 * row] : [theirs, 0];
    for (let at = start, channel = 0; at < start + row; at++, channel = channel === 2 ? 0 : channel + 1) {
      const bar = mine[at] - largest[channel];
      const stands =
        Number(theirs[at] < bar) &
        Number(theirs[at - up] < bar) &
        Number(theirs[at + down] < bar) &
        Number(ring[at - away] < bar);
      if (stands && !skipped?.[at])
        largest[channel] = Math.max(largest[channel], prominence(own, other, at, largest[channel]));
    }
  }
  return [...largest];
}
