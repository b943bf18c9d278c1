import { expect, test } from 'vitest';
import { render, tracePath } from '../../dist/src/index.js';
import { channelOf } from './statistics.ts';
import { WINDOW_FRAME, windowOnSky } from './window-on-sky.ts';

const FRAME = { ...WINDOW_FRAME, spp: 5000 };
const GAP = 0.004;

test.each([Number.NaN, Number.POSITIVE_INFINITY])(
  'the samples that see a sky of %f are counted and listed, however the work is shared out',
  async (radiance) => {
    const shares = channelOf(await render(await windowOnSky(1, GAP), FRAME), 0);
    const count = Math.round(FRAME.spp * shares.reduce((sum, share) => sum + share));
    expect(count).toBeGreaterThan(8);

    const scene = await windowOnSky(radiance, GAP);
    const image = await render(scene, FRAME);
    expect(image.nonFinite.count).toBe(count);
    expect(channelOf(image, 0).map(Number.isFinite)).toEqual(shares.map((share) => share === 0));
    expect(image.nonFinite.samples).toHaveLength(8);
    for (const { sample, ...pixel } of image.nonFinite.samples) {
      expect((await tracePath(scene, { ...FRAME, pixel, sample })).radiance.some(Number.isFinite)).toBe(false);
    }
    const crop = { x: 2, y: 1, width: 4, height: 1 };
    for (const way of [{ workers: 3, tile: 1 }, { order: 'path' }, { crop, engine: 'js' }] as const) {
      expect((await render(scene, { ...FRAME, ...way })).nonFinite).toEqual(image.nonFinite);
    }
  },
);

test('the samples listed are the first by pixel and then by index, when pixels share a batch', async () => {
  const { nonFinite } = await render(await windowOnSky(Number.NaN), { ...WINDOW_FRAME, spp: 3, tile: 6 });
  const first = [3, 4, 5].flatMap((x) => [0, 1, 2].map((sample) => ({ x, y: 1, sample }))).slice(0, 8);
  expect(nonFinite).toEqual({ count: 9, samples: first });
});

test('finite samples that overflow their sum count once for each block', async () => {
  // 64 of them pass 3.4e38, and the last two do not.
  const { nonFinite } = await render(await windowOnSky(1e37), { ...WINDOW_FRAME, spp: 130 });
  expect(nonFinite.count).toBe(3 * 2);
  expect(nonFinite.samples.map(({ x, sample }) => [x, sample >> 6])).toEqual(
    [3, 4, 5].flatMap((x) => [
      [x, 0],
      [x, 1],
    ]),
  );
});
