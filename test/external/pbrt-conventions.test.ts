/** Renders small scenes whose pixels follow from the definitions in Physically Based Rendering, 4th edition. */

import sharp from 'sharp';
import { expect, test } from 'vitest';
import { render } from '../../dist/src/index.js';
import { loadPbrt, pfm } from '../import/pbrt/load.ts';

const [RED, GREEN, BLUE, WHITE, BLACK] = ['100', '010', '001', '111', '000'].map((bits) => [...bits].map(Number));
const QUARTERS = {
  'a.pfm': pfm(
    [RED, BLUE]
      .map((left, row) => Array.from({ length: 8 }, (_, x) => (x < 4 ? left : [GREEN, WHITE][row])))
      .flatMap((row) => Array(4).fill(row)),
  ),
};
const near = (color, digits = 2) => color.map((value) => expect.closeTo(value, digits));
const SQUARE = '"point3 P" [0 0 0  1 0 0  0 1 0  1 1 0]';
const MESH = `Shape "trianglemesh" ${SQUARE} "integer indices" [0 1 3 0 3 2]`;
const UVS = '"point2 uv" [0 0 1 0 0 1 1 1]';
const DOWNWARD = '"normal N" [0 0 -1 0 0 -1 0 0 -1 0 0 -1]';

/** The radiance that arrives at `eye` from `target`. */
async function seen(world, eye, target, files = QUARTERS, spp = 4) {
  const view = `LookAt ${eye.join(' ')} ${target.join(' ')} 0.3 1 0.2 Camera "perspective" "float fov" 0.001`;
  const scene = await loadPbrt(`${view} WorldBegin ${world}`, files, { approximate: /phimax/.test(world) });
  return [...(await render(scene, { width: 1, height: 1, spp, workers: 1 })).pixels];
}
const fromAbove = (world, [x, y], ...rest) => seen(world, [x, y, 5], [x, y, 0], ...rest);
const GLOW = 'Material "diffuse" "rgb reflectance" [0 0 0] AreaLightSource "diffuse"';

test.each([
  [MESH, WHITE],
  [`ReverseOrientation ${MESH}`, BLACK],
  [`Scale 1 1 -1 ${MESH}`, BLACK],
  [`${MESH} ${DOWNWARD}`, BLACK],
  [`ReverseOrientation ${MESH} ${DOWNWARD}`, WHITE],
  [`Scale 1 1 -1 ${MESH} ${DOWNWARD}`, WHITE],
  [`Shape "bilinearmesh" ${SQUARE}`, WHITE],
  ['Shape "disk"', WHITE],
  ['ReverseOrientation Shape "disk"', BLACK],
  ['Shape "disk" "float phimax" 90', WHITE],
  ['Rotate 90 1 0 0 Shape "cylinder"', WHITE],
  ['Shape "sphere" "float phimax" 90', WHITE],
  ['ReverseOrientation Shape "sphere"', BLACK],
])('from +z, the light %s is %j', async (shape, color) => {
  expect(await fromAbove(`${GLOW} ${shape}`, [0.3, 0.2])).toEqual(near(color));
});

const turned = (turns, radius, z) => [
  radius * Math.cos(2 * Math.PI * turns),
  radius * Math.sin(2 * Math.PI * turns),
  z,
];
const overPlane = ([x, y]) => [
  [x, y, 5],
  [x, y, 0],
];
/** An eye, and the point at (u, v) that it looks at. */
const CHARTS = [
  [`${MESH} ${UVS}`, (u, v) => overPlane([u, v])],
  [`Shape "bilinearmesh" ${SQUARE}`, (u, v) => overPlane([u, v])],
  ['Shape "disk"', (u, v) => overPlane(turned(u, 1 - v, 0))],
  ['Shape "disk" "float phimax" 180', (u, v) => overPlane(turned(u / 2, 1 - v, 0))],
  ['Shape "cylinder"', (u, v) => [5, 1].map((radius) => turned(u, radius, 2 * v - 1))],
  ['Shape "sphere"', (u, v) => [5, 1].map((r) => turned(u, r * Math.sin(Math.PI * v), -r * Math.cos(Math.PI * v)))],
];

test.each(CHARTS)("on %s, (0, 0) is an image's bottom left", async (shape, at) => {
  const world = `${GLOW} "string filename" "a.pfm" ${shape}`;
  for (const [u, v, color] of [
    [0.2, 0.8, RED],
    [0.7, 0.7, GREEN],
    [0.3, 0.2, BLUE],
  ]) {
    expect(await seen(world, ...at(u, v))).toEqual(near(color));
  }
});

const LIT = `LightSource "distant" "point3 from" [0 0 1] "point3 to" [0 0 0] "float scale" ${Math.PI}`;
const painted = (texture, shape = `${MESH} ${UVS}`) =>
  `${LIT} Texture "t" "spectrum" ${texture} Material "diffuse" "texture reflectance" "t" ${shape}`;
const IMAGE = '"imagemap" "string filename" "a.pfm"';

test('a triangle without coordinates has (0, 0), (1, 0) and (1, 1), even if it is turned over', async () => {
  const world = painted(IMAGE, 'ReverseOrientation Shape "trianglemesh" "point3 P" [0 0 0 1 0 0 0 1 0]');
  expect(await fromAbove(world, [0.1, 0.7])).toEqual(near(GREEN));
  expect(await fromAbove(world, [0.6, 0.2])).toEqual(near(WHITE));
});

test('a mapping scales and then moves (u, v), and an inverted image is 1 less its scaled self', async () => {
  const mapping = '"float uscale" 2 "float vscale" 0.5 "float udelta" 0.1 "float vdelta" 0.5';
  const world = painted(`${IMAGE} ${mapping} "float scale" 0.25 "bool invert" true`);
  expect(await fromAbove(world, [0.3, 0.3])).toEqual(near([1, 0.75, 1]));
});

test("a checkerboard's squares are one unit wide, with tex1 at the origin", async () => {
  const world = painted('"checkerboard" "float uscale" 3 "float vscale" 3 "rgb tex1" [1 0 0] "rgb tex2" [0 1 0]');
  for (const [x, y, color] of [
    [0.1, 0.2, RED],
    [0.5, 0.2, GREEN],
    [0.5, 0.6, RED],
    [0.1, 0.6, GREEN],
  ]) {
    expect(await fromAbove(world, [x, y])).toEqual(near(color));
  }
});

test("a mix's amount is the share of its second material, and as a number an image is its mean", async () => {
  const world = `${LIT} Texture "t" "float" ${IMAGE}
    MakeNamedMaterial "a" "string type" "diffuse" "rgb reflectance" [1 0 0]
    MakeNamedMaterial "b" "string type" "diffuse" "rgb reflectance" [0 1 0]
    Material "mix" "string materials" ["a" "b"] "texture amount" "t" ${MESH} ${UVS}`;
  expect(await fromAbove(world, [0.2, 0.8], QUARTERS, 8192)).toEqual(near([2 / 3, 1 / 3, 0], 1));
});

test("a PNG's alpha cuts a shape out", async () => {
  const raw = { width: 2, height: 1, channels: 4 };
  const png = await sharp(Buffer.from([255, 255, 255, 0, 0, 0, 0, 255]), { raw })
    .png()
    .toBuffer();
  const world = `LightSource "infinite" Texture "t" "float" "imagemap" "string filename" "a.png" "string filter" "point"
    Material "diffuse" "rgb reflectance" [0 0 0] ${MESH} ${UVS} "texture alpha" "t"`;
  expect(await fromAbove(world, [0.2, 0.5], { 'a.png': png })).toEqual(near(WHITE));
  expect(await fromAbove(world, [0.8, 0.5], { 'a.png': png })).toEqual(near(BLACK));
});

const SLANTED = `LightSource "distant" "point3 from" [0 0.6 0.8] "point3 to" [0 0 0] "float scale" ${Math.PI}`;

test.each([
  ['', UVS, 1],
  ['', '"point2 uv" [0 1 1 1 0 0 1 0]', 1],
  ['Translate 1 0 0 Scale -1 1 1', UVS, 0.28],
])("a normal map's green runs along normal x dp/du, with %s %s", async (transform, uvs, cosine) => {
  const material = 'Material "diffuse" "rgb reflectance" [1 1 1] "string normalmap" "n.pfm"';
  const world = `${SLANTED} ${material} ${transform} ${MESH} ${uvs}`;
  expect(await fromAbove(world, [0.3, 0.2], { 'n.pfm': pfm([[[0.5, 0.8, 0.9]]]) })).toEqual(
    near([cosine, cosine, cosine]),
  );
});

test('a displacement that falls along +y tilts the normal that way', async () => {
  const world = `${SLANTED} Texture "h" "float" "imagemap" "string filename" "h.pfm" "float scale" 0.375
    Material "diffuse" "rgb reflectance" [1 1 1] "texture displacement" "h" ${MESH} ${UVS}`;
  expect(await fromAbove(world, [0.3, 0.5], { 'h.pfm': pfm([[BLACK], [WHITE]]) })).toEqual(near(WHITE));
});

test("a sky's columns run along +x and its rows along +y, before its transform", async () => {
  const sky = 'LightSource "infinite" "string filename" "a.pfm"';
  expect(await seen(sky, [0, 0, 0], [1, -1, 1])).toEqual(near(GREEN));
  expect(await seen(sky, [0, 0, 0], [-1, 1, -1])).toEqual(near(BLUE));
  expect(await seen(`Rotate 90 0 0 1 ${sky}`, [0, 0, 0], [1, -1, 1])).toEqual(near(RED));
});

test("an orthographic camera's crop shows that part of its window, with +x to the right", async () => {
  const film = 'Film "rgb" "integer xresolution" 2 "integer yresolution" 2 "float cropwindow" [0.5 1 0 0.5]';
  const camera = 'Camera "orthographic" "float screenwindow" [0.4 0.8 0.4 0.8] PixelFilter "box"';
  const world = `Translate 0 0 1 ${GLOW} "bool twosided" true "string filename" "a.pfm" ${MESH} ${UVS}`;
  const { pixels } = await render(await loadPbrt(`${film} ${camera} WorldBegin ${world}`, QUARTERS));
  expect([...pixels]).toEqual(near(GREEN));
});

test.each(['LightSource "infinite"', 'AreaLightSource "diffuse"'])(
  'the image of %s counts towards the limit of radiance',
  async (light) => {
    const load = (scale) =>
      loadPbrt(`WorldBegin ${light} "string filename" "a.pfm" "float scale" ${scale} Shape "sphere"`, {
        'a.pfm': pfm([[[1, 1e10, 1]]]),
      });
    await expect(load(1e7)).resolves.toBeDefined();
    await expect(load(1e9)).rejects.toThrow('is brighter than the limit of 1e+18');
  },
);
