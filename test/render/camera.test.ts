import { expect, test } from 'vitest';
import { render, type SceneInput } from '../../dist/src/index.js';
import { diffuse } from './sample-scenes.ts';
import { channelOf, estimate, expectMean } from './statistics.ts';

const AHEAD = { position: [0, 0, 0], target: [0, 0, -1], fov: 90 } as const;

/** An emitter of radiance 1 that faces the camera. */
function card(left: number, bottom: number, width: number, height: number, distance: number): SceneInput['shapes'] {
  const corner = [left, bottom, -distance] as const;
  return [{ type: 'quad', corner, edge1: [width, 0, 0], edge2: [0, height, 0], material: diffuse(0, 1) }];
}

test('pixel (0, 0) is top left, the field of view is vertical, and pixels are square', async () => {
  const image = await render({ camera: AHEAD, shapes: card(-2, 0, 1, 1, 1) }, { width: 4, height: 2, spp: 256 });
  expect(channelOf(image, 0)).toEqual([1, 0, 0, 0, 0, 0, 0, 0]);
});

test('the rays of a 2x2 image at 90 degrees are centred half way to each edge', async () => {
  const spp = 2 ** 14;
  const image = await render({ camera: AHEAD, shapes: card(-0.5, -0.5, 1, 1, 1) }, { width: 2, height: 2, spp });
  for (const mean of channelOf(image, 0)) expectMean({ mean, error: Math.sqrt((0.25 * 0.75) / spp) }, 0.25, 0.02);
});

test('a lens leaves the plane in focus sharp, out to the corners', async () => {
  const camera = { ...AHEAD, lensRadius: 0.5, focusDistance: 3 };
  const image = await render({ camera, shapes: card(-6, 0, 3, 3, 3) }, { width: 4, height: 2, spp: 256 });
  expect(channelOf(image, 0)).toEqual([1, 0, 0, 0, 0, 0, 0, 0]);
});

test('a lens is a uniform disk: an edge half way across its cone of rays cuts off a circular segment', async () => {
  const camera = { ...AHEAD, fov: 1e-4, lensRadius: 0.4, focusDistance: 2 };
  const image = await render({ camera, shapes: card(0.1, -1, 2, 2, 1) }, { width: 32, height: 32, spp: 64 });
  expectMean(estimate(channelOf(image, 0)), 1 / 3 - Math.sqrt(3) / (4 * Math.PI), 0.008);
});
