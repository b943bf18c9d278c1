import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { exportScene, loadScene, render } from '../../dist/src/index.js';
import { FEATURE_SCENES } from '../render/feature-scenes.ts';
import { temporaryFolder } from '../temporary-folder.ts';

const TOLERANCE = 0.005;

const REFUSED = {
  'absorbing dielectric': 'the medium "homogeneous"',
  'absorbing rough dielectric': 'the medium "homogeneous"',
  'absorbing dielectric from within': 'the medium "homogeneous"',
  'vertex colours': 'no mesh attribute but',
  'mask by vertex alpha': 'no mesh attribute but',
  'emitter masked by a texture': 'a texture as "color0"',
  'checkerboard times an image': 'a texture as "color0"',
};

async function exported(name) {
  const output = temporaryFolder();
  await exportScene(FEATURE_SCENES[name], { to: 'mitsuba', output });
  return join(output, 'scene.xml');
}

/** Of each channel, in each of 4x4 blocks. */
async function blockSums(scene, spp) {
  const { width, height, pixels } = await render(scene, { spp, workers: 1 });
  const sums = new Float64Array(48);
  for (const [at, value] of pixels.entries()) {
    const [x, y] = [Math.floor(at / 3) % width, Math.floor(at / 3 / width)];
    sums[12 * Math.floor((4 * y) / height) + 3 * Math.floor((4 * x) / width) + (at % 3)] += value;
  }
  return sums;
}

async function difference(original, imported, spp) {
  const [a, b] = [await blockSums(original, spp), await blockSums(imported, spp)];
  return a.reduce((sum, value, at) => sum + Math.abs(value - b[at]), 0) / a.reduce((sum, value) => sum + value);
}

describe('exported to Mitsuba and imported again,', () => {
  test.for(Object.keys(FEATURE_SCENES).filter((name) => !(name in REFUSED)))(
    '%s is within 0.5%, block by block',
    async (name) => {
      const pair = [FEATURE_SCENES[name], await exported(name)] as const;
      // With one seed, most pairs take the very same paths. The others need more samples.
      if ((await difference(...pair, 16)) > TOLERANCE) expect(await difference(...pair, 512)).toBeLessThan(TOLERANCE);
    },
  );

  test.for(Object.entries(REFUSED))('%s is refused', async ([name, message]) => {
    await expect(loadScene(await exported(name))).rejects.toThrow(message);
  });
});
