import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { compare, loadScene, render } from '../../dist/src/index.js';

const DATA = fileURLToPath(new URL('../../../shared/data/', import.meta.url));

test.each(['lights', 'instances', 'materials'])("checks/%s is within 1.5%% of pbrt's own render", async (name) => {
  const stem = `${DATA}pbrt/checks/${name}`;
  const { verdict } = await compare(`${stem}.pbrt`, `${stem}.exr`, { tolerance: 0.015, cache: false });
  expect(verdict).toBe('pass');
});

test.each(['cornell-box', 'veach-mis', 'veach-bidir', 'veach-ajar'])('%s renders with no stand-in', async (name) => {
  const { pixels, approximations } = await render(`${DATA}pbrt/${name}/scene-v4.pbrt`, {
    width: 48,
    height: 32,
    spp: 64,
  });
  expect(approximations).toEqual([]);
  expect(pixels.every(Number.isFinite)).toBe(true);
  expect(pixels.filter((value) => value > 0).length).toBeGreaterThan(0.8 * pixels.length);
});

test('a pbrt-v3 scene is refused, with the way to convert it', async () => {
  const loading = loadScene(`${DATA}pbrt/killeroo-v3/killeroo-simple.pbrt`, { approximate: true });
  await expect(loading).rejects.toThrow(/killeroo-simple.pbrt:5:1: .*pbrt-v3.*pbrt --upgrade/);
});

test('the pbrt and Mitsuba editions of the Cornell box agree within 0.5%', async () => {
  const candidate = await render(`${DATA}pbrt/cornell-box/scene-v4.pbrt`, { width: 96, height: 96, spp: 512 });
  const { verdict } = await compare(`${DATA}mitsuba/cornell-box/scene.xml`, candidate, {
    tolerance: 0.005,
    cache: false,
  });
  expect(verdict).toBe('pass');
});
