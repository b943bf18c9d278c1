/** Faults of materials that users of other renderers have reported. The kernels run as written, in f64. */

import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { compare } from '../../dist/src/index.js';
import { evalDielectric } from '../../dist/src/kernel/bsdf/dielectric.js';
import { sampleDiffuse } from '../../dist/src/kernel/bsdf/diffuse.js';
import { evalMetallicRoughness, sampleMetallicRoughness } from '../../dist/src/kernel/bsdf/metallic-roughness.js';
import { basisAbout, fromBasis } from '../../dist/src/kernel/math/basis.js';

const WHITE = { x: 1, y: 1, z: 1 };
const UP = { x: 0, y: 0, z: 1 };

/** In the xz plane. Past 90 degrees it is behind the surface. */
const offNormal = (degrees: number) => ({
  x: Math.sin((degrees * Math.PI) / 180),
  y: 0,
  z: Math.cos((degrees * Math.PI) / 180),
});

test('a diffuse and glossy material of roughness 0.5 draws directions with the density that it states', () => {
  const base = {
    color: WHITE,
    metallic: 0,
    roughness: 0.5,
    ior: 1.5,
    specular: 1,
    specularColor: WHITE,
    transmission: 0,
    volume: false,
  };
  const material = { base, clearcoat: 0, clearcoatRoughness: 0, coatNormal: UP };
  const [wo, random] = [offNormal(75), seedrandom('glossy')];
  const drawn = Array.from({ length: 1000 }, () =>
    sampleMetallicRoughness(material, wo, { x: random(), y: random() }, random()),
  );
  const ratios = drawn
    .filter(({ weight }) => weight.x > 0)
    .map(({ wi, pdf }) => pdf / evalMetallicRoughness(material, wo, wi).pdf);
  expect(ratios.length).toBeGreaterThan(900);
  expect(Math.max(...ratios.map((ratio) => Math.abs(ratio - 1)))).toBeLessThan(1e-9);
});

test('100,000 diffuse directions have a mean cosine within 0.003 of 2/3', () => {
  const random = seedrandom('cosines');
  const cosines = Array.from({ length: 100_000 }, () => sampleDiffuse(WHITE, UP, { x: random(), y: random() }).wi.z);
  expect(Math.abs(cosines.reduce((sum, cosine) => sum + cosine) / cosines.length - 2 / 3)).toBeLessThan(0.003);
});

test('rough glass of index 1.5, at 60 degrees, has a Fresnel factor of 1 from inside and 0.0892 from outside', () => {
  const alpha = 0.3;
  const surface = { alphaX: alpha, alphaY: alpha, beckmann: false, correlated: false };
  const glass = { ior: 1.5, color: WHITE, specularColor: WHITE, surface };
  // GGX's D G / (4 cos) about the normal, where tan^2 is 3 and cos is 1/2.
  const lobe = (2 / (1 + Math.sqrt(1 + 3 * alpha ** 2))) ** 2 / (Math.PI * alpha ** 2) / 2;
  const factorAt = (degrees: number) => evalDielectric(glass, offNormal(degrees), offNormal(-degrees)).value.x / lobe;
  expect(factorAt(120)).toBeCloseTo(1, 9);
  expect(factorAt(60)).toBeCloseTo(0.0892, 4);
});

test('25 extreme pairs of random numbers give finite unit vectors above each of the six axis normals', () => {
  const extremes = [0, 0.25, 0.5, 0.75, 1 - 2 ** -24];
  const pairs = extremes.flatMap((x) => extremes.map((y) => ({ x, y })));
  for (const axis of ['x', 'y', 'z'] as const) {
    for (const sign of [1, -1]) {
      for (const { wi, weight } of pairs.map((u) => sampleDiffuse(WHITE, UP, u))) {
        const direction = fromBasis(basisAbout({ x: 0, y: 0, z: 0, [axis]: sign }), wi);
        expect(Math.hypot(direction.x, direction.y, direction.z)).toBeCloseTo(1, 7);
        expect(sign * direction[axis]).toBeGreaterThan(0);
        expect(weight).toEqual(WHITE);
      }
    }
  }
});

test('a 2x2 image with one NaN pixel fails against its original, and the pixel is counted', async () => {
  const image = { width: 2, height: 2, pixels: new Float32Array(12).fill(0.5) };
  const { verdict, summary } = await compare(image, { ...image, pixels: image.pixels.slice().fill(Number.NaN, 3, 6) });
  expect([verdict, summary[0]]).toEqual(['fail', expect.stringContaining('1 pixel that is not finite')]);
});
