import { expect, test } from 'vitest';
import { render, type SceneInput } from '../../dist/src/index.js';
import { channelOf, difference, estimate } from './statistics.ts';

test('the sphere scene is within 0.3% of the mean that two other tracers give', async () => {
  const frame = { width: 160, height: 90, spp: 64 };
  const [a, b] = [
    await render('scenes/spheres.json', frame),
    await render('scenes/spheres.json', { ...frame, seed: 1 }),
  ];
  for (const [channel, expected] of [0.3147, 0.3695, 0.4562].entries()) {
    const [first, second] = [channelOf(a, channel), channelOf(b, channel)];
    // Half the sum of two renders is as noisy as half their difference.
    const error = difference(first, second).error / 2;
    expect(4.5 * error).toBeLessThan(0.003 * expected);
    expect(Math.abs(estimate([...first, ...second]).mean / expected - 1)).toBeLessThan(0.003);
  }
});

test.each(['path', 'wavefront'] as const)('2^24 samples of 0.1 average to 0.1 in %s order', async (order) => {
  const scene: SceneInput = { sky: { type: 'constant', radiance: 0.1 }, shapes: [] };
  const { pixels } = await render(scene, { width: 1, height: 1, spp: 2 ** 24, order });
  for (const value of pixels) expect(Math.abs(value / 0.1 - 1)).toBeLessThan(1e-6);
});
