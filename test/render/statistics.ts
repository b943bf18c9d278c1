/** Means with their standard errors. Pixels have random numbers of their own, so they are independent. */

import { expect } from 'vitest';

export interface Estimate {
  readonly mean: number;
  readonly error: number;
}

/** A right answer lies farther out than this many standard errors once in 150,000 tests. */
const ERRORS: number = 4.5;

export function channelOf({ pixels }: { pixels: Float32Array }, channel: number): number[] {
  return Array.from({ length: pixels.length / 3 }, (_, pixel) => pixels[3 * pixel + channel]);
}

/** The values are independent, and share one expectation. */
export function estimate(values: readonly number[]): Estimate {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return { mean, error: Math.sqrt(squares / (values.length - 1) / values.length) };
}

/** Of two renders with different seeds: the mean of their difference, which is 0 if they show the same thing. */
export function difference(a: readonly number[], b: readonly number[]): Estimate {
  return estimate(a.map((value, pixel) => value - b[pixel]));
}

/** Also fails if the estimate is too noisy to show a bias of `resolution`. Ray offsets may add 1e-5. */
export function expectMean({ mean, error }: Estimate, expected: number, resolution: number): void {
  const tolerance = ERRORS * error + 1e-5 * Math.abs(expected);
  expect(Math.abs(mean - expected), `${mean} ± ${error} against ${expected}`).toBeLessThanOrEqual(tolerance);
  expect(tolerance, 'the tolerance').toBeLessThanOrEqual(resolution);
}

/** Every cell expects the same count. The bound comes from Wilson and Hilferty's cube root, which is near normal. */
export function expectUniform(counts: readonly number[]): void {
  const expected = counts.reduce((sum, count) => sum + count, 0) / counts.length;
  const chiSquare = counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
  const variance = 2 / (9 * (counts.length - 1));
  const z = (Math.cbrt(chiSquare / (counts.length - 1)) - 1 + variance) / Math.sqrt(variance);
  expect(Math.abs(z), `chi-square is ${chiSquare} over ${counts.length} cells`).toBeLessThan(ERRORS);
}
