/** The usual error metrics of a comparison. They are shown beside the verdict, and take no part in it. */

import type { Comparison } from '../compare/comparison.ts';
import type { Flip } from '../metrics/flip.ts';
import { type ErrorMetrics, errorMetrics } from '../metrics/metrics.ts';

export interface Metrics extends ErrorMetrics {
  readonly flip?: Flip;
}

/** FLIP takes longer than the verdict, so it is computed on request, and only for finite pixels. */
export async function measure({ reference, candidate }: Comparison, withFlip: boolean): Promise<Metrics> {
  const metrics = errorMetrics(reference, candidate);
  if (!withFlip || !Number.isFinite(metrics.mse)) return metrics;
  const { flip } = await import('../metrics/flip.ts');
  return { ...metrics, flip: await flip(reference, candidate) };
}
