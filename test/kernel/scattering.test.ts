import seedrandom from 'seedrandom';
import { describe, expect, test } from 'vitest';
import { evalDiffuse, sampleDiffuse } from '../../dist/src/kernel/bsdf/diffuse.js';
import { sampleFuzzyMetal } from '../../dist/src/kernel/bsdf/fuzzy-metal.js';
import { sampleGlass } from '../../dist/src/kernel/bsdf/glass.js';
import type { Vec2, Vec3 } from '../../dist/src/kernel/math/vector.js';
import { cosineHemisphere, uniformDisk, uniformSphere, uniformTriangle } from '../../dist/src/kernel/sampling/warp.js';
import { estimate, expectMean, expectUniform } from '../render/statistics.ts';

const ALBEDO: Vec3 = { x: 0.2, y: 0.5, z: 0.9 };
const EXTREMES = [0, 0.25, 0.5, 0.75, 1 - 2 ** -24];
const EXTREME_PAIRS: Vec2[] = EXTREMES.flatMap((x) => EXTREMES.map((y) => ({ x, y })));

function randomPairs(count: number): Vec2[] {
  const random = seedrandom('pairs');
  return Array.from({ length: count }, () => ({ x: random(), y: random() }));
}

const lengthOf = ({ x, y, z }: Vec3): number => Math.hypot(x, y, z);
const turnsOf = ({ x, y }: Vec2): number => Math.atan2(y, x) / (2 * Math.PI) + 0.5;

/** In the xz plane. Past 90 degrees it is behind the surface. */
function offNormal(degrees: number): Vec3 {
  return { x: Math.sin((degrees * Math.PI) / 180), y: 0, z: Math.cos((degrees * Math.PI) / 180) };
}

/** Each maps a warp's point to two numbers that are uniform and independent if the point has the right density. */
const WARPS: [string, (u: Vec2) => number[]][] = [
  ['the disk', (u) => [uniformDisk(u)].flatMap((p) => [p.x ** 2 + p.y ** 2, turnsOf(p)])],
  ['the sphere', (u) => [uniformSphere(u)].flatMap((p) => [(p.x + 1) / 2, turnsOf({ x: p.y, y: p.z })])],
  ['the cosine-weighted hemisphere', (u) => [cosineHemisphere(u)].flatMap((p) => [p.z ** 2, turnsOf(p)])],
  ['the triangle', (u) => [uniformTriangle(u)].flatMap((p) => [(p.x + p.y) ** 2, p.x / (p.x + p.y)])],
];

test.each(WARPS)('points of %s pass a chi-square test', (_name, flatten) => {
  const counts = Array(100).fill(0);
  for (const [a, b] of randomPairs(50_000).map(flatten)) counts[10 * Math.floor(10 * a) + Math.floor(10 * b)] += 1;
  expect(counts).toHaveLength(100);
  expectUniform(counts);
});

describe('a diffuse surface', () => {
  test.each([75, 140])('seen from %i degrees scatters to that side, with a mean cosine of 2/3', (degrees) => {
    const wo = offNormal(degrees);
    const cosines = randomPairs(100_000).map((u) => sampleDiffuse(ALBEDO, wo, u).wi.z * Math.sign(wo.z));
    expectMean(estimate(cosines), 2 / 3, 0.004);
  });

  test('gives each direction the density cos / pi, whether it is drawn or asked about', () => {
    const wo = offNormal(75);
    for (const u of randomPairs(1000)) {
      const { wi, weight, pdf } = sampleDiffuse(ALBEDO, wo, u);
      const asked = evalDiffuse(ALBEDO, wo, wi);
      for (const density of [pdf, asked.pdf, asked.value.z / weight.z]) expect(density).toBeCloseTo(wi.z / Math.PI, 12);
    }
  });

  test('passes no light through', () => {
    expect(evalDiffuse(ALBEDO, offNormal(30), offNormal(100))).toEqual({ value: { x: 0, y: 0, z: 0 }, pdf: 0 });
  });
});

test('fully fuzzy metal turns extreme random numbers into a unit vector above it, or absorbs the path', () => {
  for (const wo of [0, 45, 90].map(offNormal)) {
    for (const u of [...EXTREME_PAIRS, { x: 1, y: 0 }]) {
      const { wi, weight } = sampleFuzzyMetal(ALBEDO, 1, wo, u);
      expect(Number.isFinite(lengthOf(wi))).toBe(true);
      expect(weight.x === 0 || (Math.abs(lengthOf(wi) - 1) < 1e-7 && wi.z >= 0)).toBe(true);
    }
  }
});

describe('glass of index 1.5', () => {
  const reflects = (degrees: number, lobe: number): boolean =>
    sampleGlass(1.5, offNormal(degrees), lobe).wi.z * offNormal(degrees).z > 0;

  test.each([
    [0, 0.04],
    [60, 0.07],
    [180, 0.04],
  ])('seen from %i degrees reflects with a chance of %f', (degrees, chance) => {
    expect([reflects(degrees, chance - 1e-6), reflects(degrees, chance + 1e-6)]).toEqual([true, false]);
  });

  test('reflects everything from inside beyond the critical angle of 41.81 degrees', () => {
    expect([41.8, 41.82, 60].map((inside) => reflects(180 - inside, 1 - 2 ** -24))).toEqual([false, true, true]);
  });

  test.each([
    [30, -1 / 3, -Math.sqrt(8) / 3],
    [150, -0.75, Math.sqrt(7) / 4],
  ])("seen from %i degrees refracts by Snell's law", (degrees, x, z) => {
    const { wi } = sampleGlass(1.5, offNormal(degrees), 0.99);
    expect(Math.hypot(wi.x - x, wi.y, wi.z - z)).toBeLessThan(1e-12);
  });
});
