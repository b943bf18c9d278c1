import { describe, expect, test } from 'vitest';
import { fresnelConductor, fresnelDielectric } from '../../dist/src/kernel/bsdf/fresnel.js';
import { HAS_DENSITY, ORIENTED, REFRACTS, TRANSMITS } from '../../dist/src/kernel/bsdf/record.js';
import { dot, normalize, vec3 } from '../../dist/src/kernel/math/vector.js';
import { CONDUCTOR, channels, DIELECTRIC, direction, GLTF, PLASTIC, packed, SHEET } from './packed-material.ts';

const { PI, cos, sqrt } = Math;
const UP = direction(0);
const cosOf = (degrees: number) => cos((degrees * PI) / 180);
const near = (values: number[]) => values.map((x) => expect.closeTo(x, 5));

describe("Fresnel's equations", () => {
  test("glass reflects 4% head on, and only s-polarised light at Brewster's angle", () => {
    expect([1, -1].map((cosine) => fresnelDielectric(cosine, 1.5))).toEqual(near([0.04, 0.04]));
    expect(fresnelDielectric(cos(Math.atan(1.5)), 1.5)).toBeCloseTo(0.5 * (1.25 / 3.25) ** 2, 12);
  });

  test('at 60 degrees, glass reflects 8.92% from outside and everything from inside', () => {
    expect(fresnelDielectric(0.5, 1.5)).toBeCloseTo(0.0892, 4);
    expect(fresnelDielectric(-0.5, 1.5)).toBe(1);
  });

  test('a conductor with a real index is a dielectric, and one with the index i is a mirror', () => {
    for (const cosine of [0, 0.1, 0.5, 0.9, 1]) {
      const expected = [fresnelDielectric(cosine, 1.5), fresnelDielectric(cosine, 0.75), 1];
      expect(channels(fresnelConductor(cosine, vec3(1.5, 0.75, 0), vec3(0, 0, 1)))).toEqual(near(expected));
    }
  });

  test('head on, a metal reflects ((n - 1)^2 + k^2) / ((n + 1)^2 + k^2)', () => {
    expect(channels(fresnelConductor(1, vec3(1, 3, 0.5), vec3(2, 4, 3)))).toEqual(near([0.5, 20 / 32, 9.25 / 11.25]));
  });
});

describe('microfacets', () => {
  test.each(['ggx', 'beckmann'] as const)('head on, a %s mirror gives 1 / (4 pi alpha_u alpha_v)', (distribution) => {
    const { evaluate } = packed({ ...CONDUCTOR, alpha: [0.25, 0.5], distribution });
    expect([UP, direction(180)].map((w) => evaluate(w, w).value.x)).toEqual(near([2 / PI, 2 / PI]));
  });

  test('at width 1 and 60 degrees, Lambda is 1/2, so G is 4/9 if separable and 1/2 if correlated', () => {
    const values = (['separable', 'correlated'] as const).map(
      (masking) => packed({ ...CONDUCTOR, alpha: [1, 1], masking }).evaluate(direction(60), direction(60, 180)).value.x,
    );
    expect(values).toEqual(near([4 / 9 / (2 * PI), 1 / 2 / (2 * PI)]));
  });

  test('a surface is smooth only if both widths are below 1e-4', () => {
    const pdfOf = (u: number, v: number) => packed({ ...CONDUCTOR, alpha: [u, v] }).sample(UP, 0, 0).pdf;
    expect(pdfOf(0.99e-4, 0.99e-4)).toBe(0);
    expect(pdfOf(0, 1e-4) * 4 * PI * 1e-8).toBeCloseTo(1, 5);
  });
});

describe('dielectrics', () => {
  test("refraction follows Snell's law, and scales radiance by 1 / eta^2", () => {
    const { sample } = packed(DIELECTRIC);
    const entering = sample(direction(30), 0.9);
    expect([...channels(entering.wi), entering.weight.x]).toEqual(near([-1 / 3, 0, -sqrt(8) / 3, 1 / 2.25]));
    const leaving = sample(entering.wi, 0.9);
    expect([...channels(leaving.wi), leaving.weight.x]).toEqual(near([...channels(direction(30)), 2.25]));
  });

  test('a rough boundary between equal indices is not there', () => {
    const { wi, weight, pdf } = packed({ ...DIELECTRIC, ior: 1, alpha: [0.5, 0.5] }).sample(direction(80), 0);
    expect([...channels(wi), weight.x, pdf]).toEqual(near([...channels(direction(100, 180)), 1, 0]));
  });

  test('head on, a sheet of glass reflects 1/13', () => {
    expect([1 / 13 - 1e-6, 1 / 13 + 1e-6].map((lobe) => packed(SHEET).sample(UP, lobe).wi.z)).toEqual([1, -1]);
  });
});

test.each([1.1, 1.5, 2.4, 5])('smooth white plastic of index %f loses no light and gains none', (ior) => {
  const { evaluate } = packed({ ...PLASTIC, ior });
  let diffused = 0;
  for (let degrees = 0.05; degrees < 90; degrees += 0.1) {
    diffused += evaluate(UP, direction(degrees)).value.x * 2 * PI * direction(degrees).x * (PI / 1800);
  }
  expect(diffused + ((ior - 1) / (ior + 1)) ** 2).toBeCloseTo(1, 4);
});

describe("glTF's material, against the formulas of its specification", () => {
  const color = [0.9, 0.5, 0.1] as const;
  const [V, L] = [direction(70), direction(50, 160)];
  const H = normalize(vec3(V.x + L.x, V.y + L.y, V.z + L.z));
  const schlick = (f0: number, cosine: number) => f0 + (1 - f0) * (1 - cosine) ** 5;
  const mix = (a: number, b: number, t: number) => a + (b - a) * t;
  const D = (alpha: number, nh: number) => alpha ** 2 / (PI * (nh * nh * (alpha ** 2 - 1) + 1) ** 2);
  const root = (alpha: number, cosine: number) => sqrt(alpha ** 2 + (1 - alpha ** 2) * cosine ** 2);
  const separable = (alpha: number, nv: number, nl: number) => 1 / ((nv + root(alpha, nv)) * (nl + root(alpha, nl)));
  const specularBrdf = (alpha: number, N = UP) => {
    const [nv, nl] = [dot(N, V), dot(N, L)];
    return D(alpha, dot(N, H)) / (2 * (nv * root(alpha, nl) + nl * root(alpha, nv)));
  };

  test('metal, tinted specular, diffuse and a tilted coat mix as it says', () => {
    const coatNormal = direction(12, 40);
    const specularColor = [0.5, 2, 1] as const;
    const layer = { ...GLTF, color, metallic: 0.3, roughness: 0.5, ior: 2, specular: 0.7, specularColor };
    const { evaluate } = packed({ ...layer, clearcoat: 0.8, clearcoatRoughness: 0.6 }, coatNormal);
    const fresnel = specularColor.map((tint) => 0.7 * schlick(tint / 9, dot(V, H)));
    const coat = 0.8 * schlick(0.04, dot(V, coatNormal));
    const expected = color.map((c, k) => {
      const dielectric = fresnel[k] * specularBrdf(0.25) + ((1 - Math.max(...fresnel)) * c) / PI;
      const base = mix(dielectric, schlick(c, dot(V, H)) * specularBrdf(0.25), 0.3);
      return mix(base * L.z, specularBrdf(0.36, coatNormal) * dot(L, coatNormal), coat);
    });
    expect(channels(evaluate(V, L).value)).toEqual(near(expected));
  });

  test('a thin wall transmits the mirror image of its reflection, with separable masking', () => {
    const { evaluate } = packed({ ...GLTF, color, roughness: 0.5, transmission: 0.75 });
    const btdf = D(0.25, H.z) * separable(0.25, V.z, L.z) * (1 - schlick(0.04, dot(V, H)));
    expect(channels(evaluate(V, vec3(L.x, L.y, -L.z)).value)).toEqual(near(color.map((c) => 0.75 * c * btdf * L.z)));
  });

  test("a rough volume refracts by Walter's formula, with Schlick's cosine taken outside", () => {
    const { evaluate } = packed({ ...GLTF, roughness: 0.5, transmission: 1, volume: true });
    const inside = direction(145, 170);
    const facet = normalize(vec3(-V.x - 1.5 * inside.x, -V.y - 1.5 * inside.y, -V.z - 1.5 * inside.z));
    const [outer, inner] = [dot(V, facet), dot(inside, facet)];
    const walter =
      (4 * outer * -inner * D(0.25, facet.z) * separable(0.25, V.z, -inside.z)) / (outer + 1.5 * inner) ** 2;
    const btdf = walter * (1 - schlick(0.04, outer));
    expect([evaluate(V, inside).value.x, evaluate(inside, V).value.x]).toEqual(
      near([btdf * -inside.z, 2.25 * btdf * V.z]),
    );
  });

  test('total internal reflection is whole, whatever `specular` is', () => {
    const { wi, weight } = packed({ ...GLTF, specular: 0, transmission: 1, volume: true }).sample(direction(120), 0.99);
    expect([wi.z, weight.x]).toEqual(near([cosOf(120), 1]));
  });
});

test.each([
  ['a mirror', CONDUCTOR, 0],
  ['brushed metal', { ...CONDUCTOR, alpha: [0.1, 0.3] }, HAS_DENSITY | ORIENTED],
  ['clear glass', DIELECTRIC, TRANSMITS | REFRACTS],
  ['frosted glass', { ...DIELECTRIC, alpha: [0.1, 0.1] }, HAS_DENSITY | TRANSMITS | REFRACTS],
  ['a sheet', SHEET, TRANSMITS],
  ['smooth plastic', PLASTIC, HAS_DENSITY],
  ["glTF's mirror", { ...GLTF, metallic: 1 }, 0],
  [
    "glTF's mirror with a map of metal",
    { ...GLTF, metallic: 1, maps: { metallic: [{ type: 'vertex-colors' }] } },
    HAS_DENSITY,
  ],
  ["glTF's opaque volume", { ...GLTF, volume: true }, HAS_DENSITY],
  ["glTF's glass", { ...GLTF, volume: true, transmission: 1 }, TRANSMITS | REFRACTS],
] as const)('%s tells the integrator what it needs, and no more', (_name, layer, traits) => {
  expect(packed(layer).material.traits).toBe(traits);
});
