import seedrandom from 'seedrandom';
import { describe, expect, test } from 'vitest';
import { intersectRays } from '../../dist/src/index.js';
import { ball, cube, type Point, type Pose, placed, pose, rod, type Solid, vertexOf } from './solids.ts';

const between = (a: Point, b: Point, share: number): Point => a.map((x, axis) => x + share * (b[axis] - x)) as Point;

/** Each triangle's corners, and the middle and one random point of each of its edges. */
function seams(solid: Solid, random: () => number): Point[] {
  return [...solid.indices].flatMap((index, at) => {
    const [from, to] = [vertexOf(solid, index), vertexOf(solid, solid.indices[at % 3 === 2 ? at - 2 : at + 1])];
    return [0, 0.5, random()].map((share) => between(from, to, share));
  });
}

/** Each reaches its target at t = 1. */
function raysTo(targets: readonly Point[], from: Point, { apply }: Pose): number[] {
  const origin = apply(from);
  return targets.flatMap((target) => [...origin, ...apply(target).map((x, axis) => x - origin[axis])]);
}

const worstGap = (distances: Float32Array): number => distances.reduce((gap, t) => Math.max(gap, Math.abs(t - 1)), 0);

/** An octahedron, one of whose edges is split on one side only. A triangle with no area closes the seam. */
function stitched(): Solid {
  const { positions, indices } = ball(0);
  return {
    positions: Float64Array.of(...positions, 0.25, 0.75, 0),
    indices: Uint32Array.of(0, 6, 2, 6, 1, 2, 0, 1, 6, ...indices.subarray(3)),
  };
}

const POSES: [string, Pose][] = [
  ['as it is', pose(1, undefined)],
  ...[1e-3, 1e-2, 0.1, 1, 10, 100, 1e3, 1e4].map((scale): [string, Pose] => [
    `at scale ${scale}`,
    pose(scale, `${scale}`),
  ]),
  ['mirrored and stretched', pose([-1, 3, 0.3], 'mirror')],
  ['1e7 from the origin', pose(1, 'far', [1e7, -3e6, 2e6])],
  ['at scale 1e-3 and 1e6 from the origin', pose(1e-3, 'small', [-1e6, 1e5, 3e5])],
];

describe.each([
  ['a cube', cube()],
  ['a ball of 512 faces', ball(3)],
  ['a rod of slivers', rod(128, 0.3)],
  ['a mesh sealed by a triangle with no area', stitched()],
])('%s', (name, solid) => {
  const targets = seams(solid, seedrandom(name));
  const insides: Point[] = [
    [0, 0, 0],
    [0.11, -0.07, 0.23],
  ];

  describe.each([
    ['as a copy', false],
    ['as an instance', true],
  ])('%s', (_how, instanced) => {
    test.each(POSES)('stops every ray from inside at the vertex or edge that it aims at, %s', async (_where, where) => {
      const rays = Float64Array.from(insides.flatMap((from) => raysTo(targets, from, where)));
      const { distance } = await intersectRays({ shapes: placed(solid, where, instanced) }, rays);
      expect(worstGap(distance)).toBeLessThan(1e-3);
    });

    test('stops every such ray when it lies 10,000 of its sizes from the centre of the scene', async () => {
      const where = pose(1, 'aside', [1e4, -7e3, 3e3]);
      const shapes = [...placed(solid, where, instanced), ...placed(ball(0), pose(1, undefined), false)];
      const { distance } = await intersectRays({ shapes }, Float64Array.from(raysTo(targets, insides[1], where)));
      expect(worstGap(distance)).toBeLessThan(0.5);
    });

    test.each([3, 1000])('stops rays from %i sizes outside at the near side', async (away) => {
      const where = pose(1, 'outside');
      const rays = targets.flatMap((target) => raysTo([target], between([0, 0, 0], target, away), where));
      const { distance } = await intersectRays({ shapes: placed(solid, where, instanced) }, Float64Array.from(rays));
      expect(worstGap(distance) * away).toBeLessThan(0.05);
    });
  });
});

test('rays from the centre of an octahedron meet its vertices and edges to 1e-6, under 1000 rotations', async () => {
  const solid = ball(0);
  const targets = Array.from({ length: 18 }, (_, index) => vertexOf(ball(1), index));
  let worst = 0;
  for (let turn = 0; turn < 1000; turn++) {
    const where = pose(1, `${turn}`);
    const rays = Float64Array.from(raysTo(targets, [0, 0, 0], where));
    const { distance } = await intersectRays({ shapes: placed(solid, where, false) }, rays);
    worst = distance.reduce((gap, t, i) => Math.max(gap, Math.abs(t - (i < 6 ? 1 : Math.SQRT1_2))), worst);
  }
  expect(worst).toBeLessThan(1e-6);
});

test('a ray that meets an axis-aligned wall at a slope below 1e-6 stops there', async () => {
  const { positions, indices } = cube();
  const mesh = { positions: Float32Array.from(positions, (x) => (x > 0 ? 1 : 0)), indices };
  const random = seedrandom('skim');
  const rays = Array.from({ length: 1000 }, () => {
    const [x, z] = [random(), random()];
    return [x, 1e-8, z, random() - x, -1e-8, random() - z];
  });
  const { distance } = await intersectRays({ shapes: [{ type: 'mesh', mesh }] }, Float32Array.from(rays.flat()));
  expect(worstGap(distance)).toBeLessThan(1e-3);
});

test('a ray that runs almost along a long, turned tube stops at its wall', async () => {
  const { positions, indices } = cube();
  const turn = (x: number, y: number, z: number): number[] => [0.8 * x - 0.6 * y, 0.6 * x + 0.8 * y, 1e4 * z];
  const unit = Array.from(positions, (x) => (x > 0 ? 1 : 0));
  const turned = unit.flatMap((x, at) => (at % 3 === 0 ? turn(x, unit[at + 1], unit[at + 2]) : []));
  const random = seedrandom('tube');
  const rays = Array.from({ length: 1000 }, () => {
    const [x, z] = [0.1 + 0.8 * random(), random()];
    return [...turn(x, 1e-3, z), ...turn(random() - x, -1e-3, random() - z)];
  });
  const mesh = { positions: Float32Array.from(turned), indices };
  const { distance } = await intersectRays({ shapes: [{ type: 'mesh', mesh }] }, Float32Array.from(rays.flat()));
  expect(worstGap(distance)).toBeLessThan(0.01);
});
