import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { encodePfm } from '../../dist/src/image/pfm.js';
import { exportScene, type RenderOptions, render, type SceneInput } from '../../dist/src/index.js';
import { ORDERS, SAMPLERS } from '../../dist/src/render/options.js';
import { imageDifference, isWithinTolerance } from '../gpu/image-difference.ts';
import { build, RUNNABLE, runHost, sharedFolders, succeeding } from '../gpu/runtimes.ts';
import { EVERY_FEATURE, FEATURE_GROUPS } from '../render/every-feature.ts';
import { SAMPLE_SCENES } from '../render/sample-scenes.ts';

const newFolder = sharedFolders();

/** No count of pixels or paths here is a multiple of a workgroup. */
const FRAME = { width: 61, height: 37, spp: 5, seed: 7 };

/** A wavefront of this size is cut into batches both by pixel and by sample. */
const LARGE_FRAME = { width: 131, height: 67, spp: 70, maxBounces: 0 };

describe.each(RUNNABLE)('%s', (language) => {
  const agrees = language === 'opencl' ? "gives the CPU's bits" : "is within the tolerance of the CPU's image";

  /** The result renders with some options changed on the command line, and compares. */
  function exported(scene: SceneInput, settings: RenderOptions) {
    const folder = newFolder();
    beforeAll(async () => {
      await exportScene(scene, { ...settings, to: language, output: folder });
      await build(language, folder);
    });
    return async (args: string[], changes: RenderOptions = {}) => {
      const expected = await render(scene, { ...settings, ...changes, workers: 1 });
      const summary = await succeeding(runHost(language, folder, args));
      const difference = imageDifference(encodePfm(expected), readFileSync(join(folder, 'image.pfm')));
      if (language !== 'opencl') return expect(difference).toSatisfy(isWithinTolerance);
      expect(difference.differing).toBe(0);
      expect(summary).toContain(` ${expected.rays} rays`);
    };
  }

  const pairs = Object.entries(SAMPLE_SCENES).map(([name, scene], at) => ({ name, scene, sampler: SAMPLERS[at] }));
  describe.each(pairs)('on $name with $sampler', ({ name, scene, sampler }) => {
    const compare = exported(scene, { ...FRAME, sampler });
    test.each(ORDERS)(`${agrees} in %s order`, (order) => compare(['--order', order]));
    if (name !== 'spheres') return;

    test.each(ORDERS)(`${agrees} over three blocks of samples, with another seed, in %s order`, (order) =>
      compare(['--order', order, '--spp', '129', '--seed', '4294967295', '--max-bounces', '2'], {
        spp: 129,
        seed: 2 ** 32 - 1,
        maxBounces: 2,
      }),
    );
  });

  const featured = language === 'opencl' ? { 'every feature': EVERY_FEATURE } : FEATURE_GROUPS;
  describe.each(Object.entries(featured))('on a scene with %s', (_, scene) => {
    const compare = exported(scene, { ...FRAME, spp: 16 });
    test.each(language === 'opencl' ? ORDERS : ['path'])(`${agrees} in %s order`, (order) =>
      compare(['--order', order]),
    );
  });

  describe('when no ray outlives the first bounce', () => {
    const compare = exported(SAMPLE_SCENES.spheres, LARGE_FRAME);
    test(`${agrees} over several batches`, () => compare(['--order', 'wavefront']));
  });

  describe('on a crop', () => {
    const compare = exported(SAMPLE_SCENES.spheres, { ...FRAME, crop: { x: 9, y: 4, width: 43, height: 31 } });
    test(agrees, () => compare([]));
  });
});

test('the tolerance admits neither other noise nor an image that is 0.2% too bright', async () => {
  const image = await render(SAMPLE_SCENES.everything, FRAME);
  const reseeded = await render(SAMPLE_SCENES.everything, { ...FRAME, seed: 8 });
  const brighter = { ...image, pixels: image.pixels.map((value) => 1.002 * value) };
  const verdicts = [image, reseeded, brighter].map((each) =>
    isWithinTolerance(imageDifference(encodePfm(image), encodePfm(each))),
  );
  expect(verdicts).toEqual([true, false, false]);
});
