import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import seedrandom from 'seedrandom';
import { describe, expect, test } from 'vitest';
import { thresholdFor } from '../../dist/src/compare/statistics/region-test.js';
import { toSrgbBytes } from '../../dist/src/image/srgb.js';
import { compare, type Image, render } from '../../dist/src/index.js';
import { temporaryFolder } from '../temporary-folder.ts';

const [WIDTH, HEIGHT] = [128, 96];

/** A smooth ramp with a bright block in it. Its true value is known, whatever the noise. */
const truth = (x: number, y: number) => (x > 70 && x < 100 && y > 20 && y < 50 ? 0.8 : 0.1 + x / 640 + y / 960);

function picture(value: (x: number, y: number) => number): Image {
  const pixels = new Float32Array(3 * WIDTH * HEIGHT);
  for (let at = 0; at < WIDTH * HEIGHT; at++)
    pixels.fill(value(at % WIDTH, Math.floor(at / WIDTH)), 3 * at, 3 * at + 3);
  return { width: WIDTH, height: HEIGHT, pixels };
}

const exact = picture(truth);

/** Uniform noise of this relative standard deviation. */
function noisy(seed: string, deviation: number, value = truth) {
  const random = seedrandom(`${seed}.`);
  return picture((x, y) => value(x, y) * (1 + deviation * Math.sqrt(12) * (random() - 0.5)));
}

async function failures(trials: number, candidate: (seed: string) => Parameters<typeof compare>[1]) {
  let failed = 0;
  for (let trial = 0; trial < trials; trial++) {
    failed += Number((await compare(exact, candidate(String(trial)), { tolerance: 0 })).verdict === 'fail');
  }
  return failed;
}

test("thresholds are those of the normal distribution's tables, or a little above", () => {
  expect(thresholdFor(0.001)).toBeGreaterThan(3.2905);
  expect(thresholdFor(0.001)).toBeLessThan(3.33);
  expect(thresholdFor(5.733e-7)).toBeCloseTo(5, 1);
});

// At the designed rate of 0.2%, three or more alarms in 60 trials has a chance of 3 in 10,000.
describe('an unbiased candidate does not fail', () => {
  test('with plain noise', async () => {
    expect(await failures(60, (seed) => noisy(seed, 0.2))).toBeLessThan(3);
  });

  test('when a fifth of its light comes as fireflies in one pixel of 500', async () => {
    const lumpy = (seed: string) => {
      const random = seedrandom(`${seed}.`);
      return picture((x, y) => truth(x, y) * (0.8 + (random() < 1 / 500 ? 100 : 0)));
    };
    expect(await failures(60, lumpy)).toBeLessThan(3);
  });

  test('when a wide filter has blurred its edges and its noise', async () => {
    const blurred = (seed: string) => {
      const { pixels } = noisy(seed, 0.2);
      const at = (x: number, y: number) =>
        pixels[3 * (Math.max(0, Math.min(HEIGHT - 1, y)) * WIDTH + Math.max(0, Math.min(WIDTH - 1, x)))];
      const row = (x: number, y: number) => (at(x - 1, y) + 2 * at(x, y) + at(x + 1, y)) / 4;
      return picture((x, y) => (row(x, y - 1) + 2 * row(x, y) + row(x, y + 1)) / 4);
    };
    expect(await failures(60, blurred)).toBeLessThan(3);
  });

  test('when it is clipped and rounded to 8 bits', async () => {
    const bytes = (seed: string) => ({ width: WIDTH, height: HEIGHT, pixels: toSrgbBytes(noisy(seed, 0.3).pixels) });
    expect(await failures(20, bytes)).toBeLessThan(2);
  });
});

test('a bias as large as the stated sensitivity is found about 95% of the time, and a third of it seldom', async () => {
  const { statistics } = await compare(exact, noisy('first', 0.2));
  const found = (bias: number) => failures(20, (seed) => noisy(seed, 0.2, (x, y) => truth(x, y) * (1 + bias)));
  expect(await found(statistics?.sensitivity.image ?? 0)).toBeGreaterThanOrEqual(16);
  expect(await found((statistics?.sensitivity.image ?? 0) / 3)).toBeLessThanOrEqual(5);
});

test('a bias that is certain but within the tolerance is reported, and passes', async () => {
  const { verdict, statistics } = await compare(
    exact,
    noisy('a', 0.02, (x, y) => 1.01 * truth(x, y)),
  );
  expect(verdict).toBe('pass');
  expect(statistics?.findings[0].bias).toBeCloseTo(0.01, 2);
});

test('a small region that is wrong fails, though the mean is within the tolerance, and is pointed at', async () => {
  const inPatch = (x: number, y: number) => x >= 16 && x < 32 && y >= 56 && y < 72;
  const { verdict, statistics } = await compare(
    exact,
    noisy('a', 0.05, (x, y) => truth(x, y) * (inPatch(x, y) ? 1.3 : 1)),
  );
  expect(verdict).toBe('fail');
  expect(statistics?.bias[0]).toBeLessThan(0.02);
  const [largest] = (statistics?.findings ?? []).toSorted((a, b) => b.bias - a.bias);
  expect(inPatch(largest.x + largest.width / 2, largest.y + largest.height / 2)).toBe(true);
});

test.each<[string, (x: number, y: number) => number | undefined]>([
  ['a black row', (_, y) => (y === 70 ? 0 : undefined)],
  ['a doubled column', (x, y) => (x === 30 ? 2 * truth(x, y) : undefined)],
  ['a black diagonal', (x, y) => (x === y ? 0 : undefined)],
  ['a black block of 5x5', (x, y) => (x >= 40 && x < 45 && y >= 60 && y < 65 ? 0 : undefined)],
])('%s fails, though it is too small for any region to show', async (_, wrong) => {
  expect(
    (
      await compare(
        exact,
        noisy('a', 0.01, (x, y) => wrong(x, y) ?? truth(x, y)),
      )
    ).verdict,
  ).toBe('fail');
});

test('a channel that one huge value has blinded is not vouched for by the others', async () => {
  const candidate = noisy('a', 0.01);
  for (let at = 2; at < candidate.pixels.length; at += 3) candidate.pixels[at] *= 0.8;
  candidate.pixels[3002] = 200;
  expect((await compare(exact, candidate)).verdict).not.toBe('pass');
});

test('a dim channel is judged by its own size', async () => {
  const tinted = (image: Image, blue: number) => ({
    ...image,
    pixels: image.pixels.map((value, at) => (at % 3 === 2 ? blue * value : value)),
  });
  const { verdict, statistics } = await compare(tinted(exact, 0.002), tinted(noisy('a', 0.01), 0.0022));
  expect(verdict).toBe('fail');
  expect(statistics?.bias[2]).toBeCloseTo(0.1, 2);
});

test('candidates that disagree fail, even if their mean is right', async () => {
  const [dark, bright] = [0.8, 1.2].map((gain) => noisy(String(gain), 0.01, (x, y) => gain * truth(x, y)));
  expect((await compare(exact, [dark, bright])).verdict).toBe('fail');
  expect((await compare(exact, [noisy('a', 0.01), bright])).causes[0].id).toBe('gain');
});

test('too much noise is inconclusive, and about the stated number of samples settles it', async () => {
  const { verdict, statistics } = await compare(exact, noisy('a', 0.5), { tolerance: 0.01 });
  expect(verdict).toBe('inconclusive');
  const several = (count: number) => Array.from({ length: count }, (_, i) => noisy(`more ${i}`, 0.5));
  const needed = statistics?.moreSamples ?? 0;
  expect((await compare(exact, several(Math.ceil(1.3 * needed)), { tolerance: 0.01 })).verdict).toBe('pass');
  expect((await compare(exact, several(Math.floor(needed / 2)), { tolerance: 0.01 })).verdict).toBe('inconclusive');
});

test('black rows at the end are no fault where the reference has all but vanished', async () => {
  const faded = (tail: number) => (x: number, y: number) => (y < 80 ? truth(x, y) : y < 90 ? 1e-12 : tail);
  expect((await compare(picture(faded(1e-25)), noisy('a', 0.01, faded(0)))).verdict).toBe('pass');
});

test('one pixel proves nothing, and two black images agree', async () => {
  const dot = (value: number) => ({ width: 1, height: 1, pixels: Float32Array.of(value, value, value) });
  expect((await compare(dot(1), dot(2))).verdict).toBe('inconclusive');
  expect(
    (
      await compare(
        picture(() => 0),
        picture(() => 0),
      )
    ).verdict,
  ).toBe('pass');
  expect(
    (
      await compare(
        picture(() => 0),
        picture(() => 1e-3),
      )
    ).verdict,
  ).toBe('fail');
});

describe('against a scene', () => {
  const scene = 'scenes/ladder/05-shadows.json';

  test('another seed fails the exact comparison and passes the statistical one', async () => {
    const candidate = await render(scene, { spp: 64, seed: 2 });
    expect((await compare(scene, candidate, { exact: true, spp: 64, seed: 2, ulps: 0 })).verdict).toBe('pass');
    expect((await compare(scene, candidate, { exact: true, spp: 64, seed: 1 })).verdict).toBe('fail');
    expect((await compare(scene, candidate, { cache: false })).verdict).toBe('pass');
  });

  test('a fine pattern that the candidate lacks fails, though its mean is right everywhere', async () => {
    const stripes = Array.from({ length: 32 }, (_, i) => ({
      type: 'quad' as const,
      corner: [i / 16 - 1, -1, -1] as const,
      edge1: [1 / 16, 0, 0] as const,
      edge2: [0, 2, 0] as const,
      material: { type: 'diffuse' as const, color: 0, emission: i % 2 ? 0.7 : 0.3 },
    }));
    const striped = {
      camera: { position: [0, 0, 0], target: [0, 0, -1], fov: 2 * Math.atan(0.75) * (180 / Math.PI) },
      shapes: stripes,
    };
    const { verdict, causes } = await compare(
      striped,
      noisy('a', 0.02, () => 0.5),
      { cache: false },
    );
    expect([verdict, causes[0].id]).toEqual(['fail', 'unknown']);
  });

  test('the bands of a gradient that was rounded to 8 bits are not taken for shared noise', async () => {
    const { width, height, pixels } = await render(scene, { spp: 64, seed: 3 });
    const { verdict } = await compare(scene, { width, height, pixels: toSrgbBytes(pixels) }, { cache: false });
    expect(verdict).toBe('pass');
  });

  test('the reference is kept, is rendered again if damaged, and is not reused for other settings', async () => {
    const [cache, candidate] = [temporaryFolder({}), await render(scene, { spp: 8 })];
    const renders = async (options = {}) => {
      let rendered = false;
      const { reference } = await compare(scene, candidate, { cache, ...options, onProgress: () => (rendered = true) });
      return { rendered, pixels: reference.pixels };
    };
    const first = await renders();
    expect(first.rendered).toBe(true);
    expect(await renders()).toEqual({ ...first, rendered: false });
    writeFileSync(join(cache, readdirSync(cache)[0]), 'PF\n');
    expect(await renders()).toEqual(first);
    expect((await renders({ maxBounces: 2 })).rendered).toBe(true);
  });
});
