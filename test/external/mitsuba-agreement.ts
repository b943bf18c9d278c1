/** Judges Mitsuba's render of a scene with `compare`, at the sample count that the tolerance needs. */

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Comparison, compare, exportScene, type Image, type SceneInput } from '../../dist/src/index.js';
import type { Mitsuba } from './mitsuba-render.ts';

export const TOLERANCE: number = 0.005;

/** The bias that a further render is meant to show. It leaves room for the part of the noise that falls more slowly. */
const AIM: number = 0.75 * TOLERANCE;
const FIRST_SPP: number = 8;
const MOST_SPP: number = 1024;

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

/** `compare` counts a share of each edge as noise, which only more pixels can lessen. */
function enlarged(scene: SceneInput): SceneInput {
  const { width = 0, height = 0 } = scene.render ?? {};
  return { ...scene, render: { ...scene.render, width: 2 * width, height: 2 * height } };
}

/** Renders afresh, with more samples, until the noise is low enough. What the verdict is plays no part in that. */
export async function judgeMitsuba(mitsuba: Mitsuba, ours: SceneInput, theirs: SceneInput = ours): Promise<Agreement> {
  for (let [spp, seed] = [FIRST_SPP, 0]; ; seed++) {
    const candidate = await exportAndRender(mitsuba, enlarged(theirs), spp, seed);
    const comparison = await compare(ours, candidate, {
      tolerance: TOLERANCE,
      referenceSpp: 3 * spp,
      cache: false,
      workers: 1,
    });
    const visible = comparison.statistics?.sensitivity.image ?? 0;
    if (visible <= TOLERANCE || spp === MOST_SPP) return { comparison, spp };
    spp = Math.min(MOST_SPP, Math.ceil(spp * (visible / AIM) ** 2));
  }
}
