/**
 * The exposures of HDR-FLIP, after Andersson, Nilsson, Shirley and Akenine-Möller, "Visualizing Errors in Rendered
 * High Dynamic Range Images" (2021).
 */

import type { Image } from '../image/image.ts';
import { luminanceOf } from '../image/luminance.ts';
import { ACES_A, ACES_B, ACES_C, ACES_D, ACES_E } from '../kernel/flip/color.ts';

/** The first exposure shows the brightest pixel at this level, and the last shows the median pixel at it. */
const SHOWN_AT: number = 0.85;

/** A luminance below this counts as this, as in NVIDIA's program, so that a black median has an exposure. */
const DARKEST: number = 2 ** -23;

function inverseAces(shown: number): number {
  const a = ACES_A - shown * ACES_C;
  const b = ACES_B - shown * ACES_D;
  return (Math.sqrt(b * b + 4 * a * shown * ACES_E) - b) / (2 * a);
}

/** The bits of each pixel's luminance, which sort as the luminances do. What is not finite counts as black. */
function luminanceBits({ pixels }: Image): Uint32Array {
  const values = new Float32Array(pixels.length / 3);
  for (let i = 0; i < values.length; i++) {
    const luminance = luminanceOf(pixels[3 * i], pixels[3 * i + 1], pixels[3 * i + 2]);
    values[i] = luminance > DARKEST && luminance < Number.POSITIVE_INFINITY ? luminance : DARKEST;
  }
  return new Uint32Array(values.buffer);
}

/** The float that would stand at `rank` after sorting. It is found by counting, eight bits at a time. */
function floatAtRank(bits: Uint32Array, rank: number): number {
  let pool = bits;
  let below = rank;
  for (let shift = 24; shift >= 0; shift -= 8) {
    const counts = new Uint32Array(256);
    for (let i = 0; i < pool.length; i++) counts[(pool[i] >>> shift) & 255]++;
    let digit = 0;
    while (below >= counts[digit]) below -= counts[digit++];
    const kept = new Uint32Array(counts[digit]);
    for (let i = 0, next = 0; next < kept.length; i++)
      if (((pool[i] >>> shift) & 255) === digit) kept[next++] = pool[i];
    pool = kept;
  }
  return new Float32Array(pool.buffer)[0];
}

function luminanceSpan(image: Image): { median: number; brightest: number } {
  const bits = luminanceBits(image);
  return { median: floatAtRank(bits, bits.length >>> 1), brightest: floatAtRank(bits, bits.length - 1) };
}

/** Factors about a stop apart. A black reference has no range of its own, so the candidate's is taken. */
export function exposureGains(reference: Image, candidate: Image): number[] {
  const own = luminanceSpan(reference);
  const { median, brightest } = own.brightest > DARKEST ? own : luminanceSpan(candidate);
  const stops = Math.log2(brightest / median);
  const count = Math.max(2, Math.ceil(stops));
  return Array.from(
    { length: count },
    (_, i) => (inverseAces(SHOWN_AT) / brightest) * 2 ** ((stops * i) / (count - 1)),
  );
}
