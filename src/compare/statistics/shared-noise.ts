/** Pixels that share their random numbers. Each is right on average, but their errors do not cancel. */

import { scatteredPixels } from '../images.ts';
import type { Pair } from './pair.ts';

const PERIODS: readonly number[] = [4, 8, 16, 32, 64, 128, 256];

/** How much more often two noises must agree in sign than those of pixels a little farther apart. */
const AGREEMENT: number = 0.16;
const STANDARD_ERRORS: number = 6;

/** Over a pixel's value. Half floats are no rougher than this. */
const LEAST_ROUGHNESS: number = 0.005;

/**
 * How often the roughness along `step` has the same sign at two pixels `lag` apart. Roughness is the second
 * difference of the candidate, and counts only where the reference is far smoother.
 */
function agreement(
  { reference, candidate }: Pair,
  step: readonly number[],
  [lagX, lagY]: readonly number[],
): { share: number; count: number } {
  const { width, height } = candidate;
  const stride = 3 * (step[1] * width + step[0]);
  const roughness = (pixel: number): number => {
    const of = (pixels: Float32Array): number =>
      2 * pixels[3 * pixel + 1] - pixels[3 * pixel + 1 - stride] - pixels[3 * pixel + 1 + stride];
    const [tested, known] = [of(candidate.pixels), of(reference.pixels)];
    const at = 3 * pixel + 1;
    const value = candidate.pixels[at];
    // Rounding turns a smooth gradient into bands, whose edges would pass for streaks.
    const banded = value === candidate.pixels[at - stride] || value === candidate.pixels[at + stride];
    const rounding = Math.max(LEAST_ROUGHNESS * Math.abs(value), 5 * (candidate.halfStep?.[at] ?? 0));
    // So would what a wide filter spills from a straight edge nearby.
    const edge = Math.max(
      ...[-3, -2, 2, 3].map((far) => Math.abs(reference.pixels[at + far * stride] - reference.pixels[at]) || 0),
    );
    return !banded && Math.abs(tested) > Math.max(2 * Math.abs(known), rounding, edge / 2) ? Math.sign(tested) : 0;
  };
  let [same, count] = [0, 0];
  for (const pixel of scatteredPixels(candidate, 20_000)) {
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    if (Math.min(x, x + lagX) < 1 || y < 1 || x + lagX > width - 2 || y + lagY > height - 2) continue;
    const [here, there] = [roughness(pixel), roughness(pixel + lagY * width + lagX)];
    if (here * there === 0) continue;
    same += Number(here === there);
    count++;
  }
  return { share: same / count, count };
}

function repeats(pair: Pair, step: readonly number[], [lagX, lagY]: readonly number[]): boolean {
  const along = agreement(pair, step, [lagX, lagY]);
  const aside = agreement(pair, step, [lagX + 3 * step[0], lagY + 3 * step[1]]);
  const standardError = 0.5 * Math.sqrt(1 / along.count + 1 / aside.count);
  return along.share - aside.share > Math.max(AGREEMENT, STANDARD_ERRORS * standardError);
}

export interface SharedNoise {
  readonly what: string;
  /** How many pixels have the same numbers. */
  readonly sharing: number;
}

const ACROSS: readonly number[] = [1, 0];
const DOWN: readonly number[] = [0, 1];

export function findStreaks(pair: Pair): SharedNoise | undefined {
  const { width, height } = pair.candidate;
  if (repeats(pair, DOWN, [5, 0])) return { what: 'The pixels of a row have the same noise', sharing: width };
  if (repeats(pair, ACROSS, [0, 5])) return { what: 'The pixels of a column have the same noise', sharing: height };
  return repeats(pair, ACROSS, [-5, 5])
    ? { what: 'Pixels along a diagonal have the same noise', sharing: Math.min(width, height) }
    : undefined;
}

/** Samplers that tile a mask do this on purpose, so it is no fault by itself. */
export function findTiles(pair: Pair): SharedNoise | undefined {
  const { width, height } = pair.candidate;
  const period = PERIODS.find((each) => repeats(pair, ACROSS, [each, 0]) || repeats(pair, DOWN, [0, each]));
  if (period === undefined) return undefined;
  return {
    what: `The noise repeats every ${period} pixels`,
    sharing: Math.max(width / period, (width * height) / period ** 2),
  };
}
