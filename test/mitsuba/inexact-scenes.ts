/** Scenes that Mitsuba 3 can render only with a stand-in. */

import type { SceneInput } from '../../dist/src/index.js';
import { ball, CARD, CLAY, card, facing, painted, STUDIO } from '../render/feature-stages.ts';

export const IMAGE = { type: 'image', image: painted(2, 2, (u, v) => [u, v, 1]) } as const;
const SHEET = { type: 'thin-dielectric' } as const;
const SPOT = {
  type: 'spot',
  position: [0, 0, 4],
  target: [0, 0, 0],
  intensity: 1,
  innerAngle: 10,
  outerAngle: 20,
} as const;
const TANGENTS = [1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1];

/** Each with words of its refusal. */
export const INEXACT_SCENES: [string, SceneInput][] = [
  ['metallic-roughness', ball({ type: 'metallic-roughness', color: IMAGE, clearcoat: 0.5 })],
  ['metallic-roughness', ball({ type: 'metallic-roughness', transmission: 0.5 })],
  [
    'metallic-roughness',
    ball({ type: 'metallic-roughness', transmission: 1, volume: true, absorption: 1, roughness: 0 }),
  ],
  ['correlated masking', ball({ type: 'conductor', alpha: 0.2, masking: 'correlated' })],
  ['misjudges a blend', ball({ type: 'blend', weight: 0.5, materials: [CLAY, { type: 'plastic' }] })],
  [
    'nest volumes',
    facing(
      [1, 0.5].map((radius) => ({
        type: 'sphere',
        center: [0, 0, 0],
        radius,
        material: { type: 'dielectric', absorption: radius },
      })),
    ),
  ],
  ['misjudges a blend', ball({ type: 'blend', weight: 0.5, materials: [{ type: 'dielectric', alpha: 0.3 }, CLAY] })],
  [
    'sheared bump map',
    ball({
      ...CLAY,
      bumpMap: {
        scale: 1,
        texture: { type: 'image', image: painted(3, 2, (u) => [u, u, u]), transform: [{ rotate: 30 }] },
      },
    }),
  ],
  ['overstates smooth plastic', ball({ type: 'plastic', ior: 2.4 })],
  ['invisible back', ball({ ...CLAY, back: 'invisible' })],
  ['a back of its own', ball({ type: 'dielectric', back: 'black' })],
  ['multiply two textures', ball({ ...CLAY, color: [IMAGE, IMAGE] })],
  ['one axis only', ball({ ...CLAY, color: { ...IMAGE, wrap: ['clamp', 'repeat'] } })],
  ['cutoff for a bilinear', ball({ ...CLAY, opacity: IMAGE, cutoff: 0.5 })],
  ['absorption depend', ball({ type: 'dielectric', absorption: 1, opacity: 0.5 })],
  ['thin-dielectric for a mask', ball({ ...SHEET, opacity: 0.5 }, { render: { maxBounces: 3 } })],
  [
    'one set of uvs',
    card({ ...CLAY, color: IMAGE, opacity: { ...IMAGE, uvSet: 1 } }, { ...CARD, secondUvs: CARD.uvs }),
  ],
  ['vertex normals', card({ ...CLAY, emission: 1 }, { ...CARD, normals: CARD.positions.map((_, at) => at % 3) })],
  ['tangents', card({ ...CLAY, normalMap: { texture: IMAGE } }, { ...CARD, tangents: TANGENTS })],
  [
    'flattened or sheared',
    facing([{ type: 'cylinder', transform: [{ scale: [1, 2, 1] }], material: { ...CLAY, emission: 1 } }]),
  ],
  ['smoothstep falloff', ball(CLAY, { lights: [{ ...SPOT, falloff: 'smoothstep' }] })],
  ['sky with the nearest', ball(CLAY, { sky: { ...STUDIO, filter: 'nearest' } })],
  ['radius of 4 deviations', ball(CLAY, { render: { filter: { type: 'gaussian', radius: 1.5 } } })],
  ['box filter has a radius', ball(CLAY, { render: { filter: { type: 'box', radius: 1 } } })],
];
