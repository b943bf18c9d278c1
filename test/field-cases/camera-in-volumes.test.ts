/** With an index of 1 and an absorption of 1, a white sky shows as e^-(the length within the medium). */

import { expect, test } from 'vitest';
import { render, type SceneInput } from '../../dist/src/index.js';
import { WHITE_SKY } from '../render/sample-scenes.ts';

const ink = () => ({ type: 'dielectric', ior: 1, absorption: 1 }) as const;
type Material = ReturnType<typeof ink> | 'ink';
const ball = (radius: number, material: Material, inward = false) =>
  ({ type: 'sphere', center: [0, 0, 0], radius, material, inward }) as const;
const wall = (axis: [number, number, number], degrees: number): NonNullable<SceneInput['shapes']>[number] => ({
  type: 'rectangle',
  transform: [{ translate: [0, 0, 1] }, { rotate: { axis, degrees } }],
  material: ink(),
});
const walls = [
  ...[0, 90, 180, 270].map((degrees) => wall([0, 1, 0], degrees)),
  ...[90, 270].map((degrees) => wall([1, 0, 0], degrees)),
];

const tiles = walls.flatMap((whole) =>
  Array.from({ length: 225 }, (_, i): SceneInput['shapes'][number] => ({
    type: 'rectangle',
    transform: [
      { translate: [2 * (i % 15) - 14, 2 * Math.floor(i / 15) - 14, 0] },
      { scale: 1 / 15 },
      ...whole.transform,
    ],
    material: 'ink',
  })),
);

const sceneOf = (shapes: SceneInput['shapes']): SceneInput => ({
  camera: { position: [0, 0, 0], target: [0, 0, -1], fov: 1e-3 },
  sky: WHITE_SKY,
  materials: { ink: ink() },
  shapes,
});

const CASES: [string, SceneInput['shapes'], number][] = [
  ['six walls, each with a material of its own', walls, 1],
  ['walls of many small tiles', tiles, 1],
  ['two nested balls of one material', [ball(0.5, 'ink'), ball(2, 'ink')], 2],
  ['a bubble with a material of its own', [ball(0.5, ink(), true), ball(2, ink())], 1.5],
  ['a bubble within six walls', [ball(0.25, ink(), true), ...walls], 0.75],
  [
    'a ball whose back alone is clear',
    [{ ...ball(2, 'ink'), material: { type: 'diffuse', color: 0, back: ink() } }],
    2,
  ],
];

test.each(CASES)('a camera within %s sees what Beer and Lambert give', async (_name, shapes, length) => {
  const { pixels } = await render(sceneOf(shapes), { width: 32, height: 32, spp: 64 });
  expect(pixels.reduce((sum, value) => sum + value) / pixels.length).toBeCloseTo(Math.exp(-length), 1.5);
});
