/** Judges Mitsuba's render of a scene with `compare`, at the sample count that the tolerance needs. */

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Comparison, compare, exportScene, type Image, type SceneInput } from '../../dist/src/index.js';
import type { Mitsuba } from './mitsuba-render.ts';

export const TOLERANCE: number = 0.005;

/** The bias that the final render should be able to show, with room for the error of the pilot's estimate. */
const SENSITIVITY: number = 0.85 * TOLERANCE;
const PILOT_SPP: number = 16;
const LEAST_SPP: number = 64;

export interface Agreement {
  readonly comparison: Comparison;
  readonly spp: number;
}

export async function exportAndRender(mitsuba: Mitsuba, scene: SceneInput, spp: number, seed: number): Promise<Image> {
  const folder = mkdtempSync(join(tmpdir(), 'etalon-'));
  try {
    await exportScene(scene, { to: 'mitsuba', output: folder });
    return await mitsuba.render({ folder, spp, seed });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** A pilot measures only the noise. The verdict rests on one later render, with other random numbers. */
export async function judgeMitsuba(mitsuba: Mitsuba, ours: SceneInput, theirs: SceneInput = ours): Promise<Agreement> {
  async function judge(spp: number, seed: number): Promise<Comparison> {
    const candidate = await exportAndRender(mitsuba, theirs, spp, seed);
    return compare(ours, candidate, { tolerance: TOLERANCE, referenceSpp: 2 * spp, cache: false, workers: 1 });
  }
  const { statistics, summary } = await judge(PILOT_SPP, 1);
  if (!statistics) throw new Error(summary.join(' '));
  const spp = Math.max(LEAST_SPP, Math.ceil(PILOT_SPP * (statistics.sensitivity.image / SENSITIVITY) ** 2));
  return { comparison: await judge(spp, 0), spp };
}
