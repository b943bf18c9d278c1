import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exportScene, render } from '../../dist/src/index.js';
import { FEATURE_SCENES } from '../render/feature-scenes.ts';
import { temporaryFolder } from '../temporary-folder.ts';

/** What the export writes, and the import refuses: media, its own mesh attributes, and textures in a checkerboard. */
const NOT_IMPORTED = /the medium|mesh attribute|"mesh_attribute"|a texture as "color[01]"/;

/** Of each channel, in each of 4x4 blocks. */
function blockSums({ width, height, pixels }) {
  const sums = new Float64Array(48);
  for (const [at, value] of pixels.entries()) {
    const [x, y] = [Math.floor(at / 3) % width, Math.floor(at / 3 / width)];
    sums[12 * Math.floor((4 * y) / height) + 3 * Math.floor((4 * x) / width) + (at % 3)] += value;
  }
  return sums;
}

test.for(Object.keys(FEATURE_SCENES))(
  '%s is within 1% block by block, or is refused, after its export to Mitsuba is imported',
  async (name) => {
    const [output, options] = [temporaryFolder(), { spp: 32, workers: 1 }];
    await exportScene(FEATURE_SCENES[name], { to: 'mitsuba', output });
    const imported = await render(join(output, 'scene.xml'), options).catch((error) => error);
    if (imported instanceof Error) {
      console.log('Error: REFUSED', name, imported.message.slice(20));
    } // DEBUG
    if (imported instanceof Error) return expect(imported.message).toMatch(NOT_IMPORTED);
    const original = await render(FEATURE_SCENES[name], options);
    const [ours, again] = [blockSums(original), blockSums(imported)];
    const apart = ours.reduce((sum, value, at) => sum + Math.abs(value - again[at]), 0);
    console.log('Error: STAT', (apart / ours.reduce((sum, value) => sum + value)).toFixed(4), name); // DEBUG
    expect(apart / ours.reduce((sum, value) => sum + value)).toBeLessThan(0.01);
  },
);
