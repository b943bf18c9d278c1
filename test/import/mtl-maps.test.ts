import fc from 'fast-check';
import { expect, test } from 'vitest';
import { IMAGES, LINEAR_128, loadMaterial, loadObj, near, TRIANGLE } from './samples.ts';

const material = async (statements, options = {}) => (await loadMaterial(statements, options)).materials[0];
const colorMap = async (rest) => (await material(`map_Kd ${rest}`)).maps.color[0];
const color = (name) => ({ type: 'image', image: IMAGES[name], srgb: true, channel: 'rgb' });
const number = (name, channel = 'luminance') => ({ type: 'image', image: IMAGES[name], srgb: false, channel });
const reds = ({ image }) => [...image.texels.filter((_, at) => at % 4 === 0)];
const WHITE = [1, 1, 1];

test.each([
  ['Kd .5; map_Kd a.png', { type: 'diffuse', color: [0.5, 0.5, 0.5], maps: { color: [color('a.png')] } }],
  ['MAP_KD a.png', { color: WHITE }],
  ['Kd 0; map_Kd a.png; Ni 1.5; illum 4', { type: 'diffuse', color: WHITE }],
  ['Ke 2; map_Ke a.png', { emission: [2, 2, 2], emitsBothSides: true, maps: { emission: [color('a.png')] } }],
  ['Ke 0; map_Ke bright.exr', { emission: WHITE, maps: { emission: [color('bright.exr')] } }],
  [
    'Kd .5; Ks .25; map_Kd a.png; map_Ks grey.png',
    { materials: [{ maps: { color: [color('a.png')] } }, { maps: { color: [color('grey.png')] } }] },
  ],
  ['Kd 1; map_Ks grey.png', { type: 'plastic', specularColor: WHITE, maps: { specularColor: [color('grey.png')] } }],
  ['d .5; map_d grey.png', { opacity: 0.5, maps: { opacity: [number('grey.png')] } }],
  ['map_d leaf.png', { opacity: 1, maps: { opacity: [number('leaf.png', 'a')] } }],
  ['map_Kd a.png; map_d a.png', { maps: { color: [color('a.png')], opacity: [number('a.png', 'a')] } }],
  ['map_d -imfchan g leaf.png', { maps: { opacity: [number('leaf.png', 'g')] } }],
  ['map_d -imfchan m a.png', { maps: { opacity: [number('a.png', 'a')] } }],
  ['bump -bm .02 -mm .3 2 grey.png', { relief: { type: 'bump', texture: number('grey.png'), scale: 0.04 } }],
  ['bump a.png; map_bump a.png', { relief: { type: 'bump', scale: 1 } }],
  ['bump -imfchan r normals.png', { relief: { type: 'bump', texture: number('normals.png', 'r') } }],
  ['map_Bump -bm .5 normals.png', { relief: { type: 'normal', texture: number('normals.png', 'rgb'), scale: 0.5 } }],
  ['norm a.png', { relief: { type: 'normal', texture: number('a.png', 'rgb'), scale: 1 } }],
  [
    'Pr .5; map_Pr -imfchan g a.png; Pm 0; map_Pm -imfchan b a.png; map_Pc grey.png; map_Pcr a.png',
    {
      ...{ type: 'metallic-roughness', roughness: 0.5, metallic: 1, clearcoat: 1, clearcoatRoughness: 1 },
      maps: {
        roughness: [number('a.png', 'g')],
        metallic: [number('a.png', 'b')],
        clearcoat: [number('grey.png')],
        clearcoatRoughness: [number('a.png')],
      },
    },
  ],
  ['Ni 1.5; illum 7; map_Pr grey.png', { alpha: [1, 1], maps: { alpha: [number('grey.png'), number('grey.png')] } }],
])('%j needs no stand-in', async (statements, expected) => {
  expect(await material(statements)).toMatchObject(expected);
});

test("Blender's maps replace their constants, and map_Ns and map_refl are its roughness and metallic", async () => {
  const statements = 'Ns 225; Kd .8; Ks .5; map_Kd a.png; map_Ks a.png; map_Ns grey.png; map_refl leaf.png';
  expect(await material(statements, { header: "# Blender MTL File: 'a.blend'\n" })).toMatchObject({
    ...{ color: WHITE, roughness: 1, metallic: 1, specularColor: [2, 2, 2] },
    maps: { roughness: [number('grey.png')], metallic: [number('leaf.png')], specularColor: [number('a.png')] },
  });
});

test('map_Ns multiplies the exponent', async () => {
  const widths = [0, 30, (150 * 201) / 255, 150].map((exponent) => Math.sqrt(2 / (exponent + 2)));
  const metal = await material('Kd 0; Ks 1; Ns 150; map_Ns grey.png');
  expect([metal.alpha, reds(metal.maps.alpha[0])]).toEqual([[1, 1], near(...widths)]);
  const coated = await material('Kd 1; Ks 1; Ns 150; map_Ns grey.png');
  expect([coated.roughness, reds(coated.maps.roughness[0])]).toEqual([1, near(...widths.map(Math.sqrt))]);
});

test('-mm maps decoded texels to base + gain t, within 0 and 1', async () => {
  const { image, srgb } = await colorMap('-mm -.1 2 a.png');
  expect([srgb, [...image.texels]]).toEqual([false, near(1, 2 * LINEAR_128 - 0.1, 0, 1, 0, 0, 0, 1)]);
  expect(reds((await material('map_d -mm .2 .8 leaf.png')).maps.opacity[0])).toEqual(near(1, 0.2));
});

test('-s and -o act on coordinates whose v runs up', async () => {
  const value = fc.integer({ min: -40, max: 40 }).map((n) => n / 8 + 1 / 16);
  const property = fc.asyncProperty(fc.array(value, { minLength: 6, maxLength: 6 }), async ([su, sv, ou, ov, u, v]) => {
    const [a, b, c, d, e, f] = (await colorMap(`-o ${ou} ${ov} 0 -s ${su} ${sv} a.png`)).transform;
    expect([a * u + b * (1 - v) + c, 1 - (d * u + e * (1 - v) + f)]).toEqual(near(su * u + ou, sv * v + ov));
  });
  await fc.assert(property, { seed: 1 });
});

test.each([
  ['a.png', { wrap: ['repeat', 'repeat'], filter: 'bilinear', transform: [1, 0, 0, 0, 1, 0] }],
  ['-clamp ON a.png', { wrap: ['clamp', 'clamp'] }],
  ['-colorspace linear a.png', { srgb: false }],
  ['-s 3 old oak #2.png # a comment', { ...color('old oak #2.png'), transform: [3, 0, 0, 0, 1, 0] }],
  ['-s 3 2', { ...color('2'), transform: [3, 0, 0, 0, 1, 0] }],
  ['-blendu on -blendv on -cc off -t 0 0 0 -boost 2 -texres 64 -mm 0 1 -s 1 1 0 "a.png"', color('a.png')],
])('map_Kd %s is read', async (rest, expected) => {
  expect(await colorMap(rest)).toMatchObject(expected);
});

test.each([
  ['map_Kd -blendu off a.png', 'blending turned off by -blendu'],
  ['map_Kd -blendv off a.png', 'blending turned off by -blendv'],
  ['map_Kd -cc on a.png', 'colour correction by -cc'],
  ['map_Kd -t 0 1 a.png', 'turbulence by -t'],
  ['map_Kd -type sphere a.png', 'a projection by -type sphere'],
  ['map_d -imfchan z a.png', 'a depth channel'],
  ['map_Kd bright.exr', 'texels above 1'],
  ['norm -mm 0 2 normals.png', '-mm or -imfchan on a normal map'],
  ['bump grey.png; norm normals.png', 'a second bump or normal map'],
])('%j is refused as %s, or gets one sentence', async (statements, name) => {
  const problem = `a.mtl:2:1: material "m" has ${name}`;
  await expect(loadMaterial(statements)).rejects.toThrow(problem);
  const { approximations } = await loadMaterial(statements, { approximate: true });
  expect(approximations).toEqual([expect.stringContaining(problem)]);
});

test.each([
  ['map_Kd lost.png', 'a.mtl:2:1: material "m" has an unreadable texture: cannot find "lost.png"'],
  ['map_Kd -s 1 0 a.png', 'a.mtl:2:8: -s gives a scale of 0'],
  ['map_Kd -o 1e30 a.png', 'a.mtl:2:11: expected a number from -1e9 to 1e9'],
  ['map_Kd -clamp a.png', 'a.mtl:2:15: expected one of on, off, found "a.png"'],
  ['map_Kd -clamp on', "expected an image's file name"],
  ['bump -bm nan a.png', 'a.mtl:2:10: expected a finite number'],
  ['map_Kd -spin 3 a.png', 'a.mtl:2:8: expected one of -s, -o'],
])('%j has no stand-in', async (statements, message) => {
  await expect(loadMaterial(statements, { approximate: true })).rejects.toThrow(message);
});

test('a map on a mesh without vt is refused, or left out', async () => {
  const source = `mtllib a.mtl\n${TRIANGLE}usemtl m\nf 1 2 3`;
  const libraries = { 'a.mtl': 'newmtl m\nmap_Kd a.png' };
  await expect(loadObj(source, { libraries })).rejects.toThrow('a.mtl:2:1: material "m" has a map on a mesh without');
  expect((await loadObj(source, { libraries, approximate: true })).materials[0]).not.toHaveProperty('maps');
});

test('vertex colours multiply the diffuse colour and its map', async () => {
  const source = `mtllib a.mtl\n${TRIANGLE}v 1 1 1 1 0 0\nvt 0 0\nusemtl m\nf 1/1 2/1 4/1`;
  const { materials } = await loadObj(source, { libraries: { 'a.mtl': 'newmtl m\nKd .5\nmap_Kd a.png' } });
  expect(materials).toMatchObject([
    { color: [0.5, 0.5, 0.5], maps: { color: [color('a.png'), { type: 'vertex-colors' }] } },
  ]);
});
