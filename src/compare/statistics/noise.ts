/** Two things about the noise that squared differences do not show. */

import type { Image } from '../../image/image.ts';
import type { Pair } from './pair.ts';

const PATCH: number = 16;
const MOST_PATCHES_ACROSS: number = 16;

/** No pixel filter makes pixels one apart, and two apart, more alike than this. */
const MOST_CORRELATION: readonly number[] = [0.75, 0.3];

export function median(values: readonly number[]): number {
  return values.length === 0 ? 0 : Float64Array.from(values).sort()[values.length >> 1];
}

/** The correlation of a patch's differences at one and two pixels across, then down. Nothing if they are all alike. */
function patchCorrelations({ reference, candidate }: Pair, left: number, top: number): number[] | undefined {
  const patch = new Float64Array(PATCH * PATCH);
  for (let i = 0; i < patch.length; i++) {
    const at = 3 * ((top + Math.floor(i / PATCH)) * candidate.width + left + (i % PATCH));
    for (let channel = at; channel < at + 3; channel++)
      patch[i] += candidate.pixels[channel] - reference.pixels[channel];
  }
  const mean = patch.reduce((sum, value) => sum + value) / patch.length;
  const product = (dx: number, dy: number): number => {
    let sum = 0;
    for (let y = dy; y < PATCH; y++) {
      for (let x = dx; x < PATCH; x++) sum += (patch[y * PATCH + x] - mean) * (patch[(y - dy) * PATCH + x - dx] - mean);
    }
    return sum / ((PATCH - dx) * (PATCH - dy));
  };
  const variance = product(0, 0);
  return variance > 0
    ? [product(1, 0), product(2, 0), product(0, 1), product(0, 2)].map((value) => value / variance)
    : undefined;
}

/** How many times larger a sum's variance is than that of independent pixels, because a filter shares samples. */
export function filterFactor(pair: Pair): number {
  const [columns, rows] = [pair.candidate.width, pair.candidate.height].map((side) => {
    const count = Math.min(MOST_PATCHES_ACROSS, Math.floor(side / PATCH));
    return Array.from({ length: count }, (_, i) => Math.floor((i * side) / count));
  });
  const patches = rows
    .flatMap((top) => columns.map((left) => patchCorrelations(pair, left, top)))
    .filter((patch) => patch !== undefined);
  const at = (lag: number): number =>
    Math.max(0, Math.min(MOST_CORRELATION[lag % 2], 1.1 * median(patches.map((patch) => patch[lag]))));
  return (1 + 2 * at(0) + 2 * at(1)) * (1 + 2 * at(2) + 2 * at(3));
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
  return [0, 1, 2].map((channel) => {
    let largest = 0;
    for (let at = channel; at < mine.length; at += 3) {
      if (mine[at] - theirs[at] > largest && !skipped?.[at])
        largest = Math.max(largest, prominence(own, other, at, largest));
    }
    return largest;
  });
}
