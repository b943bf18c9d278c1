/** What only importers put into a scene: clip planes, other axes and mirrors of the view, sky projections and ranges. */

import { expect, test } from 'vitest';
import { loadScene, render, type Scene, type SceneInput } from '../../dist/src/index.js';
import { IDENTITY } from '../../dist/src/scene/affine.js';
import { channelOf } from './statistics.ts';

const AHEAD = { position: [0, 0, 0], target: [0, 0, -1], fov: 90 } as const;
const SHARP = { spp: 1, filter: { type: 'box', radius: 0 } } as const;

const screen = (x: number, z: number, emission: number) =>
  ({
    type: 'quad',
    corner: [x, -50, z],
    edge1: [100, 0, 0],
    edge2: [0, 100, 0],
    material: { type: 'diffuse', color: 0, emission },
  }) as const;

async function withCamera(input: SceneInput, changes: Partial<NonNullable<Scene['camera']>>): Promise<Scene> {
  const scene = await loadScene({ camera: AHEAD, ...input });
  return { ...scene, camera: { ...(scene.camera as NonNullable<Scene['camera']>), ...changes } };
}

test.each([
  [{}, 1],
  [{ near: 1.01 }, 2],
  [{ near: 0.99, far: 1.01 }, 1],
  [{ near: 1.01, far: 1.99 }, 7],
  [{ near: 1.01, far: 1.99, viewHeight: 1 }, 7],
])('a camera clipped to %o sees %i in every pixel, since its planes are flat', async (planes, seen) => {
  const input = { shapes: [screen(-50, -1, 1), screen(-50, -2, 2)], sky: { type: 'constant', radiance: 7 } } as const;
  const image = await render(await withCamera(input, planes), { ...SHARP, width: 5, height: 3 });
  expect(new Set(image.pixels)).toEqual(new Set([seen]));
});

test.each([
  ['y', 6],
  ['smaller', 6],
  ['x', 8],
  ['larger', 8],
  ['diagonal', 10],
] as const)('in an image of 8x6, a field of view along %s spans %i pixels', async (fovAxis, pixels) => {
  // At 90 degrees, the last column looks along x = 7 / pixels.
  const lastOf = async (edge: number) => {
    const scene = await withCamera({ shapes: [screen(edge, -1, 1)] }, { fovAxis });
    return channelOf(await render(scene, { ...SHARP, width: 8, height: 6 }), 0)[7];
  };
  expect([await lastOf(6.99 / pixels), await lastOf(7.01 / pixels)]).toEqual([1, 0]);
});

test('a mirrored camera has +x on its left', async () => {
  const scene = await withCamera({ shapes: [screen(0, -1, 1)] }, { mirrored: true });
  expect(channelOf(await render(scene, { ...SHARP, width: 2, height: 1 }), 0)).toEqual([1, 0]);
});

async function floorUnder(
  projection: 'poles' | 'equal-area',
  width: number,
  greys: number[],
  up: 0 | 1 | 2,
): Promise<Scene> {
  const axis = (offset: number, size: number) =>
    [0, 1, 2].map((i) => (i === (up + offset) % 3 ? size : 0)) as [number, number, number];
  const corner = [0, 1, 2].map((i) => (i === up ? 0 : -1)) as [number, number, number];
  const scene = await loadScene({
    camera: { position: axis(0, 1), target: [0, 0, 0], up: axis(1, 1), fov: 10 },
    shapes: [{ type: 'quad', corner, edge1: axis(1, 2), edge2: axis(2, 2), material: { type: 'diffuse', color: 1 } }],
  });
  const image = { width, height: greys.length / width, texels: Float32Array.from(greys.flatMap((g) => [g, g, g, 1])) };
  const filter = projection === 'poles' ? 'bilinear' : 'nearest';
  const map = { image, srgb: false, filter, scale: [1, 1, 1], orientation: IDENTITY, projection } as const;
  return { ...scene, sky: { bottom: [0, 0, 0], top: [0, 0, 0], map } };
}

test.each([
  // Radiance 1 - angle / 180 degrees, whose mean under the cosine is 3/4.
  ['two rows at the poles', 'poles', 1, [1, 0], 1, 3 / 4],
  ['the quadrant of +x and -y, from +x', 'equal-area', 2, [0, 1, 0, 0], 0, 1 / 2],
  ['the quadrant of +x and -y, from +y', 'equal-area', 2, [0, 1, 0, 0], 1, 0],
  // The middle square has z = 1 - (|u| + |v|)^2 over |u|, |v| < 1/3, whose mean is 47/54.
  ['the middle ninth, from +z', 'equal-area', 3, [0, 0, 0, 0, 1, 0, 0, 0, 0], 2, (4 / 9) * (47 / 54)],
] as const)(
  'a white floor under %s has its closed form by each estimator',
  async (_, projection, width, greys, up, truth) => {
    const scene = await floorUnder(projection, width, [...greys], up);
    for (const estimator of ['mis', 'material', 'light'] as const) {
      const values = channelOf(await render(scene, { width: 8, height: 8, spp: 1500, estimator }), 0);
      expect(Math.abs(values.reduce((sum, value) => sum + value) / values.length - truth)).toBeLessThan(0.012);
    }
  },
);

test.each([
  [4, 15 / 16],
  [2, 0],
])('a point light at 2 with a range of %i keeps %f of its light', async (range, kept) => {
  const scene = await loadScene({
    camera: AHEAD,
    lights: [{ type: 'point', position: [0, 0, 1], intensity: 4 * Math.PI }],
    shapes: [{ ...screen(-50, -1, 0), material: { type: 'diffuse', color: 1 } }],
  });
  const image = await render({ ...scene, lamps: [{ ...scene.lamps[0], range }] }, { ...SHARP, width: 1, height: 1 });
  expect(image.pixels[0]).toBeCloseTo(kept, 5);
});

test('a camera cannot be chosen once a scene is loaded, but the same choice may be repeated', async () => {
  const input = { camera: AHEAD, shapes: [screen(-50, -1, 1)] };
  const options = { ...SHARP, width: 1, height: 1, camera: '0' };
  await expect(render(await loadScene(input), options)).rejects.toThrow('camera has no effect');
  expect((await render(await loadScene(input, options), options)).pixels[0]).toBe(1);
});
