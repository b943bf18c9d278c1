/** Judges Mitsuba's render of a scene with `compare`, at the sample count that the tolerance needs. */

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  type Comparison,
  compare,
  exportScene,
  type Image,
  prepareScene,
  render,
  type SceneInput,
} from '../../dist/src/index.js';
import type { Mitsuba } from './mitsuba-render.ts';

export const TOLERANCE: number = 0.005;

/** The bias that further samples are meant to show. It leaves room for the part of the noise that falls more slowly. */
const AIM: number = 0.9 * TOLERANCE;
const FIRST_SPP: number = 16;
const MOST_SPP: number = 2048;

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

/** `share` is the weight of `more`. */
function mixed(image: Image | undefined, more: Image, share: number): Image {
  if (!image) return more;
  return { ...more, pixels: image.pixels.map((value, at) => value + share * (more.pixels[at] - value)) };
}

export async function judgeMitsuba(mitsuba: Mitsuba, ours: SceneInput, theirs: SceneInput = ours): Promise<Agreement> {
  const prepared = await prepareScene(enlarged(ours));
  return judge((spp, seed) => [
    render(prepared, { spp, seed, workers: 1 }),
    exportAndRender(mitsuba, enlarged(theirs), spp, seed),
  ]);
}

/** Both renderers add samples until `compare` could see a bias of the tolerance, or does see one. */
export async function judge(
  renderBoth: (spp: number, seed: number) => Promise<Image>[],
  mostSpp: number = MOST_SPP,
): Promise<Agreement> {
  let images: Image[] = [];
  for (let [done, spp, seed] = [0, FIRST_SPP, 0]; ; seed++) {
    const more = await Promise.all(renderBoth(spp - done, seed));
    images = more.map((image, index) => mixed(images[index], image, 1 - done / spp));
    const comparison = await compare(images[0], images[1], { tolerance: TOLERANCE });
    const visible = comparison.statistics?.sensitivity.image ?? 0;
    if (comparison.verdict === 'fail' || visible <= TOLERANCE || spp === mostSpp) return { comparison, spp };
    [done, spp] = [spp, Math.min(mostSpp, Math.ceil(spp * (visible / AIM) ** 2))];
  }
}
