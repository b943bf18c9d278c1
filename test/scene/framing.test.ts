import fc from 'fast-check';
import { expect, test } from 'vitest';
import { frameShapes } from '../../src/scene/framing.ts';
import { loadScene } from '../../src/scene/load.ts';
import type { Camera, Triple } from '../../src/scene/scene.ts';
import { cross, dot, length, normalize, subtract } from '../../src/scene/triple.ts';

const coordinate = fc.integer({ min: -20, max: 20 });
const point = fc.tuple(coordinate, coordinate, coordinate);
const normalOf = ([a, b, c]: Triple[]) => cross(subtract(b, a), subtract(c, a));
const triangle = fc.tuple(point, point, point).filter((corners) => length(normalOf(corners)) > 0);
const forward = (camera: Camera) => normalize(subtract(camera.target, camera.position));

async function frame(corners: Triple[], aspect: number, emission = 0) {
  const material = { type: 'diffuse', color: 0.5, emission } as const;
  const { shapes } = await loadScene({ shapes: [{ type: 'mesh', mesh: { positions: corners.flat() }, material }] });
  return frameShapes(shapes, aspect);
}

/** 1 at the edge of the image. */
function reach(camera: Camera, aspect: number, p: Triple) {
  const right = normalize(cross(forward(camera), camera.up));
  const offset = subtract(p, camera.position);
  const halfHeight = Math.max(0, dot(offset, forward(camera))) * Math.tan((camera.fov * Math.PI) / 360);
  return (
    Math.max(Math.abs(dot(offset, right)) / aspect, Math.abs(dot(offset, cross(right, forward(camera))))) / halfHeight
  );
}

test('any triangle is wholly in view, and not edge-on, at any aspect and distance from the origin', async () => {
  const cases = [triangle, fc.constantFrom(0.2, 1, 16 / 9), fc.constantFrom(0, 1e7), fc.constantFrom(0, 1)] as const;
  await fc.assert(
    fc.asyncProperty(...cases, async (corners, aspect, shift, emission) => {
      const moved = corners.map(([x, y, z]): Triple => [x + shift, y, z - shift]);
      const camera = await frame(moved, aspect, emission);
      for (const corner of moved) expect(reach(camera, aspect, corner)).toBeLessThan(1);
      expect(Math.abs(dot(normalize(normalOf(corners)), forward(camera)))).toBeGreaterThan(0.12);
    }),
    { seed: 1, numRuns: 300 },
  );
});

// biome-ignore format: three faces of a corner
const CORNER: Triple[] = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0, 0], [0, 0, 1], [1, 0, 0]];

test('a solid is seen from above, from the right and from +z, and nearly fills the image', async () => {
  const camera = await frame(CORNER, 1.5);
  expect(forward(camera).map(Math.sign)).toEqual([-1, -1, -1]);
  expect(Math.max(...CORNER.map((corner) => reach(camera, 1.5, corner)))).toBeGreaterThan(0.85);
});

test('a scene that emits is seen straight down -z', async () => {
  expect(forward(await frame(CORNER, 1, 1))).toEqual([0, 0, -1]);
});

test('an empty scene and a single point get a usable camera', async () => {
  for (const camera of [frameShapes([], 1), await frame([CORNER[1], CORNER[1], CORNER[1]], 1)]) {
    expect(length(forward(camera))).toBeCloseTo(1);
  }
});
