import { expect, test } from 'vitest';
import { measureExactness } from '../../dist/src/compare/exact.js';
import { render } from '../../dist/src/index.js';

const grey = (width = 4, height = 3) => ({ width, height, pixels: new Float32Array(3 * width * height).fill(1) });

test('equal images have no differing pixel and no worst one', () => {
  expect(measureExactness(grey(), grey())).toEqual({
    pixels: 12,
    differing: 0,
    rounding: 0,
    diverged: 0,
    histogram: [{ ulps: 0, pixels: 12 }],
  });
});

test('a pixel is counted once, in the bin of its worst channel', () => {
  const candidate = grey();
  const bits = new Uint32Array(candidate.pixels.buffer);
  bits[0] += 1;
  bits[3 * 6] -= 2;
  bits[3 * 6 + 2] += 9;
  const found = measureExactness(grey(), candidate);
  expect(found).toMatchObject({ differing: 2, rounding: 2, diverged: 0, worst: { x: 2, y: 1, ulps: 9 } });
  expect(found.histogram.map(({ ulps, pixels }) => `${ulps}:${pixels}`)).toEqual(['0:10', '1:1', '2:0', '4:0', '9:1']);
});

test('the two zeros differ', () => {
  const [reference, candidate] = [grey(), grey()];
  [reference.pixels[0], candidate.pixels[0]] = [0, -0];
  expect(measureExactness(reference, candidate)).toMatchObject({ differing: 1, rounding: 1 });
});

test('a channel near zero beside bright ones is rounding, and does not hide the pixel that diverged', () => {
  const [reference, candidate] = [grey(), grey()];
  [reference.pixels[1], candidate.pixels[1]] = [0, 1e-8];
  candidate.pixels[3 * 11] = 1.5;
  expect(measureExactness(reference, candidate)).toMatchObject({
    rounding: 1,
    diverged: 1,
    worst: { x: 3, y: 2, ulps: 2 ** 22 },
  });
});

test.each([Number.NaN, Number.POSITIVE_INFINITY])('%f on either side is never rounding', (value) => {
  const odd = grey();
  odd.pixels[4] = value;
  expect([measureExactness(grey(), odd).diverged, measureExactness(odd, grey()).diverged]).toEqual([1, 1]);
});

test.each([1, 16])('at %i spp, f64 differs from wasm by rounding, and another seed by its paths', async (spp) => {
  const options = { width: 16, height: 16, spp, workers: 1 };
  const wasm = await render('scenes/cornell.json', options);
  const rounded = measureExactness(wasm, await render('scenes/cornell.json', { ...options, engine: 'f64' }));
  expect(rounded.rounding).toBeGreaterThan(128);
  expect(rounded.diverged).toBe(0);
  const reseeded = measureExactness(wasm, await render('scenes/cornell.json', { ...options, seed: 1 }));
  expect(reseeded.diverged).toBeGreaterThan(0.95 * reseeded.differing);
});
