/** Masks, blends and sides. */

import type { Triple } from '../../scene/scene.ts';
import { polygonFormFactor } from '../truths/form-factors.ts';
import { plus, times } from '../truths/vectors.ts';
import { floorUnder } from './area-lights.ts';
import type { Case, ClosedForm } from './closed-form.ts';
import { seenFrom } from './interfaces.ts';
import {
  block,
  diffuse,
  floor,
  GEM,
  glow,
  type MaterialInput,
  overhead,
  quad,
  type ShapeInput,
  TINT,
} from './props.ts';

function veil(opacity: number, cutoff?: number): MaterialInput {
  return { ...diffuse(0), opacity, cutoff };
}

/** A ray through the origin crosses each twice, and each crossing is a chance of its own. */
function veiledSolids(): Case[] {
  const material = veil(0.125);
  const gem = (x: number): ShapeInput => ({
    type: 'mesh',
    mesh: GEM,
    transform: [{ scale: 0.5 }, { translate: [x, 0, 0] }],
    material,
  });
  const solids: Record<string, ShapeInput[]> = {
    'a sphere': [{ type: 'sphere', center: [0, 0.1, 0], radius: 0.5, material }],
    'a cylinder': [{ type: 'cylinder', transform: [{ scale: [0.2, 0.2, 1] }, { translate: [0, 0, -0.5] }], material }],
    'two disks': [0, 0.1].map((z) => ({ type: 'disk', transform: [{ translate: [0, 0, z] }], material })),
    'an instance': [gem(0.1), gem(9)],
  };
  return Object.entries(solids).map(([label, shapes]) => seenFrom(50, label, shapes, 0.875 ** 2));
}

function veiledLight(): Case {
  const corners = overhead(-3, -2, 1, 6);
  const between: ShapeInput[] = [
    floor(veil(0.25), 0.125),
    { type: 'sphere', center: [0, 0, 0], radius: 0.0625, material: veil(0.125) },
  ];
  return floorUnder(
    'a light behind masks',
    [quad(corners, glow(1)), ...between],
    0.75 * 0.875 * polygonFormFactor(corners),
  );
}

const OTHER: Triple = [0.3, 0.6, 0.9];

function blend(label: string, second: MaterialInput): Case {
  const material: MaterialInput = { type: 'blend', materials: [diffuse(TINT), second], weight: 0.3 };
  const truth = plus(times(TINT, 0.7), OTHER, 0.3);
  const dome: ShapeInput = { type: 'sphere', center: [0, 0, 0], radius: 1.5, inward: true, material: glow(1) };
  return seenFrom(50, label, [floor(material), dome], truth);
}

function sides(): Case[] {
  const backed = (back: MaterialInput['back']): ShapeInput[] => [floor({ ...diffuse(TINT), back })];
  const pane = (shape: ShapeInput, label: string, truth: number): Case =>
    floorUnder(
      label,
      [shape, quad(overhead(-3, -2, 1, 6), glow(1))],
      truth * polygonFormFactor(overhead(-3, -2, 1, 6)),
    );
  const oneWay: MaterialInput = { ...diffuse(0), back: 'invisible' };
  return [
    seenFrom(130, 'the same back', backed(undefined), TINT),
    seenFrom(130, 'a black back', backed('black'), 0),
    seenFrom(130, 'an invisible back', backed('invisible'), 1),
    seenFrom(130, 'a back of its own', backed(diffuse(OTHER)), OTHER),
    seenFrom(50, 'the front of that', backed(diffuse(OTHER)), TINT),
    pane(floor(oneWay, 0.125), 'a light behind an invisible back', 1),
    pane(quad(overhead(-2, -2, 0.125, 4), oneWay), 'a light behind its front', 0),
  ];
}

export const LAYERS: readonly ClosedForm[] = [
  {
    name: 'masks',
    cases: () => [
      seenFrom(50, 'a quad', [floor(veil(0.25))], 0.75),
      seenFrom(50, 'under the cutoff', [floor(veil(0.4, 0.5))], 1),
      seenFrom(50, 'at the cutoff', [floor(veil(0.5, 0.5))], 0),
      seenFrom(50, 'a cube', [block(veil(0.125), -0.5, 0)], 0.875 ** 2),
      ...veiledSolids(),
      veiledLight(),
    ],
  },
  {
    name: 'blend',
    cases: () => [
      blend('two diffuse layers', diffuse(OTHER)),
      blend('diffuse and mirror', { type: 'conductor', color: OTHER }),
    ],
  },
  { name: 'sides', cases: sides },
];
