import 'etalon/vitest';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../temporary-folder.ts';
import { noisyRamp } from './noisy-images.ts';

const SKY = {
  version: 1,
  render: { width: 16, height: 8 },
  sky: { type: 'constant', radiance: [1, 1, 1] },
  shapes: [],
};
const OPTIONS = { cache: false, workers: 1 } as const;

test('a bare array takes its size from the scene, the options or the reference image', async () => {
  await expect(new Float32Array(4 * 16 * 8).fill(1)).toMatchRender(SKY, OPTIONS);
  await expect(new Float32Array(3 * 20 * 10).fill(1)).toMatchRender(SKY, { ...OPTIONS, width: 20, height: 10 });
  await expect([noisyRamp(2).pixels, noisyRamp(3).pixels]).toMatchRender(noisyRamp(1));
});

test('a wrong image fails with its cause and a report, and satisfies .not', async () => {
  const [wrong, report] = [noisyRamp(2, { gain: 2 }), join(temporaryFolder(), 'out.html')];
  await expect(wrong).not.toMatchRender(noisyRamp(1), { report });
  expect(existsSync(report)).toBe(false);
  await expect(expect(wrong).toMatchRender(noisyRamp(1), { report })).rejects.toThrow('cause gain');
  expect(existsSync(report)).toBe(true);
});

test('a right image does not satisfy .not', async () => {
  await expect(expect(noisyRamp(2)).not.toMatchRender(noisyRamp(1))).rejects.toThrow('PASS');
});

test('inconclusive fails both ways', async () => {
  const strict = { tolerance: 1e-4 };
  await expect(expect(noisyRamp(2)).toMatchRender(noisyRamp(1), strict)).rejects.toThrow('INCONCLUSIVE');
  await expect(expect(noisyRamp(2)).not.toMatchRender(noisyRamp(1), strict)).rejects.toThrow('INCONCLUSIVE');
});

test('what is no image is refused, even under .not', async () => {
  await expect(expect(undefined).not.toMatchRender(SKY, OPTIONS)).rejects.toThrow('expected a typed array');
  await expect(expect(new Float32Array(5)).not.toMatchRender(SKY, OPTIONS)).rejects.toThrow('16x8');
});
