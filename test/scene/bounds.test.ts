import { expect, test } from 'vitest';
import { IDENTITY } from '../../src/scene/affine.ts';
import { meshBounds, sceneBounds } from '../../src/scene/bounds.ts';
import { DEFAULT_MATERIAL as material } from '../../src/scene/import/default-material.ts';
import type { Mesh, Shape } from '../../src/scene/scene.ts';

const positions = Float64Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 99, 99, 99);
const mesh: Mesh = { positions, indices: Uint32Array.of(0, 1, 2), materials: [material] };
const shear = [1, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 5];

test('a vertex that no triangle uses lies outside the bounds', () => {
  expect(meshBounds(mesh)).toEqual({ min: [0, 0, 0], max: [1, 1, 0] });
});

test('an empty scene has no bounds', () => {
  expect(sceneBounds([])).toBeUndefined();
});

test('the bounds of a mesh used once touch its transformed vertices', () => {
  expect(sceneBounds([{ type: 'mesh', mesh, transform: shear }])).toEqual({ min: [0, 0, 5], max: [1, 1, 5] });
});

test('a sphere reaches one radius from its centre', () => {
  const sphere: Shape = { type: 'sphere', center: [1, 2, 3], radius: 2, inward: false, material };
  expect(sceneBounds([sphere])).toEqual({ min: [-1, 0, 1], max: [3, 4, 5] });
});

test('10,000 instances read the vertices no more often than 2 do', () => {
  const measure = (count: number) => {
    let reads = 0;
    const counted = {
      ...mesh,
      get positions() {
        reads++;
        return positions;
      },
    };
    const shapes = Array.from(
      { length: count },
      (_, i): Shape => ({ type: 'mesh', mesh: counted, transform: IDENTITY.with(3, i) }),
    );
    return { bounds: sceneBounds(shapes), reads };
  };
  expect(measure(10_000)).toEqual({ bounds: { min: [0, 0, 0], max: [10_000, 1, 0] }, reads: measure(2).reads });
});
