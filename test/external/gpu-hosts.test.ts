import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import type { Language } from '../../dist/src/compiler/print/gpu.js';
import { TARGETS } from '../../dist/src/gpu/targets.js';
import { exportScene, type SceneInput, type SceneSource } from '../../dist/src/index.js';
import { build, RUNNABLE, run, runHost, sharedFolders, succeeding } from '../gpu/runtimes.ts';
import { diffuse, SAMPLE_SCENES } from '../render/sample-scenes.ts';
import { WINDOW_FRAME, windowOnSky } from '../render/window-on-sky.ts';

const newFolder = sharedFolders();
const FRAME = { width: 5, height: 3, spp: 2 };
const SPOILT_WINDOW = await windowOnSky(1e37);

function exported(language: Language, scene: SceneSource, options = {}) {
  const folder = newFolder();
  beforeAll(async () => {
    await exportScene(scene, { ...FRAME, ...options, to: language, output: folder });
    await build(language, folder);
  }, 600_000);
  return folder;
}

async function expectFailure(language: Language, folder: string, args: string[], variables = {}) {
  const { status, stderr } = await runHost(language, folder, ['-o', 'failed.pfm', ...args], variables);
  expect(existsSync(join(folder, 'failed.pfm'))).toBe(false);
  return { status, error: /^error: (.*)/ms.exec(stderr)?.[1] ?? stderr };
}

describe.each(RUNNABLE)('the host for %s', (language) => {
  const folder = exported(language, SAMPLE_SCENES.spheres);

  function damage(name: string, change: (bytes: Buffer) => Buffer | string) {
    const sound = readFileSync(join(folder, name));
    onTestFinished(() => writeFileSync(join(folder, name), sound));
    writeFileSync(join(folder, name), change(sound));
  }

  test('says plainly when there is no device', async () => {
    const nothing = newFolder();
    const noDrivers = {
      OCL_ICD_VENDORS: nothing,
      __EGL_VENDOR_LIBRARY_FILENAMES: join(nothing, 'none.json'),
      VK_ICD_FILENAMES: join(nothing, 'none.json'),
    };
    const failure = await expectFailure(language, folder, [], noDrivers);
    expect(failure).toEqual({ status: 1, error: expect.stringMatching(/^no .* device was found[^\n]*\n$/) });
  });

  test.each([
    [['--spp', '0'], /^--spp must be a whole number from 1 to \d+, not "0"/],
    [['--seed', '4294967296'], /^--seed must be a whole number from 0 to 4294967295/],
    [['--max-bounces', '-1'], /^--max-bounces must be a whole number/],
    [['--order', 'tiles'], /^--order must be path or wavefront/],
    [['--trace', '1,2'], /^--trace must be X,Y,SAMPLE/],
    [['--trace', '5,0,0'], /^the pixel's x must be a whole number from 0 to 4/],
    [['--colour', 'red'], /^unknown option --colour/],
    [['--spp'], /^expected an option and its value/],
    [['-o', 'image.png'], /end the name with \.pfm/],
    [['-o', 'absent/image.pfm'], /cannot be written in absent/],
  ])('refuses %j', async (args, message) => {
    expect(await expectFailure(language, folder, args)).toEqual({ status: 2, error: expect.stringMatching(message) });
  });

  test('refuses a scene file that is cut short', async () => {
    damage('geometry.bin', (bytes) => bytes.subarray(4));
    const failure = await expectFailure(language, folder, []);
    expect(failure).toEqual({ status: 1, error: expect.stringMatching(/^geometry\.bin has \d+ bytes, not \d+/) });
  });

  test("passes on the compiler's message about a kernel", async () => {
    damage(TARGETS[language].kernelFile, (text) => text.toString().replace('= uniformDisk(', '= misspeltDisk('));
    const failure = await expectFailure(language, folder, []);
    expect(failure).toEqual({ status: 1, error: expect.stringMatching(/not compile.*misspeltDisk/s) });
  });

  test('reports a median of as many runs as --repeat asks for', async () => {
    expect(await succeeding(runHost(language, folder, ['--repeat', '3']))).toMatch(/ ms, the median of 3 /);
  });
});

describe.each(RUNNABLE)('the host for %s, given a sky whose samples overflow their sum,', (language) => {
  const crop = { x: 1, y: 1, width: 4, height: 2 };
  const folder = exported(language, SPOILT_WINDOW, { ...WINDOW_FRAME, crop, spp: 130 });

  test('saves the image, and fails with the count of blocks and the place of the first', async () => {
    const { status, stderr } = await runHost(language, folder, ['-o', 'spoilt.pfm']);
    expect(stderr).toContain('infinite sum: 4. The first is pixel 3,1, samples 0 to 63;');
    expect([status, existsSync(join(folder, 'spoilt.pfm'))]).toEqual([1, true]);
  });
});

describe('on llvmpipe, which cuts long loops short,', () => {
  const hallOfMirrors: SceneInput = {
    camera: { position: [0, 0, 0], target: [0, 0, -1], fov: 40 },
    materials: { white: diffuse(0.999, 1), mirror: { type: 'fuzzy-metal', color: 1, fuzz: 0 } },
    shapes: Array.from({ length: 600 }, (_, i) => ({
      type: 'sphere',
      center: [0, 0, 0],
      radius: 1 + i / 1000,
      material: i === 599 ? 'white' : 'mirror',
    })),
  };
  const folder = exported('glsl', hallOfMirrors, { width: 2, height: 1, spp: 64, maxBounces: 20 });

  test('a megakernel that loops too long fails, and saves no image', async () => {
    const failure = await expectFailure('glsl', folder, ['--order', 'path']);
    expect(failure).toEqual({ status: 1, error: expect.stringMatching(/loops short.*--order wavefront/) });
  });

  test('the default order renders the same scene', async () => {
    expect(await succeeding(runHost('glsl', folder, []))).toContain('wavefront order');
  });
});

describe('for CUDA', () => {
  const folder = exported('cuda', SAMPLE_SCENES.everything, { window: true });

  test.each(['render', 'render-fast', 'window', 'window-fast'])('nvcc builds %s, which starts', async (program) => {
    expect(await succeeding(run(folder, `./${program}`, ['--help']))).toContain('--seed');
  });

  test('the host says plainly when there is no device', async () => {
    const failure = await expectFailure('cuda', folder, [], { CUDA_VISIBLE_DEVICES: '' });
    expect(failure).toEqual({ status: 1, error: expect.stringMatching(/^no CUDA device was found/) });
  });
});
