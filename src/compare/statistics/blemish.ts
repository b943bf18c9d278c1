/**
 * Small or thin areas that are grossly wrong. A self-normalised sum over n pixels cannot pass the root of n, so
 * regions miss them. Here they are measured against the noise around them.
 */

import type { Finding } from '../comparison.ts';
import { brightness, type Losses, type Pair } from './pair.ts';
import type { Noise } from './region-test.ts';

const TILE: number = 16;
const LEAST_PIXELS: number = 9;

/** An odd pixel is this many times as far off as three quarters of its tile. */
const TIMES_USUAL: number = 5;

/** It also lies outside the reference's values next to it, by this share of their size and of any edge nearby. */
const MARGIN: number = 0.1;
const EDGE_REACH: number = 3;

/** A blemish holds this many times the light of the largest firefly, so that no shortage of those explains it. */
const TIMES_LUMP: number = 18;

function rangeNear(
  { reference: { width, height, pixels } }: Pair,
  x: number,
  y: number,
  reach: number,
): [number, number] {
  let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (let row = Math.max(0, y - reach); row <= Math.min(height - 1, y + reach); row++) {
    for (let column = Math.max(0, x - reach); column <= Math.min(width - 1, x + reach); column++) {
      low = Math.min(low, brightness(pixels, row * width + column));
      high = Math.max(high, brightness(pixels, row * width + column));
    }
  }
  return [low, high];
}

/** For each pixel, how far it is past all that could explain it: positive if too bright, and mostly 0. */
function oddness(pair: Pair, { skipped, deficit, excess }: Losses, least: number, tolerance: number): Float32Array {
  const { width, height, pixels: tested } = pair.candidate;
  const known = pair.reference.pixels;
  const odd = new Float32Array(width * height);
  const sample = new Float32Array(32);
  for (let top = 0; top < height; top += TILE) {
    for (let left = 0; left < width; left += TILE) {
      const [across, down] = [Math.min(TILE, width - left), Math.min(TILE, height - top)];
      for (let i = 0; i < sample.length; i++) {
        const pixel = (top + ((i >> 1) % down)) * width + left + ((7 * i + (i >> 4)) % across);
        sample[i] = Math.abs(brightness(tested, pixel) - brightness(known, pixel));
      }
      const usual = Math.max(least, TIMES_USUAL * sample.sort()[(3 * sample.length) / 4]);
      for (let y = top; y < top + down; y++) {
        for (let x = left, pixel = y * width + left; x < left + across; x++, pixel++) {
          const value = brightness(tested, pixel);
          if (Math.abs(value - brightness(known, pixel)) <= usual) continue;
          if (skipped && (skipped[3 * pixel] || skipped[3 * pixel + 1] || skipped[3 * pixel + 2])) continue;
          const [low, high] = rangeNear(pair, x, y, 1);
          if (value >= low - usual && value <= high + usual) continue;
          const [lowest, highest] = rangeNear(pair, x, y, EDGE_REACH);
          const [nearest, lost] = value < low ? [low, deficit] : [high, excess];
          const allowed =
            (MARGIN + tolerance) * Math.abs(nearest) +
            MARGIN * (highest - lowest) +
            (lost ? brightness(lost, pixel) : 0);
          if (Math.abs(value - nearest) > allowed) odd[pixel] = value - nearest;
        }
      }
    }
  }
  return odd;
}

/** The odd pixels of one sign that touch `start`, each with its oddness. They are cleared. */
function takeGroup(odd: Float32Array, width: number, start: number): Map<number, number> {
  const sign = Math.sign(odd[start]);
  const group = new Map([[start, odd[start]]]);
  odd[start] = 0;
  for (const pixel of group.keys()) {
    for (const dx of [-1, 0, 1].filter((step) => (pixel % width) + step >= 0 && (pixel % width) + step < width)) {
      for (const next of [pixel + dx - width, pixel + dx, pixel + dx + width]) {
        if (Math.sign(odd[next]) !== sign) continue;
        group.set(next, odd[next]);
        odd[next] = 0;
      }
    }
  }
  return group;
}

function findingOf({ reference, candidate }: Pair, pixels: readonly number[], least: number, z: number): Finding {
  const sum = (of: (pixel: number) => number): number => pixels.reduce((total, pixel) => total + of(pixel), 0);
  const span = (of: (pixel: number) => number): number[] =>
    [Math.min, Math.max].map((pick) => pixels.map(of).reduce((a, b) => pick(a, b)));
  const differences = [0, 1, 2].map((channel) =>
    sum((pixel) => candidate.pixels[3 * pixel + channel] - reference.pixels[3 * pixel + channel]),
  );
  const channel = differences.findIndex((own) => differences.every((other) => Math.abs(own) >= Math.abs(other)));
  const basis = Math.max(
    sum((pixel) => Math.abs(reference.pixels[3 * pixel + channel])),
    (least * pixels.length) / 3,
    Number.MIN_VALUE,
  );
  const [[left, right], [top, bottom]] = [
    span((pixel) => pixel % candidate.width),
    span((pixel) => Math.floor(pixel / candidate.width)),
  ];
  return {
    x: left,
    y: top,
    width: right - left + 1,
    height: bottom - top + 1,
    channel,
    bias: differences[channel] / basis,
    z: Math.sign(differences[channel]) * z,
  };
}

/** The blemish with the most light in it. Differences in brightness below `least` never count. */
export function findBlemish(
  pair: Pair,
  losses: Losses,
  noise: Noise,
  least: number,
  tolerance: number,
): Finding | undefined {
  const odd = oddness(pair, losses, least, tolerance);
  const lump =
    noise.factor * Math.max(...[noise.candidateLumps, noise.referenceLumps].map(([r, g, b]) => r + g + b), least);
  let [most, pixels]: [number, number[]] = [TIMES_LUMP * lump, []];
  for (let start = 0; start < odd.length; start++) {
    if (odd[start] === 0) continue;
    const group = takeGroup(odd, pair.candidate.width, start);
    const light = Math.abs([...group.values()].reduce((a, b) => a + b));
    if (group.size >= LEAST_PIXELS && light > most) [most, pixels] = [light, [...group.keys()]];
  }
  // The z that Poisson lumps would give, for want of a variance.
  return pixels.length > 0 ? findingOf(pair, pixels, least, Math.min(99, Math.sqrt((2 * most) / lump))) : undefined;
}
