/** Scenes for the export to glTF, beyond the feature scenes that it shares with the export to Mitsuba. */

import { loadScene, type Scene, type SceneInput } from '../../dist/src/index.js';
import {
  ABOUT_FACE,
  ball,
  CARD,
  CLAY,
  card,
  cardShape,
  DARKNESS,
  facing,
  KEY_LIGHT,
  painted,
  STUDIO,
  turn,
  yard,
} from '../render/feature-stages.ts';

export const IMAGE = { type: 'image', image: painted(4, 3, (u, v) => [u, v, 1 - u * v, 1 - u / 2]) } as const;
const WAVES = { type: 'image', image: painted(4, 4, (u, v) => [0.2 + 0.6 * u, 0.8 - 0.5 * v, 0.9]) } as const;
const channel = (name: 'r' | 'g' | 'b' | 'a') => ({ ...IMAGE, channel: name }) as const;
const PAINT = { type: 'metallic-roughness', color: [0.7, 0.4, 0.2], metallic: 0, roughness: 0.4 } as const;
const COLORS = [1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1];
const SPOT = { type: 'spot', position: [0, 0, 4], target: [0, 0, 0], intensity: [9, 30, 20], outerAngle: 20 } as const;
const GLOW = { ...CLAY, emission: [3, 2, 0.5] } as const;
const lit = (...shape: Parameters<typeof cardShape>) => facing([cardShape(...shape)], { lights: [KEY_LIGHT] });

export const EXACT_SCENES: Record<string, SceneInput> = {
  'textured metallic-roughness': lit({ ...PAINT, color: IMAGE, metallic: channel('r'), roughness: channel('g') }),
  'textured specular': card({ ...PAINT, color: 0, ior: 2.2, specular: channel('g'), specularColor: [2, IMAGE] }),
  'textured clear coat': lit({
    ...PAINT,
    color: 0.05,
    clearcoat: channel('b'),
    clearcoatRoughness: channel('r'),
    clearcoatNormalMap: { texture: WAVES, scale: 0.7 },
  }),
  'thin wall': card({ ...PAINT, transmission: channel('g'), roughness: 0.2 }),
  'absorbing volume': facing([
    {
      type: 'cube',
      transform: [{ scale: 0.8 }, turn([1, 1, 0], 40)],
      material: { ...PAINT, color: 1, roughness: 0, ior: 1.3, transmission: 1, volume: true, absorption: [1, 0.3, 0] },
    },
  ]),
  'checkerboard on a mesh without uvs': card(
    { ...CLAY, color: { type: 'checkerboard', colors: [0.1, [0.9, 0.5, 0.2]], transform: [{ scale: 2 }] } },
    { ...CARD, uvs: undefined },
  ),
  'white mirror': card({ type: 'fuzzy-metal', color: 1 }),
  'white GGX conductor': card({ type: 'conductor', alpha: 0.3, masking: 'correlated' }),
  'bright, turned emission': card({
    ...CLAY,
    emission: {
      type: 'image',
      image: painted(4, 4, (u, v) => [9 * u, v, 0.1]),
      wrap: ['clamp', 'mirror'],
      transform: [{ scale: [2, -0.7] }, { rotate: 25 }, { translate: [0.3, 0.1] }],
    },
  }),
  'back of an emitter': card(GLOW, CARD, ABOUT_FACE),
  'black back that emits': card({ ...GLOW, emitsBothSides: true, back: 'black' }, CARD, ABOUT_FACE),
  'invisible back': card({ ...CLAY, back: 'invisible' }, CARD, ABOUT_FACE),
  'normal map on a back': lit({ ...CLAY, back: { ...PAINT, normalMap: { texture: WAVES } } }, CARD, [
    turn([0, 1, 0], 170),
    { scale: [-1, 1, 1] },
  ]),
  'given tangents': lit(
    { ...PAINT, normalMap: { texture: WAVES } },
    { ...CARD, tangents: [0, 1, 2, 3].flatMap(() => [1, 2, 0, -1]) },
  ),
  'cut out': card({ ...CLAY, color: IMAGE, opacity: channel('g'), cutoff: 0.4 }),
  'vertex colours and an image': card(
    { ...CLAY, color: [IMAGE, { type: 'vertex-colors' }], opacity: { type: 'vertex-colors', channel: 'g' } },
    { ...CARD, colors: COLORS },
  ),
  'two sets of uvs': card(
    { ...CLAY, color: IMAGE, emission: { ...WAVES, uvSet: 1 } },
    { ...CARD, secondUvs: CARD.uvs.toReversed() },
  ),
  lamps: facing([cardShape(CLAY)], {
    sky: DARKNESS,
    lights: [
      { ...SPOT, innerAngle: 5, falloff: 'squared' },
      { type: 'point', position: [1, 1, 2], intensity: [4, 1, 0] },
      KEY_LIGHT,
    ],
  }),
};

/** Each with words of its refusal. */
export const INEXACT_SCENES: [string, SceneInput][] = [
  ['no sphere', facing([{ type: 'sphere', center: [0, 0, 0], radius: 1, material: CLAY }])],
  ['no disk', facing([{ type: 'disk', material: CLAY }])],
  ['no cylinder', facing([{ type: 'cylinder', material: CLAY }])],
  ['thin lens', facing([], { camera: { position: [0, 0, 4], target: [0, 0, 0], lensRadius: 0.1 } })],
  ['tinted mirror', card({ type: 'fuzzy-metal', color: [1, 1, 0.5] })],
  ['fuzz above 0', card({ type: 'fuzzy-metal', color: 1, fuzz: 0.1 })],
  ['no glass', card({ type: 'glass' })],
  ['complex index', card({ type: 'conductor', metal: 'gold' })],
  ['correlated masking', card({ type: 'conductor', alpha: 0.2 })],
  ['exact Fresnel', card({ type: 'dielectric' })],
  ['thin-dielectric', card({ type: 'thin-dielectric' })],
  ['plastic', card({ type: 'plastic' })],
  ['blend', card({ type: 'blend', materials: [CLAY, PAINT] })],
  ['bump map', card({ ...CLAY, bumpMap: { texture: IMAGE, scale: 1 } })],
  ['two unlike sides', card({ ...PAINT, transmission: 1, back: 'black' })],
  ['multiply two textures', card({ ...CLAY, color: [IMAGE, WAVES] })],
  ['differ in size or mapping', card({ ...CLAY, color: IMAGE, opacity: WAVES })],
  ['shear a texture', card({ ...CLAY, color: { ...IMAGE, transform: [{ rotate: 30 }, { scale: [1, 2] }] } })],
  ['vertex colours', card({ ...CLAY, emission: { type: 'vertex-colors' } }, { ...CARD, colors: COLORS })],
  [
    'tangents of a smooth',
    card({ ...CLAY, normalMap: { texture: WAVES } }, { ...CARD, normals: CARD.positions.map((_, at) => at % 3) }),
  ],
  ['linear falloff', facing([], { lights: [SPOT] })],
  ['hard edge', facing([], { lights: [{ ...SPOT, innerAngle: 20 }] })],
  ['at most 90', facing([], { lights: [{ ...SPOT, outerAngle: 120, falloff: 'squared' }] })],
];

/** Scenes whose only stand-ins are meshes for round shapes. */
export const ROUND_SCENES: Record<string, SceneInput> = {
  'textured sphere in a cylinder': ball({ ...CLAY, color: IMAGE }),
  'sphere light': yard([{ type: 'sphere', center: [0.6, 2, 0], radius: 0.5, material: GLOW }]),
  'fronts of round shapes': facing(
    (['disk', 'cylinder'] as const).flatMap((type, row) =>
      [false, true].map((inward) => ({
        type,
        inward,
        transform: [
          { scale: 0.45 },
          turn([1, 0.3, 0], 40),
          { translate: [inward ? 0.55 : -0.55, row - 0.5, 0] },
        ] as const,
        material: { ...CLAY, emission: [4, IMAGE] } as const,
      })),
    ),
  ),
};

const WIDE = { render: { width: 64, height: 40 } };
const POSTER = facing([cardShape({ ...CLAY, color: IMAGE })], { ...WIDE, sky: { type: 'constant', radiance: 1 } });

async function seenBy(input: SceneInput, changes: Partial<Scene['camera']>): Promise<Scene> {
  const scene = await loadScene(input);
  return { ...scene, camera: scene.camera && { ...scene.camera, ...changes } };
}

/** Only importers give these, and both exports carry them. */
export const IMPORTED_CAMERAS: Record<string, Scene> = {
  'a horizontal field of view': await seenBy(POSTER, { fovAxis: 'x' }),
  'a diagonal field of view': await seenBy(POSTER, { fovAxis: 'diagonal', fov: 70 }),
  'an orthographic view along its larger side': await seenBy(POSTER, { fovAxis: 'larger', viewHeight: 3 }),
  'a mirrored camera': await seenBy({ ...POSTER, sky: STUDIO, lights: [KEY_LIGHT] }, { mirrored: true, fov: 70 }),
  'a mirrored orthographic camera': await seenBy(POSTER, { mirrored: true, viewHeight: 2 }),
  'clip planes': await seenBy(POSTER, { near: 3.6, far: 4.5 }),
};
