/** Compares, bit by bit, two images that were made from the same random numbers. */

import type { Image } from '../image/image.ts';
import { ulpsBetween } from '../trace/numerals.ts';
import type { Exactness } from './comparison.ts';

/**
 * The most that rounding moves a pixel, as a share of its brightest channel. Between the `f64` and `wasm` engines
 * nearly all pixels lie within 1e-4, and glass takes a few up to this. One path in N that goes another way moves
 * its pixel by about 1/N.
 */
const ROUNDING_BOUND: number = 1e-3;

/** A pixel darker than this share of the image's mean is judged as if it were that bright. */
const DARKEST: number = 1e-3;

const BIN_EDGES: readonly number[] = [0, 1, 2, 4, 16, 256, 4096, 65536, 2 ** 20, Number.POSITIVE_INFINITY];

function meanMagnitude(values: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) if (Number.isFinite(values[at])) sum += Math.abs(values[at]);
  return sum / values.length;
}

/** Of the worst channel of the pixel that starts at `at`. The two zeros are one step apart, since their bits differ. */
function pixelUlps(a: Float32Array, b: Float32Array, at: number): number {
  let ulps = 0;
  for (let i = at; i < at + 3; i++) if (!Object.is(a[i], b[i])) ulps = Math.max(ulps, 1, ulpsBetween(a[i], b[i]));
  return ulps;
}

function isRounding(a: Float32Array, b: Float32Array, at: number, darkest: number): boolean {
  let brightest = darkest;
  let difference = 0;
  for (let i = at; i < at + 3; i++) {
    brightest = Math.max(brightest, Math.abs(a[i]));
    difference = Math.max(difference, Math.abs(a[i] - b[i]));
  }
  return Number.isFinite(difference) && difference <= ROUNDING_BOUND * brightest;
}

/**
 * The images have one size. The worst pixel is the farthest of those that diverged, if any did. The histogram ends
 * with the last bin that holds a pixel, and that bin's `ulps` is the greatest distance of all.
 */
export function measureExactness(reference: Image, candidate: Image): Exactness {
  const [a, b] = [reference.pixels, candidate.pixels];
  const darkest = DARKEST * meanMagnitude(a);
  const counts = BIN_EDGES.map(() => 0);
  const rounding = { pixels: 0, ulps: 0, farthest: 0 };
  const diverged = { ...rounding };
  const pixels = reference.width * reference.height;
  for (let pixel = 0; pixel < pixels; pixel++) {
    const ulps = pixelUlps(a, b, 3 * pixel);
    let bin = 0;
    while (ulps > BIN_EDGES[bin]) bin++;
    counts[bin]++;
    if (ulps === 0) continue;
    const kind = isRounding(a, b, 3 * pixel, darkest) ? rounding : diverged;
    kind.pixels++;
    if (ulps <= kind.ulps) continue;
    kind.ulps = ulps;
    kind.farthest = pixel;
  }
  const greatest = Math.max(rounding.ulps, diverged.ulps);
  const { ulps, farthest } = diverged.pixels > 0 ? diverged : rounding;
  return {
    pixels,
    differing: pixels - counts[0],
    rounding: rounding.pixels,
    diverged: diverged.pixels,
    histogram: counts
      .slice(0, counts.findLastIndex((count) => count > 0) + 1)
      .map((count, bin) => ({ ulps: Math.min(BIN_EDGES[bin], greatest), pixels: count })),
    ...(ulps > 0 && { worst: { x: farthest % reference.width, y: Math.floor(farthest / reference.width), ulps } }),
  };
}
