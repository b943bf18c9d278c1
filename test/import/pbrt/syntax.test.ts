import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadScene } from '../../../dist/src/index.js';
import { readUnzipped } from '../../../dist/src/scene/import/pbrt/unzip.js';
import { temporaryFolder } from '../../temporary-folder.ts';
import { asciiPly, loadPbrt, loadWorld, TRIANGLE } from './load.ts';

const near = (...values) => values.map((value) => expect.closeTo(value, 4));
const PLY = asciiPly(['0 0 0', '1 0 0', '0 1 0'], ['3 0 1 2']);

test("an empty scene has pbrt's defaults", async () => {
  const { settings, camera, sky } = await loadWorld('');
  const filter = { type: 'gaussian', radius: 1.5, deviation: 0.5 };
  expect(settings).toEqual({ width: 1280, height: 720, spp: 16, maxBounces: 5, filter });
  expect(camera).toMatchObject({ fov: 90, fovAxis: 'smaller', mirrored: true, target: [0, 0, 1] });
  expect(sky.top).toEqual([0, 0, 0]);
});

test('numbers keep their values, however the tokens are spaced', async () => {
  const gap = fc.constantFrom(' ', '\t', '\r\n', ' # a "comment" [\n', '\n\n');
  const numbers = fc.array(fc.double({ min: -1e30, max: 1e30, noNaN: true }), { minLength: 9, maxLength: 9 });
  const property = fc.asyncProperty(numbers, gap, fc.boolean(), async (values, space, tight) => {
    const tokens = ['Shape', '"trianglemesh"', '"point3 P"', '[', values.join(space), ']'];
    const { shapes } = await loadPbrt(`\ufeffWorldBegin${space}${tokens.join(tight ? '' : space)}`);
    expect([...shapes[0].mesh.positions]).toEqual(values.map((value) => value + 0));
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test('the last transform is applied first, and blocks and coordinate systems restore it', async () => {
  const { shapes } = await loadWorld(`Translate 1 0 0 Rotate 90 0 0 1 CoordinateSystem "turned"
    AttributeBegin Scale 2 2 2 Translate 1 0 0 Shape "sphere" AttributeEnd Shape "sphere"
    Transform [1 0 0 0  0 1 0 0  0 0 1 0  7 8 9 1] Shape "sphere"
    CoordSysTransform "turned" ConcatTransform [1 0 0 0  0 1 0 0  0 0 1 0  0 3 0 1] Shape "sphere"`);
  const expected = [near(1, 2, 0, 2), near(1, 0, 0, 1), near(7, 8, 9, 1), near(-2, 0, 0, 1)];
  expect(shapes.map(({ center, radius }) => [...center, radius])).toEqual(expected);
});

test('an included file changes the state, an imported one does not, and both look beside the first file', async () => {
  const files = {
    'sub/a.pbrt': 'Translate 1 0 0 Include "sub/b.pbrt.gz"',
    'sub/b.pbrt.gz': gzipSync('Shape "sphere"'),
  };
  const { shapes } = await loadWorld('Import "SUB\\a.pbrt" Include "sub/a.pbrt" Shape "sphere"', files);
  expect(shapes.map(({ center }) => center[0])).toEqual([1, 1, 1]);
});

test('a scene and its PLY files may be gzipped, and shapes of one file share a mesh', async () => {
  const shape = 'Shape "plymesh" "string filename" "a.ply.gz"\n';
  const folder = temporaryFolder({ 'a.pbrt.gz': gzipSync(`WorldBegin ${shape}${shape}`), 'a.ply.gz': gzipSync(PLY) });
  const { shapes } = await loadScene(join(folder, 'a.pbrt.gz'));
  expect([...shapes[0].mesh.positions]).toEqual([0, 0, 0, 1, 0, 0, 0, 1, 0]);
  expect(shapes[1].mesh).toBe(shapes[0].mesh);
});

test('decompression stops at its limit', async () => {
  const folder = temporaryFolder({ 'a.gz': gzipSync(Buffer.alloc(2000)) });
  await expect(readUnzipped(join(folder, 'a.gz'), 1000)).rejects.toThrow('past the limit of 1000 bytes');
});

test('names may be used before they are defined, and instances share a mesh and a material', async () => {
  const { shapes } = await loadWorld(`ObjectInstance "o" Translate 0 0 2 ObjectInstance "o" Identity
    ObjectBegin "o" NamedMaterial "m" Translate 5 0 0 ${TRIANGLE} ObjectEnd
    MakeNamedMaterial "m" "string type" "diffuse" "texture reflectance" "t"
    Texture "t" "spectrum" "scale" "rgb tex" [0.2 0.4 0.8] "float scale" 0.5`);
  expect(shapes.map(({ transform }) => [transform[3], transform[11]])).toEqual([near(5, 0), near(5, 2)]);
  expect(shapes[0].material.color).toEqual([0.1, 0.2, 0.4]);
  expect([shapes[1].mesh === shapes[0].mesh, shapes[1].material === shapes[0].material]).toEqual([true, true]);
});

test("Attribute gives defaults within its block, under a shape's own values", async () => {
  const { shapes } = await loadWorld(`AttributeBegin Attribute "shape" "float radius" 3 ${TRIANGLE}
    Shape "sphere" Shape "sphere" "float radius" 2 AttributeEnd Shape "sphere"`);
  expect(shapes.map(({ radius }) => radius)).toEqual([undefined, 3, 2, 1]);
});

test("lights are normalised as pbrt's are, and the film scales them", async () => {
  const { lamps, sky, shapes } =
    await loadPbrt(`Film "rgb" "float iso" 400 Camera "perspective" "float shutterclose" 0.5
    WorldBegin LightSource "point" "float power" ${4 * Math.PI} "rgb I" [1 2 3]
    LightSource "spot" "float power" ${Math.PI} "float coneangle" 90 "float conedeltaangle" 90
    LightSource "distant" "float illuminance" 3 "float scale" 2
    LightSource "infinite" "float illuminance" ${Math.PI} LightSource "infinite"
    AreaLightSource "diffuse" "float power" ${Math.PI} "bool twosided" true ${TRIANGLE}`);
  expect(lamps.map((lamp) => lamp.intensity ?? lamp.irradiance)).toEqual([
    near(2, 4, 6),
    near(2, 2, 2),
    near(12, 12, 12),
  ]);
  expect([sky.top, shapes[0].mesh.materials[0].emission]).toEqual([near(4, 4, 4), near(2, 2, 2)]);
});

test("a blackbody at 2856 K has the colour of the CIE's illuminant A, and a luminance of 1", async () => {
  const { lamps } = await loadWorld(
    'LightSource "point" "blackbody I" 2856 LightSource "point" "spectrum I" "stdillum-A"',
  );
  // Illuminant A's X, Y, Z of 1.0985, 1 and 0.3558, in linear sRGB.
  for (const { intensity } of lamps) {
    for (const [c, value] of [1.845, 0.826, 0.233].entries()) expect(Math.abs(intensity[c] - value)).toBeLessThan(0.02);
  }
});

test('a flat reflectance spectrum is a grey, and one of long waves is red', async () => {
  const diffuse = (spectrum) => `Material "diffuse" "spectrum reflectance" ${spectrum} Shape "sphere" `;
  const files = { 'red.spd': '# nm value\n600 0\n601 0.8\n900 0.8\n' };
  const { shapes } = await loadWorld(diffuse('[300 0.3 900 0.3]') + diffuse('"red.spd"'), files);
  expect(shapes[0].material.color).toEqual(near(0.3, 0.3, 0.3));
  expect(shapes[1].material.color.map((value) => Math.round(2 * value))).toEqual([1, 0, 0]);
});

test('roughness is remapped by its square root, and an interface is left out', async () => {
  const { shapes } = await loadWorld(`Material "conductor" "float roughness" 0.04 "float vroughness" 0.25 Shape "sphere"
    Material "dielectric" "float roughness" 0.04 "bool remaproughness" "false" Shape "sphere"
    Material "interface" Shape "sphere"`);
  expect(shapes.map(({ material }) => material.alpha)).toEqual([near(0.2, 0.5), near(0.04, 0.04)]);
});

test('a centred window narrows the view', async () => {
  const film = 'Film "rgb" "integer xresolution" 8 "integer yresolution" 8 "float cropwindow" [0.25 0.75 0.25 0.75]';
  const { camera, settings } = await loadPbrt(`${film} WorldBegin`);
  expect([camera.fov, settings.width]).toEqual(near((360 / Math.PI) * Math.atan(0.5), 4));
});

const FILES = {
  'cycle.pbrt': 'Include "./scene.pbrt"',
  'bent.ply': asciiPly(['0 0 0', '1 0 0', '1 1 1', '0 1 0'], ['4 0 1 2 3']),
  'cut.ply.gz': gzipSync(PLY).subarray(0, 30),
};

test.each([
  ['WorldEnd', /scene.pbrt:2:1: .*pbrt-v3.*pbrt --upgrade/],
  ['Material "matte"', /2:1: .*pbrt-v3.*pbrt --upgrade/],
  ['Include "cycle.pbrt"', /cycle.pbrt:1:9: .*cycle/],
  ['Include "https://example.invalid/a.pbrt"', /2:9: .*is a URL/],
  ['Shape "plymesh" "string filename" "none.ply"', /2:17: cannot find "none.ply"/],
  ['Shape "plymesh" "string filename" "cut.ply.gz"', /2:17: .*cut.ply.gz: the gzip data is damaged/],
  ['Shape "teapot"', /2:1: Shape "teapot" is unknown/],
  ['Shap "sphere"', /2:1: expected a directive, such as Shape, found "Shap"/],
  ['Shape "sphere" "float radius" [1', /cut off/],
  ['Shape "sphere" "integer radius" 1', /2:16: .*wrong type/],
  [`${TRIANGLE} "integer indices" [0 1 3]`, /holds 3, but there are 3 vertices/],
  ['Scale 1 0 1 Shape "disk"', /2:13: .*flattens/],
  ['AttributeBegin', /2:1: this AttributeBegin has no AttributeEnd/],
  ['Camera "perspective"', /2:1: Camera may not come after WorldBegin/],
  ['NamedMaterial "m" Shape "disk"', /2:15: there is no material named "m"/],
  [
    'MakeNamedMaterial "m" "string type" "mix" "string materials" ["m" "m"] NamedMaterial "m" Shape "disk"',
    /of itself/,
  ],
  ['Texture "t" "float" "scale" "texture tex" "t" Shape "disk" "texture alpha" "t"', /2:1: .*of itself/],
])('%s is refused even with --approximate', async (text, message) => {
  await expect(loadWorld(text, FILES, { approximate: true })).rejects.toThrow(message);
});

test.each([
  ['Shape "sphere" "float radious" 2', '"radious"'],
  ['MediumInterface "fog" ""', '"fog"'],
  ['ActiveTransform EndTime Translate 1 0 0 Shape "disk"', 'motion'],
  ['Material "dielectric" "spectrum eta" "glass-BK7" Shape "disk"', 'dispersion'],
  ['Material "coateddiffuse" "float thickness" 1 Shape "disk"', '"coateddiffuse"'],
  ['Scale 1 2 1 Shape "sphere"', 'stretched'],
  ['Shape "cylinder" "float phimax" 90', 'only a part'],
  ['Shape "bilinearmesh" "point3 P" [0 0 0 1 0 0 0 1 0 1 1 1]', 'not flat'],
  ['Shape "plymesh" "string filename" "bent.ply"', 'not flat'],
  ['ColorSpace "rec2020" LightSource "point" "rgb I" [1 1 1]', 'rec2020'],
])('%s needs --approximate, which lists it', async (text, name) => {
  await expect(loadWorld(text, FILES)).rejects.toThrow(new RegExp(`scene.pbrt:2:\\d+: .*${name}.*--approximate`));
  const { approximations } = await loadWorld(text, FILES, { approximate: true });
  expect(approximations).toEqual([expect.stringContaining(name)]);
});
