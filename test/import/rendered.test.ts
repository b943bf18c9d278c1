import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { render } from '../../dist/src/index.js';
import { temporaryFolder } from '../temporary-folder.ts';
import { LINEAR_128 } from './samples.ts';

const SQUARE = `mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1
f 1/1 2/2 3/3 4/4\n`;
const [RED, GREEN, BLUE, GREY] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [128, 128, 128],
];
const QUARTERS = [RED, GREEN, BLUE, GREY];
const WHITE_SKY = { sky: { type: 'constant', radiance: 1 } };

/** The mean colour of the square about (x, y), seen head on. `a.png` is 8 texels a side, by `texel(column, row)`. */
async function seen(statements, [x, y], lighting, texel = (column, row) => QUARTERS[(column >> 2) + 2 * (row >> 2)]) {
  const bytes = Buffer.from(Array.from({ length: 64 }, (_, i) => texel(i % 8, i >> 3)).flat());
  const folder = temporaryFolder({
    'a.obj': SQUARE,
    'a.mtl': `newmtl m\n${statements.replaceAll('; ', '\n')}`,
    'a.png': await sharp(bytes, { raw: { width: 8, height: 8, channels: 3 } })
      .png()
      .toBuffer(),
  });
  const camera = { position: [x, y, 1], target: [x, y, 0], viewHeight: 0.01 };
  const scene = { camera, ...lighting, shapes: [{ type: 'mesh', mesh: { file: join(folder, 'a.obj') } }] };
  return [...(await render(scene, { width: 1, height: 1, spp: 65_536, workers: 1 })).pixels];
}

/** The noisiest of these means has a standard error of 0.002. */
const about = (color) => color.map((value) => expect.toSatisfy((found) => Math.abs(found - value) < 0.008));
const grey = (value) => [value, value, value];

test.each([
  ['map_Kd a.png', [0.25, 0.75], [1, 0, 0]],
  ['map_Kd a.png', [0.25, 0.25], [0, 0, 1]],
  ['Kd .5; map_Kd a.png', [0.75, 0.25], grey(0.5 * LINEAR_128)],
  ['map_Kd -s .5 .5 -o .5 .5 a.png', [0.5, 0.5], [0, 1, 0]],
  ['map_Kd -o 1 0 -clamp on a.png', [0.25, 0.75], [0, 1, 0]],
  ['Kd 0; Ke 2; map_Ke a.png', [0.75, 0.75], [0, 2, 0]],
  ['Kd 0; map_d a.png', [0.75, 0.25], grey(1 - 128 / 255)],
  ['Kd .2; d .25', [0.5, 0.5], grey(0.75 + 0.25 * 0.2)],
  ['Kd .4 .1 0; Ks .1 .2 .5; illum 3', [0.5, 0.5], [0.5, 0.3, 0.5]],
  ['Kd .4 .1 0; Ks .1 .2 .5; Ns 1000', [0.5, 0.5], [0.5, 0.3, 0.5]],
])('under a white sky, %j at %j is %j', async (statements, point, color) => {
  expect(await seen(statements, point, WHITE_SKY)).toEqual(about(color));
});

/** Each gives the normal (0, 0.6, 0.8), which the light meets squarely. The heights rise by 0.75 down the image. */
test.each([
  ['map_Bump a.png', () => [128, 204, 230]],
  ['bump -bm 0.796875 a.png', (_, row) => grey(30 * row)],
])('%j tilts the surface towards a light from above', async (statement, texel) => {
  const lighting = {
    sky: { type: 'constant', radiance: 0 },
    lights: [{ type: 'distant', direction: [0, -0.6, -0.8], irradiance: Math.PI }],
  };
  expect(await seen(`Kd 1; ${statement}`, [0.5, 0.5], lighting, texel)).toEqual(about(grey(1)));
});
