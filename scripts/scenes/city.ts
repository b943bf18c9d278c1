/** A waterfront at dusk: a few kinds of tower, instanced over a grid, with lit windows, seen through a thin lens. */

import seedrandom from 'seedrandom';
import type { Triple } from '../../src/scene/scene.ts';
import type { SceneInput } from '../../src/scene/schema.ts';
import { type Footprint, prism, quadMesh } from './quads.ts';

type Shape = SceneInput['shapes'][number];
type Draw = () => number;

/** In metres. A tower is square, and its windows lie on a grid of bays and storeys. */
const BLOCK = 26;
const HALF_WIDTH = 8;
const BAY = 4;
const STOREY = 4;
const QUAY = 2;

const COLUMNS = 21;
const ROWS = 9;
const STOREYS_BY_KIND = [3, 4, 6, 8, 11, 15, 20, 26];
const FACADES = ['chalk', 'chalk', 'sand', 'brick', 'slate', 'teal'];
const LAMPS = ['amber', 'amber', 'amber', 'white'];

export function city(seed: string): SceneInput {
  // The terminator keeps seeds such as '1' and '11' apart.
  const draw = seedrandom(`${seed}\0`);
  const kinds = STOREYS_BY_KIND.flatMap((storeys, kind) => [
    [`tower${kind}`, quadMesh(tower(storeys))],
    [`windows${kind}`, quadMesh(litWindows(storeys, draw))],
  ]);
  const shapes = waterfront();
  for (let row = 0; row < ROWS; row++) {
    for (let column = 0; column < COLUMNS; column++) shapes.push(...building(column - (COLUMNS - 1) / 2, row, draw));
  }
  return {
    camera: { position: [150, 58, 270], target: [-5, 24, -50], fov: 27, lensRadius: 1.6, focusDistance: 335 },
    render: { width: 960, height: 540, spp: 64 },
    sky: { type: 'gradient', bottom: [0.42, 0.16, 0.1], top: [0, 0.1, 0.42] },
    materials: {
      water: { type: 'fuzzy-metal', color: [0.35, 0.45, 0.5], fuzz: 0.05 },
      street: { type: 'diffuse', color: 0.25 },
      chalk: { type: 'diffuse', color: [0.7, 0.68, 0.66] },
      sand: { type: 'diffuse', color: [0.62, 0.48, 0.32] },
      brick: { type: 'diffuse', color: [0.45, 0.18, 0.12] },
      slate: { type: 'diffuse', color: [0.14, 0.2, 0.26] },
      teal: { type: 'diffuse', color: [0.16, 0.36, 0.4] },
      amber: { type: 'diffuse', color: 0, emission: [2.4, 1.2, 0.35] },
      white: { type: 'diffuse', color: 0, emission: [1.1, 1.5, 1.7] },
      sun: { type: 'diffuse', color: 0, emission: [26, 11, 3.6] },
    },
    meshes: Object.fromEntries(kinds),
    shapes,
  };
}

function waterfront(): Shape[] {
  const [side, front, back] = [(COLUMNS * BLOCK) / 2, BLOCK * 0.75, -ROWS * BLOCK];
  return [
    { type: 'quad', corner: [-9000, 0, -9000], edge1: [0, 0, 18000], edge2: [18000, 0, 0], material: 'water' },
    { type: 'mesh', mesh: quadMesh(prism(rectangle(-side, side, back, front), 0, QUAY)), material: 'street' },
    { type: 'sphere', center: [-4000, 1300, 2600], radius: 1200, material: 'sun' },
  ];
}

/** Towers are tallest downtown, a few rows back from the middle of the shore. */
function building(column: number, row: number, draw: Draw): Shape[] {
  const downtown = 1 / (1 + (column * column) / 20 + ((row - 4) * (row - 4)) / 9);
  const kind = Math.floor(STOREYS_BY_KIND.length * downtown * (0.3 + 0.7 * draw()) + 0.99 * draw() * (1 - downtown));
  const translate: Triple = [column * BLOCK, QUAY, -row * BLOCK];
  const transform = [{ rotate: { axis: [0, 1, 0] as const, degrees: pick([0, 90, 180, 270], draw) } }, { translate }];
  return [
    { type: 'mesh', mesh: `tower${kind}`, material: pick(FACADES, draw), transform },
    { type: 'mesh', mesh: `windows${kind}`, material: pick(LAMPS, draw), transform },
  ];
}

function tower(storeys: number): Triple[][] {
  const roof = storeys * STOREY + 1;
  const parts = [prism(square(HALF_WIDTH), 0, roof), prism(rectangle(-6, 2, -5, 4), roof, roof + 3)];
  if (storeys > 12) parts.push(prism(square(0.4), roof + 3, roof + storeys));
  return parts.flat();
}

function litWindows(storeys: number, draw: Draw): Triple[][] {
  const out = HALF_WIDTH + 0.1;
  const walls: ((along: number, y: number) => Triple)[] = [
    (along, y) => [along, y, out],
    (along, y) => [out, y, -along],
    (along, y) => [-along, y, -out],
    (along, y) => [-out, y, along],
  ];
  const windows: Triple[][] = [];
  for (const at of walls) {
    for (let y = 2; y < storeys * STOREY; y += STOREY) {
      for (let left = 1 - HALF_WIDTH; left < HALF_WIDTH; left += BAY) {
        if (draw() < 0.35) windows.push([at(left, y), at(left + 2, y), at(left + 2, y + 2), at(left, y + 2)]);
      }
    }
  }
  return windows;
}

function square(half: number): Footprint {
  return rectangle(-half, half, -half, half);
}

function rectangle(left: number, right: number, back: number, front: number): Footprint {
  return [
    [left, back],
    [left, front],
    [right, front],
    [right, back],
  ];
}

function pick<T>(choices: readonly T[], draw: Draw): T {
  return choices[Math.floor(draw() * choices.length)];
}
