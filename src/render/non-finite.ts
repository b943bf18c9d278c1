/** Finds the samples that have made a pixel NaN or infinite. */

import { SUM_BLOCK } from '../kernel/integrator/batch.ts';
import { PATH } from '../kernel/integrator/state.ts';
import type { Arena } from '../lang/index.ts';
import { WORK } from './station.ts';

/** The pixel is counted from the top left of the whole image. */
export interface SampleIndex {
  readonly x: number;
  readonly y: number;
  readonly sample: number;
}

/** Samples that are NaN or infinite. Where finite ones overflow the sum of their block, the brightest of it counts. */
export interface NonFinite {
  readonly count: number;
  /** The first few, by row, then column, then sample. */
  readonly samples: readonly SampleIndex[];
}

export const ALL_FINITE: NonFinite = { count: 0, samples: [] };

const MOST_LISTED: number = 8;

export function mergeNonFinite(parts: readonly NonFinite[]): NonFinite {
  const samples = parts.flatMap((part) => part.samples).sort((a, b) => a.y - b.y || a.x - b.x || a.sample - b.sample);
  return { count: parts.reduce((sum, { count }) => sum + count, 0), samples: samples.slice(0, MOST_LISTED) };
}

/** NaN, if any channel is. */
function magnitudeOf({ f32 }: Arena, path: number): number {
  const at = WORK.paths + path * PATH.words + PATH.at.radiance;
  return Math.max(Math.abs(f32[at]), Math.abs(f32[at + 1]), Math.abs(f32[at + 2]));
}

/** Which of a pixel's `samples` ended paths, from `firstPath` on, spoilt the sum of its `block`. */
export function offendersOfBlock(work: Arena, firstPath: number, samples: number, block: number): number[] {
  const begin = block * SUM_BLOCK;
  const length = Math.min(SUM_BLOCK, samples - begin);
  const magnitudes = Array.from({ length }, (_, i) => magnitudeOf(work, firstPath + begin + i));
  const offenders = magnitudes.flatMap((magnitude, i) => (Number.isFinite(magnitude) ? [] : [begin + i]));
  return offenders.length > 0 ? offenders : [begin + magnitudes.indexOf(Math.max(...magnitudes))];
}
