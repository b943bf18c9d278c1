/** The share of light that a material scatters. */

import type { Outcome } from '../../check.ts';
import { errorOutcome, type Found } from '../outcomes.ts';
import { compression, type Drawn, type View } from './densities.ts';

export interface Albedo {
  /** Of the brightest channel. */
  readonly mean: number;
  /** What noise may add or take. */
  readonly margin: number;
  readonly least: number;
  readonly most: number;
}

/** Noise passes this many standard errors once in 5e8 times, which adds next to nothing to the false alarms. */
const ERRORS: number = 6;
const ROUNDING: number = 1e-5;

export function albedoOf({ model, wo }: View, { wi, weight }: Drawn): Albedo {
  const count = wi.z.length;
  const through = compression(model, wo, { ...wo, z: -wo.z });
  const channels = [weight.x, weight.y, weight.z].map((weights) => {
    let sum = 0;
    let squares = 0;
    for (let index = 0; index < count; index++) {
      const power = wi.z[index] * wo.z < 0 ? weights[index] * through : weights[index];
      sum += power;
      squares += power * power;
    }
    return { mean: sum / count, margin: (ERRORS * Math.sqrt(Math.max(0, squares - (sum * sum) / count))) / count };
  });
  const brightest = channels.reduce((a, b) => (a.mean >= b.mean ? a : b));
  return { ...brightest, least: model.lossless ? 1 : 0, most: 1 + (model.gain ?? 0) };
}

export function energyOutcome(all: readonly Found<Albedo>[]): Outcome {
  const excesses = all.map(({ where, found: { mean, margin, least, most } }) => ({
    where,
    found: Math.max(0, mean - margin - most, least - mean - margin),
  }));
  const outcome = errorOutcome(excesses, 'gain or loss', ROUNDING);
  const smallestVisible = ROUNDING + Math.min(...all.map(({ found: a }) => a.margin + (a.most - a.mean) / a.mean));
  const highest = Math.max(...all.map(({ found }) => (found.mean - found.margin > 1 + ROUNDING ? found.mean : 0)));
  const allowed = `the specification's own model gains energy: its albedo reaches ${highest.toFixed(2)} here`;
  return { ...outcome, smallestVisible, ...(outcome.passed && highest > 0 && { detail: allowed }) };
}
