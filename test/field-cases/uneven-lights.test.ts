/** A light that is weak beside the others must still be found where it matters. */

import { expect, test } from 'vitest';
import { render, type SceneInput } from '../../dist/src/index.js';
import { diffuse } from '../render/sample-scenes.ts';
import { channelOf, estimate, expectMean } from '../render/statistics.ts';

const floor = {
  type: 'quad',
  corner: [-9, 0, -8],
  edge1: [0, 0, 18],
  edge2: [18, 0, 0],
  material: diffuse(1),
} as const;
const ball = (center: [number, number, number], radius: number, emission: number) =>
  ({ type: 'sphere', center, radius, material: diffuse(0, emission) }) as const;

// Each of these gives the floor's origin a radiance of 1.
const lamp = { type: 'point', position: [0, 1, 0], intensity: Math.PI } as const;
const beam = { ...lamp, type: 'spot', target: [0, 0, 0], innerAngle: 0.1, outerAngle: 0.1 } as const;
const daylight = { type: 'distant', direction: [0, -1, 0], irradiance: Math.PI } as const;
const sun = ball([0, 1e5, 0], 1e3, 1e4);
const bulb = ball([0, 1, 0], 1e-3, 1e6);

const screen = ball([2, 2, 0], 1, 0);
const hiddenLamp = { type: 'point', position: [4, 4, 0], intensity: 1e12 } as const;
const hiddenSun = { type: 'distant', direction: [-1, -1, 0], irradiance: 1e12 } as const;

const CASES: [string, SceneInput['lights'], SceneInput['shapes'], number][] = [
  ['a narrow spot beside a lamp', [lamp, beam], [], 2],
  ['a lamp under a vast, far emitter', [lamp], [sun], 2],
  ['a small emitter that hides a hundredth of a vast, far one', [], [sun, bulb], 1.99],
  ['a lamp beside a far brighter one that is hidden', [lamp, hiddenLamp], [screen], 1],
  ['a distant lamp beside a far brighter one that is hidden', [daylight, hiddenSun], [screen], 1],
];

test.each(CASES)('%s gives its light', async (_name, lights, shapes = [], radiance) => {
  const scene: SceneInput = {
    camera: { position: [0, 0.5, 0.1], target: [0, 0, 0], fov: 1e-3 },
    sky: { type: 'constant', radiance: 0 },
    lights,
    shapes: [floor, ...shapes],
  };
  const image = await render(scene, { width: 32, height: 32, spp: 128, maxBounces: 1 });
  expect(image.nonFinite.count).toBe(0);
  expectMean(estimate(channelOf(image, 0)), radiance, 0.25);
});
