/** The weights of FLIP's filters, with the constants of Andersson et al. (2020). */

import type { Bands } from '../kernel/flip/filter.ts';

/** The width of the edges that the eye finds best, in degrees. */
const FEATURE_WIDTH: number = 0.082;

/** A weight below this changes no sum, and its products could be denormal, which is slow. */
const NEGLIGIBLE: number = 1e-10;

/** Weights at distances 0, 1, 2… from the centre of a filter. */
type Side = readonly number[];

function total(side: Side): number {
  return 2 * side.reduce((sum, weight) => sum + weight) - side[0];
}

function divided(side: Side, divisor: number): Side {
  return side.map((weight) => weight / divisor);
}

function gaussian(deviation: number, radius: number): Side {
  return Array.from({ length: radius + 1 }, (_, x) => Math.exp(-(x * x) / (2 * deviation * deviation)));
}

/** Each sensitivity is made of terms a √(π / b) exp(-π² r² / b), for r in degrees. */
function colorSides(pixelsPerDegree: number): Record<'luminance' | 'redGreen' | 'blueWide' | 'blueNarrow', Side> {
  const deviation = (b: number): number => (Math.sqrt(b / 2) / Math.PI) * pixelsPerDegree;
  const radius = Math.ceil(3 * deviation(0.04));
  // A term is the product of two of these, one along each axis.
  const factor = (a: number, b: number): Side =>
    gaussian(deviation(b), radius).map((weight) => weight * Math.sqrt(a * Math.sqrt(Math.PI / b)));
  const [luminance, redGreen, wide, narrow] = [
    factor(1, 0.0047),
    factor(1, 0.0053),
    factor(34.1, 0.04),
    factor(13.5, 0.025),
  ];
  const blue = Math.hypot(total(wide), total(narrow));
  return {
    luminance: divided(luminance, total(luminance)),
    redGreen: divided(redGreen, total(redGreen)),
    blueWide: divided(wide, blue),
    blueNarrow: divided(narrow, blue),
  };
}

/** A derivative's positive weights sum to 1, and its negative ones to -1. */
function featureSides(pixelsPerDegree: number): Record<'level' | 'slope' | 'bend', Side> {
  const deviation = (FEATURE_WIDTH / 2) * pixelsPerDegree;
  const level = gaussian(deviation, Math.ceil(3 * deviation));
  const slope = level.map((weight, x) => x * weight);
  const bend = level.map((weight, x) => ((x / deviation) ** 2 - 1) * weight);
  const positive = total(bend.map((weight) => Math.max(weight, 0)));
  const negative = positive - total(bend);
  return {
    level: divided(level, total(level)),
    slope: divided(slope, total(slope) / 2),
    bend: bend.map((weight) => weight / (weight > 0 ? positive : negative)),
  };
}

/** One tap for each distance from the centre. The kernels count the centre twice, so its weights are halved. */
export function flipTaps(pixelsPerDegree: number): Bands[] {
  const sides: Record<keyof Bands, Side> = { ...colorSides(pixelsPerDegree), ...featureSides(pixelsPerDegree) };
  return sides.luminance.map((_, distance) => {
    const tap = {} as Record<keyof Bands, number>;
    for (const band of Object.keys(sides) as (keyof Bands)[]) {
      const weight = (sides[band][distance] ?? 0) / (distance === 0 ? 2 : 1);
      tap[band] = Math.abs(weight) < NEGLIGIBLE ? 0 : weight;
    }
    return tap;
  });
}
