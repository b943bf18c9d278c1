import type { Image } from '../image/image.ts';
import { checkPair } from './pair.ts';

/** Keeps black pixels from ruling the relative MSE. */
const EPSILON: number = 0.01;

/** Means over all pixels and channels, in linear RGB. A NaN in either image makes each NaN. */
export interface ErrorMetrics {
  readonly mse: number;
  /** The mean of (candidate - reference)² / (reference² + 0.01). */
  readonly relativeMse: number;
  /** In decibels, for a peak of 1, with nothing clipped. Infinite for equal images. */
  readonly psnr: number;
}

export function errorMetrics(reference: Image, candidate: Image): ErrorMetrics {
  checkPair(reference, candidate);
  const expected = reference.pixels;
  const found = candidate.pixels;
  let squares = 0;
  let relativeSquares = 0;
  for (let i = 0; i < expected.length; i++) {
    const error = found[i] - expected[i];
    squares += error * error;
    relativeSquares += (error * error) / (expected[i] * expected[i] + EPSILON);
  }
  const mse = squares / expected.length;
  return { mse, relativeMse: relativeSquares / expected.length, psnr: 10 * Math.log10(1 / mse) };
}
