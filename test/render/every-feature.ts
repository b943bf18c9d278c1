/** One scene that needs all of the kernels, for tests that compare engines and targets. */

import type { SceneInput } from '../../dist/src/index.js';
import { CARD, KEY_LIGHT, type MaterialInput, painted, type ShapeInput, STUDIO, turn } from './feature-stages.ts';

const FLOATS = painted(5, 3, (u, v) => [0.15 + 0.8 * u, 0.9 - 0.8 * v, 0.5 + 0.4 * u * v, 0.3 + 0.7 * u]);
const BYTES = { ...FLOATS, texels: Uint8Array.from(FLOATS.texels, (value) => 255 * value) };
const IMAGE = { type: 'image', image: FLOATS } as const;
const CHECKS = { type: 'checkerboard', colors: [0.9, [0.1, 0.3, 0.6]], transform: [{ scale: 3 }] } as const;
const NORMALS = {
  texture: { type: 'image', image: painted(4, 3, (u, v) => [0.3 + 0.4 * u, 0.3 + 0.4 * v, 0.9]) },
} as const;
const GLOW = { type: 'diffuse', color: 0.2, emission: [4, 3, 2] } as const;

const MATERIALS: MaterialInput[] = [
  { type: 'conductor', metal: 'gold', alpha: [0.1, 0.4] },
  {
    type: 'conductor',
    metal: 'copper',
    alpha: 0.3,
    distribution: 'beckmann',
    bumpMap: { texture: IMAGE, scale: 0.05 },
  },
  { type: 'dielectric', absorption: [0.3, 1, 2] },
  { type: 'dielectric', alpha: 0.2, masking: 'correlated' },
  { type: 'thin-dielectric' },
  { type: 'plastic', color: { type: 'image', image: BYTES, colorSpace: 'srgb', wrap: 'mirror' } },
  { type: 'plastic', alpha: 0.2, nonlinear: true, opacity: 0.7 },
  {
    type: 'metallic-roughness',
    metallic: 0.3,
    roughness: IMAGE,
    clearcoat: 1,
    clearcoatNormalMap: NORMALS,
    emission: 0.3,
  },
  { type: 'metallic-roughness', metallic: 0, roughness: 0.3, transmission: 0.8, volume: true, absorption: 1 },
  { type: 'blend', weight: CHECKS, materials: [{ type: 'glass' }, { type: 'fuzzy-metal', color: 0.8, fuzz: 0.2 }] },
];

const BALLS = MATERIALS.map(
  (material, i): ShapeInput => ({
    type: 'sphere',
    center: [(i % 5) - 2, 0.46, i < 5 ? 1 : -0.3],
    radius: 0.45,
    material,
  }),
);

const SPARKS = Array.from(
  { length: 9 },
  (_, i): ShapeInput => ({ type: 'sphere', center: [i / 2 - 2, 1.6, 0.4], radius: 0.06, material: GLOW }),
);

const PAINTED = { type: 'diffuse', color: { type: 'vertex-colors' }, normalMap: NORMALS, back: 'invisible' } as const;
const card = (x: number, flip: number): ShapeInput => ({
  type: 'mesh',
  mesh: 'card',
  transform: [{ scale: [0.4 * flip, 0.4, 1] }, { translate: [x, 1.3, -1.4] }],
  material: PAINTED,
});

export const EVERY_FEATURE: SceneInput = {
  camera: { position: [0.3, 3, 6], target: [0, 0.6, 0], fov: 32 },
  render: { filter: 'gaussian' },
  sky: { ...STUDIO, scale: 0.4 },
  lights: [
    KEY_LIGHT,
    { type: 'point', position: [2, 2, 2], intensity: 2 },
    { type: 'spot', position: [-2, 3, 2], target: [-1, 0, 0], intensity: 9, innerAngle: 10, outerAngle: 30 },
  ],
  meshes: { card: { ...CARD, colors: [1, 0.1, 0.1, 0.1, 0.9, 0.2, 0.1, 0.2, 1, 0.9, 0.8, 0] } },
  shapes: [
    {
      type: 'rectangle',
      transform: [{ scale: 5 }, turn([1, 0, 0], -90)],
      material: { type: 'diffuse', color: CHECKS },
    },
    ...BALLS,
    ...SPARKS,
    card(-0.6, 1),
    card(0.6, -1),
    {
      type: 'quad',
      corner: [-3, 0.1, -1],
      edge1: [0, 1.5, 0],
      edge2: [0, 0, 2.5],
      material: { ...GLOW, emission: [2, IMAGE] },
    },
    { type: 'disk', transform: [{ scale: [0.5, 0.3, 1] }, { translate: [2, 1.4, -1.4] }], material: GLOW },
    {
      type: 'cylinder',
      transform: [{ scale: [0.3, 0.2, 1] }, turn([1, 0, 0], -80), { translate: [-2, 0.8, -1.3] }],
      material: { ...GLOW, opacity: CHECKS },
    },
  ],
};
