/** Scenes with no closed form, in which the estimators must agree. Those that `material` renders have large lights. */

import type { SceneInput } from '../../scene/load.ts';
import { MOTTLED } from './environments.ts';
import {
  diffuse,
  floor,
  glow,
  imageOf,
  type MaterialInput,
  overhead,
  quad,
  type ShapeInput,
  sun,
  TINT,
  turn,
} from './props.ts';

const ROUGH: readonly MaterialInput[] = [
  { type: 'conductor', metal: 'gold', alpha: [0.5, 0.3] },
  { type: 'dielectric', alpha: 0.5, absorption: [0.2, 0.5, 1] },
  { type: 'plastic', color: TINT, alpha: 0.4, distribution: 'beckmann' },
  {
    type: 'metallic-roughness',
    color: TINT,
    metallic: 0.3,
    roughness: 0.7,
    transmission: 0.5,
    clearcoat: 1,
    clearcoatRoughness: 0.6,
  },
  { type: 'blend', materials: [diffuse(TINT), { type: 'conductor' }], weight: 0.4 },
  { ...diffuse(0.7), opacity: 0.5 },
];

const CAMERA: SceneInput['camera'] = { position: [0, -3, 4], target: [0, 0, 0.2], up: [0, 0, 1], fov: 34 };

const TABLE: readonly ShapeInput[] = [
  floor({ type: 'diffuse', color: { type: 'checkerboard', colors: [0.7, 0.3] } }, 0, 3),
  ...ROUGH.map(
    (material, i): ShapeInput => ({
      type: 'sphere',
      center: [(i % 3) - 1, 1.2 * Math.floor(i / 3) - 0.6, 0.5],
      radius: 0.45,
      material,
    }),
  ),
];

export const STILL_LIFES: Readonly<Record<string, SceneInput>> = {
  'rough materials under an environment map': {
    camera: CAMERA,
    sky: { type: 'image', image: imageOf(MOTTLED), scale: 0.3, transform: [turn([1, 0, 0], 70)] },
    shapes: TABLE,
  },
  'rough materials under lamps and a small emitter': {
    camera: CAMERA,
    lights: [sun([0.6, 0, 0.8]), { type: 'point', position: [-2, -1, 3], intensity: 20 }],
    shapes: [...TABLE, quad(overhead(0, 1, 3, 1), glow(10))],
  },
  'rough materials under emitting shapes': {
    camera: CAMERA,
    shapes: [
      ...TABLE,
      quad(overhead(-2, -1, 3, 4), glow(1)),
      { type: 'sphere', center: [3.2, 0, 1.8], radius: 1.5, material: glow([2, 1, 0.5]) },
      {
        type: 'disk',
        transform: [{ scale: 1.5 }, turn([0, 1, 0], 90), { translate: [-2.5, 0, 1.6] }],
        material: glow([0.5, 1, 2]),
      },
      {
        type: 'cylinder',
        transform: [{ scale: [0.7, 0.7, 4] }, turn([0, 1, 0], 90), { translate: [-2, 3, 1.8] }],
        material: glow(1),
      },
    ],
  },
};
