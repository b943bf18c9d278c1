import { expect, test } from 'vitest';
import { errorMetrics, type FlipRange, flip, type Image, InputError } from '../../dist/src/index.js';

function paint(width: number, height: number, color: (x: number, y: number) => readonly number[]): Image {
  const pixels = new Float32Array(3 * width * height);
  for (let i = 0; i < width * height; i++) pixels.set(color(i % width, Math.floor(i / width)), 3 * i);
  return { width, height, pixels };
}

const flat = (r: number, g = r, b = r) => paint(5, 3, () => [r, g, b]);
const waves = (x: number, y: number) => [1, 2, 3].map((k) => 0.5 + 0.5 * Math.sin(0.3 * k * x + (0.7 * y) / k));
const RANGES: FlipRange[] = ['ldr', 'hdr'];

test('an error of 0.5 in one channel of three has an MSE of 1/12', () => {
  const { mse, relativeMse, psnr } = errorMetrics(flat(2, 0, 0), flat(2.5, 0, 0));
  expect(mse).toBe(1 / 12);
  expect(relativeMse).toBeCloseTo(1 / 12 / 4.01, 12);
  expect(psnr).toBeCloseTo(10.7918, 4);
});

test('equal images have no MSE and an infinite PSNR', () => {
  expect(errorMetrics(flat(0), flat(0))).toEqual({ mse: 0, relativeMse: 0, psnr: Number.POSITIVE_INFINITY });
});

test.each(RANGES)('equal images have a %s FLIP of exactly 0', async (range) => {
  for (const image of [paint(201, 75, waves), flat(0)]) expect((await flip(image, image, { range })).mean).toBe(0);
});

test('green against blue is the largest colour error, 1', async () => {
  expect((await flip(flat(0, 1, 0), flat(0, 0, 1))).mean).toBeCloseTo(1, 5);
});

test('the error between flat greys follows from their CIE lightness', async () => {
  const lightness = (y: number) => 116 * Math.cbrt(y) - 16;
  const expected = ((lightness(0.25) - lightness(0.18)) ** 0.7 * 0.95) / (0.4 * 41.2761);
  expect((await flip(flat(0.18), flat(0.25))).mean).toBeCloseTo(expected, 3);
});

test.each(RANGES)('transposing both images transposes the %s map, across the seams of tiles', async (range) => {
  const shifted = (x: number, y: number) => waves(x + 1, y);
  const wide = await flip(paint(203, 81, waves), paint(203, 81, shifted), { range });
  const [a, b] = [waves, shifted].map((color) => paint(81, 203, (x, y) => color(y, x)));
  const tall = await flip(a, b, { range });
  const apart = wide.map.map((error, i) => Math.abs(error - tall.map[(i % 203) * 81 + Math.floor(i / 203)]));
  expect(wide.mean).toBeGreaterThan(0.05);
  expect(apart.reduce((most, each) => Math.max(most, each))).toBeLessThan(1e-4);
});

test('HDR-FLIP does not change when both images are scaled', async () => {
  const at = async (gain: number) => {
    const [a, b] = [0, 1].map((shift) => paint(30, 20, (x, y) => waves(x + shift, y).map((v) => gain * v ** 6)));
    return (await flip(a, b, { range: 'hdr' })).mean;
  };
  expect(await at(1000)).toBeCloseTo(await at(1), 5);
});

test('the range is hdr only if the reference has a value above 1', async () => {
  expect((await flip(flat(1), flat(9))).range).toBe('ldr');
  expect((await flip(flat(0, 0, 1.01), flat(0))).range).toBe('hdr');
});

test.each(RANGES)('in %s, negatives and NaN count as black, and infinity as white', async (range) => {
  const against = async (value: number) => (await flip(flat(0.5), flat(value), { range })).mean;
  expect([await against(-3), await against(Number.NaN)]).toEqual([await against(0), await against(0)]);
  expect(await against(Number.POSITIVE_INFINITY)).toBe(await against(1e6));
});

test('a pixel that is not finite does not set the exposures', async () => {
  const spotted = (value: number, rest: number) => paint(60, 1, (x) => (x === 0 ? [value, 0, 0] : [rest, rest, rest]));
  const farEnd = async (value: number) => (await flip(spotted(value, 2), spotted(value, 3))).map[59];
  expect([await farEnd(Number.POSITIVE_INFINITY), await farEnd(Number.NaN)]).toEqual([
    await farEnd(0),
    await farEnd(0),
  ]);
});

test("against a black reference, the candidate's brightness sets the exposures", async () => {
  const expected = 0.95 + (0.05 * ((116 * Math.cbrt(0.85) - 16) ** 0.7 / 41.2761 - 0.4)) / 0.6;
  expect((await flip(flat(0), flat(0.001), { range: 'hdr' })).mean).toBeCloseTo(expected, 4);
});

test('images of different sizes, short arrays and impossible options are refused', async () => {
  expect(() => errorMetrics(flat(0), paint(3, 5, waves))).toThrow('the reference is 5x3, but the candidate is 3x5');
  await expect(flip(flat(0), { ...flat(0), height: 4 })).rejects.toThrow('has 45 values, but 5x4 RGB needs 60');
  await expect(flip(paint(0, 0, waves), paint(0, 0, waves))).rejects.toThrow(InputError);
  await expect(flip(flat(0), flat(0), { pixelsPerDegree: 0 })).rejects.toThrow('from 1 to 1000');
  await expect(flip(flat(0), flat(0), { range: 'HDR' as FlipRange })).rejects.toThrow('"ldr" or "hdr"');
});

test('an aborted signal stops FLIP', async () => {
  await expect(flip(flat(0), flat(1), { signal: AbortSignal.abort(new Error('stop')) })).rejects.toThrow('stop');
});
