/** Rays that leave a surface must neither hit it again nor start beyond a neighbouring one. */

import { describe, expect, test } from 'vitest';
import { render, type SceneInput } from '../../dist/src/index.js';
import { ball, cube, type Point, type Pose, placed, pose, rod, type Solid } from '../geometry/solids.ts';
import { diffuse, WHITE_SKY } from './sample-scenes.ts';
import { channelOf, estimate } from './statistics.ts';

const GREY = diffuse(0.5);
const FRAME = { width: 32, height: 32, spp: 32, maxBounces: 1 };

/** A point that rounding puts on an edge may step off beyond the next face. No more than this share of paths do. */
const LEAK: number = 1e-4;

function view({ apply }: Pose, from: Point, to: Point, fov: number): SceneInput['camera'] {
  return { position: apply(from), target: apply(to), up: [0.1, 1, 0.2], fov };
}

/** The share of paths that reach the sky after one bounce. The view must hold nothing but grey surfaces. */
async function escaping(camera: SceneInput['camera'], shapes: SceneInput['shapes']): Promise<number> {
  return estimate(channelOf(await render({ camera, sky: WHITE_SKY, shapes }, FRAME), 0)).mean / 0.5;
}

/** Keeps the scene from being packed about a far shape's centre. */
const ANCHOR = { type: 'sphere', center: [0, 0, 0], radius: 1e-9, material: GREY } as const;

const POSES: [string, Pose, SceneInput['shapes']][] = [
  ['as it is', pose(1, undefined), []],
  ...[1e-5, 1e-3, 1, 1e4, 1e8].map((scale): [string, Pose, []] => [
    `tilted, at scale ${scale}`,
    pose(scale, `${scale}`),
    [],
  ]),
  ['mirrored and stretched', pose([-1, 1.5, 0.7], 'mirror'), []],
  ['1e7 from the origin', pose(1, 'far', [1e7, -3e6, 2e6]), []],
  ['30 from the centre of its scene', pose(1, 'aside', [20, -20, 10]), [ANCHOR]],
];

describe.each([
  ['a cube', cube(), false],
  ['an instanced cube', cube(), true],
  ['a ball of 512 faces', ball(3), false],
  ['an instanced ball of 512 faces', ball(3), true],
])('%s', (_name, solid, instanced) => {
  describe.each(POSES)('%s', (_where, where, others) => {
    const shapes = [...placed(solid, where, instanced, GREY), ...others];

    test('shows exactly its albedo in a furnace', async () => {
      expect(await escaping(view(where, [1.5, 1.2, 2], [0, 0, 0], 20), shapes)).toBe(1);
    });

    test('keeps the sky out', async () => {
      expect(await escaping(view(where, [0.1, 0.2, 0.3], [1, 1, 1], 110), shapes)).toBeLessThan(LEAK);
    });
  });
});

describe.each([
  [1e-5, [0, 0, 0]],
  [1, [0, 0, 0]],
  [5e5, [0, 0, 0]],
  [1, [1e7, -3e6, 2e6]],
  [1, [900, -700, 800]],
  [1e-2, [30, 20, -10]],
] as [number, Point][])('a sphere of radius %f at %j', (radius, center) => {
  const where = pose(radius, 'sphere', center);
  const anchored = Math.abs(center[0]) > 0 && Math.abs(center[0]) < 1e3;
  const shapes = [{ type: 'sphere', center, radius, material: GREY } as const, ...(anchored ? [ANCHOR] : [])];

  test.each([1.001, 3, 1000])('shows exactly its albedo in a furnace, from %f radii away', async (distance) => {
    expect(await escaping(view(where, [0, 0, distance], [0, 0, 0], 60 / distance), shapes)).toBe(1);
  });

  test('keeps the sky out', async () => {
    expect(await escaping(view(where, [0.5, 0.2, 0.7], [1, 0, 0], 110), shapes)).toBe(0);
  });
});

describe.each([1e2, 1e4, 1e6])('a floor %f wide', (width) => {
  const floor = ({ apply }: Pose) => {
    const corners = [0, 1, 2, 3].flatMap((i) => apply([width * ((i & 1) - 0.4), 0, width * ((i >> 1) - 0.5)]));
    return { type: 'mesh', mesh: { positions: corners, indices: [0, 2, 1, 1, 2, 3] }, material: GREY } as const;
  };

  test.each([
    ['level', pose(1, undefined)],
    ['raised', pose(1, undefined, [0, 3.7, 0])],
    ['tilted', pose(1, 'floor')],
  ])('shows exactly its albedo in a furnace when %s', async (_how, where) => {
    expect(await escaping(view(where, [0, 2, 3], [0, 0, 0], 30), [floor(where)])).toBe(1);
  });

  test('is dark under a lid a thousandth high', async () => {
    const lid = placed(cube(), pose([1, 1e-3, 1], undefined), false, GREY);
    const level = pose(1, undefined);
    expect(await escaping(view(level, [0, 5e-4, 1e-3], [0, 0, 0], 30), [floor(level), ...lid])).toBe(0);
  });
});

describe.each([
  [300, 1024, 1],
  [1000, 32, 0.01],
  [5000, 16, 0.001],
])('a tilted rod of slivers %i times as long as wide', (_ratio, sides, radius) => {
  describe.each([
    ['as a copy', false],
    ['as an instance', true],
  ])('%s', (_how, instanced) => {
    const worst = async (measure: (where: Pose, shapes: SceneInput['shapes']) => Promise<number>) => {
      const poses = ['a', 'b', 'c'].map((turn) => pose(1, turn));
      const shares = poses.map((where) => measure(where, placed(rod(sides, radius), where, instanced, GREY)));
      return Math.max(...(await Promise.all(shares)));
    };

    test('hardly shadows itself', async () => {
      const shadowed = async (where: Pose, shapes: SceneInput['shapes']) =>
        Math.abs(1 - (await escaping(view(where, [3 * radius, radius, 0.1], [0, 0, 0.1], 10), shapes)));
      expect(await worst(shadowed)).toBeLessThan(LEAK);
    });

    test('keeps the sky out', async () => {
      const leaked = (where: Pose, shapes: SceneInput['shapes']) =>
        escaping(view(where, [0, 0, 0.1], [1, 0.3, 0.5], 110), shapes);
      expect(await worst(leaked)).toBeLessThan(LEAK);
    });
  });
});

test('a closed box keeps out the light of a lamp just outside it, over any number of bounces', async () => {
  const where = pose(1, 'box');
  const lamp = { type: 'sphere', center: where.apply([1.2, 0, 0]), radius: 0.19, material: diffuse(0, 100) } as const;
  const shapes = [...placed(cube(), where, false, diffuse(0.8)), lamp];
  const scene = { camera: view(where, [0, 0, 0], [1, 0, 0], 110), sky: WHITE_SKY, shapes };
  expect(estimate(channelOf(await render(scene, { width: 32, height: 32, spp: 64 }), 0)).mean).toBeLessThan(LEAK);
});

test('a closed mesh with smooth normals keeps the sky out', async () => {
  const where = pose(1, 'smooth');
  const smooth: Solid & { normals: Float64Array } = { ...ball(2), normals: ball(2).positions };
  const camera = view(where, [0.1, 0.2, 0.3], [1, 1, 1], 110);
  expect(await escaping(camera, placed(smooth, where, false, GREY))).toBeLessThan(LEAK);
});
