import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pcg4d, toUnit, type Words } from '../../dist/src/kernel/sampling/pcg.js';
import { CAMERA_SLOT, lightSlot, scatterSlot } from '../../dist/src/kernel/sampling/sampler.js';
import { estimate, expectMean, expectUniform } from '../render/statistics.ts';

const hash = (x: number, y: number, z: number, w: number): Words => pcg4d({ x, y, z, w });

/** The hash as Jarzynski and Olano define it, in exact integers. */
function exactPcg4d(key: readonly number[]): number[] {
  const v = BigUint64Array.from(key, (word) => BigInt(word) * 1664525n + 1013904223n);
  const low = (word: bigint): bigint => BigInt.asUintN(32, word);
  function mix(): void {
    v[0] += v[1] * v[3];
    v[1] += v[2] * v[0];
    v[2] += v[0] * v[1];
    v[3] += v[1] * v[2];
  }
  mix();
  v.set(v.map((word) => low(word) ^ (low(word) >> 16n)));
  mix();
  return Array.from(v, (word) => Number(low(word)));
}

test('pcg4d equals its definition in exact integers', () => {
  const word = fc.oneof(fc.nat(2 ** 32 - 1), fc.constantFrom(0, 1, 2 ** 31, 2 ** 32 - 1));
  const property = fc.property(fc.tuple(word, word, word, word), (key) => {
    expect(Object.values(hash(...key))).toEqual(exactPcg4d(key));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a word becomes a float below 1, from its top 24 bits', () => {
  const words = [0, 0xff, 0x100, 0x80000000, 0xffffff80, 0xffffffff];
  expect(words.map((word) => Math.fround(toUnit(word)))).toEqual([0, 0, 2 ** -24, 0.5, 1 - 2 ** -24, 1 - 2 ** -24]);
});

test('the camera and the bounces never share a slot', () => {
  const slots = [CAMERA_SLOT, ...Array.from({ length: 500 }, (_, bounce) => [scatterSlot(bounce), lightSlot(bounce)])];
  expect(new Set(slots.flat()).size).toBe(1001);
});

const PAIRS: [string, (i: number) => number[]][] = [
  ['the first two words of each pixel', (i) => [hash(i, 0, 0, 0).x, hash(i, 0, 0, 0).y]],
  ['the last two words of each sample', (i) => [hash(0, i, 2, 0).z, hash(0, i, 2, 0).w]],
  ['neighbouring pixels', (i) => [hash(2 * i, 0, 0, 0).x, hash(2 * i + 1, 0, 0, 0).x]],
  ['successive samples', (i) => [hash(7, 2 * i, 1, 0).y, hash(7, 2 * i + 1, 1, 0).y]],
  ['successive bounces', (i) => [hash(i, 3, 1, 0).w, hash(i, 3, 3, 0).w]],
  ['successive seeds', (i) => [hash(i, 0, 0, 1).x, hash(i, 0, 0, 2).x]],
];

test.each(PAIRS)('%s fill a 16x16 grid evenly', (_what, pair) => {
  const counts = Array(256).fill(0);
  for (let i = 0; i < 256 * 256; i++) {
    const [u, v] = pair(i).map(toUnit);
    counts[16 * Math.floor(16 * u) + Math.floor(16 * v)] += 1;
  }
  expectUniform(counts);
});

test('the average of 256 numbers from each of 4 pixels has the variance of 1024 independent ones', () => {
  const squares = Array.from({ length: 2000 }, (_, seed) => {
    let sum = 0;
    for (let i = 0; i < 1024; i++) sum += toUnit(hash(i >> 8, i & 255, 0, seed).x);
    return (sum / 1024 - 0.5) ** 2;
  });
  expectMean(estimate(squares), 1 / 12288, 0.2 / 12288);
});
