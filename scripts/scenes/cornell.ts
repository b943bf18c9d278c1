/** The Cornell box, from the measurements of Cornell's Program of Computer Graphics, in millimetres. */

import type { Triple } from '../../src/scene/scene.ts';
import type { SceneInput } from '../../src/scene/schema.ts';
import { type Footprint, prism, quadMesh } from './quads.ts';

const HEIGHT = 548.8;
const DEPTH = 559.2;

// biome-ignore format: a table
const WALLS: readonly [string, string, Triple[]][] = [
  ['floor', 'white', [[552.8, 0, 0], [0, 0, 0], [0, 0, DEPTH], [549.6, 0, DEPTH]]],
  ['ceiling', 'white', [[556, HEIGHT, 0], [556, HEIGHT, DEPTH], [0, HEIGHT, DEPTH], [0, HEIGHT, 0]]],
  ['backWall', 'white', [[549.6, 0, DEPTH], [0, 0, DEPTH], [0, HEIGHT, DEPTH], [556, HEIGHT, DEPTH]]],
  ['rightWall', 'green', [[0, 0, DEPTH], [0, 0, 0], [0, HEIGHT, 0], [0, HEIGHT, DEPTH]]],
  ['leftWall', 'red', [[552.8, 0, 0], [549.6, 0, DEPTH], [556, HEIGHT, DEPTH], [556, HEIGHT, 0]]],
];

// biome-ignore format: a table
const BLOCKS: readonly [string, number, Footprint][] = [
  ['shortBlock', 165, [[130, 65], [82, 225], [240, 272], [290, 114]]],
  ['tallBlock', 330, [[423, 247], [265, 296], [314, 456], [472, 406]]],
];

export function cornellBox(): SceneInput {
  const parts = [
    ...WALLS.map(([name, material, corners]) => ({ name, material, quads: [corners] })),
    ...BLOCKS.map(([name, height, footprint]) => ({ name, material: 'white', quads: prism(footprint, 0, height) })),
  ];
  return {
    // A 35 mm lens on 25 mm film.
    camera: { position: [278, 273, -800], target: [278, 273, 0], fov: 39.3076 },
    render: { width: 512, height: 512, spp: 128 },
    materials: {
      white: { type: 'diffuse', color: [0.725, 0.71, 0.68] },
      red: { type: 'diffuse', color: [0.63, 0.065, 0.05] },
      green: { type: 'diffuse', color: [0.14, 0.45, 0.091] },
      light: { type: 'diffuse', color: 0.78, emission: [17, 12, 4] },
    },
    meshes: Object.fromEntries(parts.map(({ name, quads }) => [name, quadMesh(quads)])),
    shapes: [
      ...parts.map(({ name, material }) => ({ type: 'mesh' as const, mesh: name, material })),
      // The real light is flush with the ceiling. This one hangs just below, so that the two do not coincide.
      { type: 'quad', corner: [343, 548, 227], edge1: [0, 0, 105], edge2: [-130, 0, 0], material: 'light' },
    ],
  };
}
