/** A small scene for each material, texture, light, shape, camera and filter that Mitsuba 3 also has. None reads a file. */

import type { SceneInput } from '../../dist/src/index.js';
import {
  ABOUT_FACE,
  ball,
  CARD,
  CLAY,
  card,
  cardShape,
  DARKNESS,
  facing,
  glow,
  hooded,
  KEY_LIGHT,
  type MaterialInput,
  painted,
  type ShapeInput,
  STUDIO,
  turn,
  yard,
} from './feature-stages.ts';

type Scenes = Record<string, SceneInput>;

/** No two texels are alike, and no channel follows another. */
const tile = (u: number, v: number) => [
  0.15 + 0.8 * u,
  0.9 - 0.8 * v,
  0.1 + ((7 * u + 4 * v) % 0.85),
  0.15 + 1.1 * u * v,
];
const TILES = painted(5, 3, tile);
const TILE_BYTES = { ...TILES, texels: Uint8Array.from(TILES.texels, (value) => 255 * value) };
const TILED = { type: 'image', image: TILES } as const;
const CHECKS = {
  type: 'checkerboard',
  colors: [
    [0.9, 0.7, 0.2],
    [0.15, 0.3, 0.6],
  ],
} as const;
const ASKEW = [{ matrix: [1.3, 0.4, 0.15, -0.3, 0.8, 0.35] }] as const;
const VERTEX_COLORS = { type: 'vertex-colors' } as const;
const PAINTED_CARD = { ...CARD, colors: [1, 0.1, 0.1, 1, 0.1, 0.9, 0.2, 0.1, 0.1, 0.2, 1, 0.7, 0.9, 0.8, 0, 0.3] };

const NORMALS = {
  texture: { type: 'image', image: painted(4, 3, (u, v) => [0.25 + 0.6 * u, 0.3 + 0.6 * v * (1.4 - u), 0.9]) },
} as const;
const BUMPS = { texture: { ...TILED, channel: 'b' }, scale: 0.2 } as const;

const GOLD = { type: 'conductor', metal: 'gold' } as const;
const SATIN = { type: 'conductor', color: [0.9, 0.8, 0.7], alpha: 0.3 } as const;
const BRUSHED = { ...SATIN, alpha: [0.15, 0.45] } as const;
const GLASS = { type: 'dielectric', ior: 1.5 } as const;
const TINTS = { color: [0.9, 0.7, 0.5], specularColor: [0.5, 0.8, 1] } as const;
const PLASTIC = { type: 'plastic', color: [0.8, 0.4, 0.15], ior: 1.5 } as const;
const BLUE = { type: 'diffuse', color: [0.2, 0.4, 0.8] } as const;
const LAMP = { type: 'diffuse', color: 0, emission: [6, 8, 10] } as const;
const SCREEN = { ...LAMP, emission: [[3, 4, 5], TILED] } as const;

const diffuse = <const Color>(color: Color) => ({ type: 'diffuse', color }) as const;

/** The sky tries a material's sampling, and a lamp draws the shape of its lobes with next to no noise. */
function lobes(name: string, material: MaterialInput): Scenes {
  return { [name]: ball(material), [`${name} under a lamp`]: ball(material, { sky: DARKNESS, lights: [KEY_LIGHT] }) };
}

const MATERIALS: Scenes = {
  ...lobes('diffuse', CLAY),
  mirror: ball({ type: 'conductor', color: [0.9, 0.8, 0.7] }),
  'smooth gold': ball(GOLD),
  'smooth conductor by its index': ball({ type: 'conductor', eta: [0.4, 1.4, 2.8], k: [2.5, 0.6, 1.2] }),
  ...lobes('GGX copper', { type: 'conductor', metal: 'copper', alpha: 0.25 }),
  ...lobes('very rough GGX conductor', { ...SATIN, alpha: 0.9 }),
  ...lobes('Beckmann gold', { ...GOLD, alpha: 0.35, distribution: 'beckmann' }),
  ...lobes('anisotropic GGX conductor', BRUSHED),
  ...lobes('anisotropic Beckmann conductor', { ...SATIN, alpha: [0.5, 0.2], distribution: 'beckmann' }),
  'smooth dielectric': ball(GLASS),
  'tinted dielectric': ball({ ...GLASS, ...TINTS, ior: 2.2 }),
  'dielectric of an index below 1': ball({ ...GLASS, ior: 0.75 }),
  'one face of a dielectric': card({ ...GLASS, ior: 1.33 }),
  'GGX dielectric': ball({ ...GLASS, alpha: 0.25 }),
  'Beckmann dielectric': ball({ ...GLASS, ...TINTS, alpha: 0.3, distribution: 'beckmann' }),
  'anisotropic GGX dielectric': card({ ...GLASS, alpha: [0.15, 0.5] }),
  'anisotropic Beckmann dielectric from behind': card(
    { ...GLASS, alpha: [0.5, 0.2], distribution: 'beckmann' },
    CARD,
    ABOUT_FACE,
  ),
  'absorbing dielectric': ball({ ...GLASS, absorption: [0.1, 0.3, 0.6] }),
  'absorbing rough dielectric': ball({ ...GLASS, alpha: 0.2, absorption: [0.4, 0.2, 0.1] }),
  'absorbing dielectric from within': facing([
    { type: 'sphere', center: [0.3, 0.2, 3.8], radius: 1, material: { ...GLASS, absorption: [0.3, 0.1, 0.2] } },
  ]),
  'thin dielectric': ball({ type: 'thin-dielectric', ior: 1.5 }),
  'tinted thin dielectric': card({ type: 'thin-dielectric', ior: 2.4, color: 0.3, specularColor: [1, 0.8, 0.6] }),
  'smooth plastic': ball(PLASTIC),
  'nonlinear smooth plastic': ball({ ...PLASTIC, ior: 1.9, nonlinear: true }),
  'coat of smooth plastic': ball({ ...PLASTIC, color: 0, specularColor: TINTS.specularColor }),
  ...lobes('GGX plastic', { ...PLASTIC, alpha: 0.2 }),
  ...lobes('nonlinear Beckmann plastic', {
    ...PLASTIC,
    ior: 1.7,
    alpha: 0.4,
    distribution: 'beckmann',
    nonlinear: true,
  }),
  ...lobes('coat of rough plastic', { ...PLASTIC, color: 0, alpha: 0.3, specularColor: TINTS.specularColor }),
  ...lobes('blend', { type: 'blend', weight: 0.3, materials: [BLUE, SATIN] }),
  'blend of a blend and a plastic': ball({
    type: 'blend',
    weight: 0.4,
    materials: [
      { type: 'blend', weight: 0.7, materials: [BLUE, SATIN] },
      { ...PLASTIC, alpha: 0.3 },
    ],
  }),
  'blend of smooth materials': ball({ type: 'blend', weight: 0.6, materials: [GOLD, GLASS] }),
  mask: ball({ ...CLAY, opacity: 0.6 }),
  'shadow of a mask, at one bounce': yard(
    [
      {
        type: 'quad',
        corner: [-0.2, 1.5, -2],
        edge1: [3, 0, 0],
        edge2: [0, 0, 4],
        material: { ...BLUE, opacity: 0.4 },
      },
    ],
    {
      lights: [{ type: 'point', position: [0.3, 3, 0], intensity: 20 }],
      render: { width: 48, height: 48, maxBounces: 1 },
    },
  ),
  'back of a two-sided material': card(BRUSHED, CARD, ABOUT_FACE),
  'black back': facing([
    cardShape({ ...CLAY, back: 'black' }, CARD, [{ translate: [-1.8, 0, 0] }]),
    cardShape({ ...CLAY, back: 'black' }, CARD, [...ABOUT_FACE, { translate: [2.3, 0, 0] }]),
  ]),
  'different back': facing([
    cardShape({ ...BLUE, back: SATIN }, CARD, [{ translate: [-2.2, 0, 0] }]),
    cardShape({ ...BLUE, back: SATIN }, CARD, [...ABOUT_FACE, { translate: [1.9, 0, 0] }]),
  ]),
};

const TEXTURES: Scenes = {
  'bilinear image, repeated': card(diffuse(TILED)),
  'nearest image, mirrored': card(diffuse({ ...TILED, filter: 'nearest', wrap: 'mirror' })),
  'clamped sRGB image': card(diffuse({ type: 'image', image: TILE_BYTES, colorSpace: 'srgb', wrap: 'clamp' })),
  'linear bytes, mirrored along v only': card(
    diffuse({ type: 'image', image: TILE_BYTES, colorSpace: 'linear', wrap: ['repeat', 'mirror'] }),
  ),
  'transformed image, times a constant': card(diffuse([[0.9, 0.5, 0.7], { ...TILED, transform: ASKEW }])),
  'luminance on the second uvs': card(diffuse({ ...TILED, channel: 'luminance', uvSet: 1 }), {
    ...CARD,
    secondUvs: [0, 0, 0.3, 2, 2, 2.2, 1.6, 0.1],
  }),
  'tangents of a mesh without uvs': card(BRUSHED, { positions: CARD.positions, indices: CARD.indices }, [
    { scale: [-1, 1, 1] },
  ]),
  checkerboard: card(diffuse({ ...CHECKS, transform: ASKEW })),
  'checkerboard times an image': card(diffuse([TILED, CHECKS])),
  'vertex colours': card(diffuse([0.9, VERTEX_COLORS]), PAINTED_CARD),
  'textured roughness': facing([cardShape({ ...SATIN, alpha: [0.6, TILED] })], { sky: DARKNESS, lights: [KEY_LIGHT] }),
  'textured plastic': card({ ...PLASTIC, color: TILED, specularColor: CHECKS, nonlinear: true }),
  'blend by a checkerboard': card({ type: 'blend', weight: CHECKS, materials: [BLUE, SATIN] }),
  'mask by alpha': card({ ...CLAY, opacity: { ...TILED, channel: 'a' } }),
  'mask by vertex alpha': card({ ...CLAY, opacity: { ...VERTEX_COLORS, channel: 'a' } }, PAINTED_CARD),
  'mask with a cutoff': card({ ...CLAY, opacity: { ...TILED, filter: 'nearest' }, cutoff: 0.5 }),
  'normal map': card({ ...CLAY, normalMap: NORMALS }),
  'scaled normal map on an anisotropic conductor': card({ ...BRUSHED, normalMap: { ...NORMALS, scale: 0.6 } }),
  'normal map on a mirrored mesh': card({ ...SATIN, normalMap: NORMALS }, CARD, [{ scale: [-1, 1.2, 1] }]),
  'normal map on mirrored second uvs': card(
    { ...BRUSHED, normalMap: { texture: { ...NORMALS.texture, uvSet: 1 } } },
    { ...CARD, secondUvs: [0, 0, 0.3, 2, 2, 2.2, 1.6, 0.1] },
  ),
  'normal map from behind': card({ ...SATIN, normalMap: NORMALS }, CARD, ABOUT_FACE),
  'normal map of a back': card({ ...BLUE, back: { ...SATIN, normalMap: NORMALS } }, CARD, ABOUT_FACE),
  ...lobes('normal map on a sphere', { ...PLASTIC, normalMap: NORMALS }),
  'normal map on a dielectric': card({ ...GLASS, normalMap: NORMALS }),
  'bump map': card({ ...CLAY, bumpMap: BUMPS }),
  'transformed bump map from behind': card(
    {
      ...SATIN,
      bumpMap: {
        ...BUMPS,
        texture: { ...BUMPS.texture, image: painted(4, 4, tile), transform: ASKEW, wrap: 'mirror' },
      },
    },
    CARD,
    ABOUT_FACE,
  ),
  'bump map on a sphere': ball({
    ...GOLD,
    bumpMap: { texture: { ...BUMPS.texture, transform: [{ scale: [3, 2] }] }, scale: 0.15 },
  }),
};

const OVERHEAD = { translate: [0.5, 2, -0.2] } as const;
const FACE_DOWN = turn([1, 0.1, 0.2], 80);
const CANOPY = [{ scale: 3 }, turn([1, 0, 0], 90), { translate: [0.3, 1.4, 0] }] as const;

/** Small triangles that face the floor, of many colours and strengths. */
const FIREFLIES = Array.from({ length: 200 }, (_, index): ShapeInput => {
  const [x, z] = [((index * 37) % 101) / 40 - 1.2, ((index * 59) % 103) / 40 - 1.5];
  const y = 1.6 + (index % 7) / 10;
  const material = { ...LAMP, emission: [10 + 5 * (index % 5), 20 + 8 * x, 20 + 8 * z] } as const;
  return { type: 'mesh', mesh: { positions: [x, y, z, x + 0.06, y + 0.02, z, x, y, z + 0.06] }, material };
});

const SUNNY = painted(32, 16, (u, v) => {
  const sun = Math.floor(32 * u) === 21 && Math.floor(16 * v) === 4 ? 150 : 0;
  return [0.1 + sun, 0.15 + 0.9 * sun, 0.3 + 0.3 * glow(u, v, [0.2, 0.2], 0.3) + 0.7 * sun];
});

const POINT = { type: 'point', position: [0.6, 1.1, 0.2], intensity: [2, 3, 4] } as const;
const SPOT = {
  type: 'spot',
  position: [0.8, 1.5, 0.3],
  target: [-0.1, 0, -0.2],
  intensity: [9, 7, 5],
  innerAngle: 12,
  outerAngle: 34,
  falloff: 'linear',
} as const;
const GLOBE = { type: 'sphere', center: [0.6, 2, -0.3], radius: 0.6, material: LAMP } as const;

const LIGHTS: Scenes = {
  'point lamp': yard([], { lights: [POINT] }),
  'spot lamp': yard([], { lights: [SPOT] }),
  'spot lamp with a hard edge': yard([], { lights: [{ ...SPOT, innerAngle: 25, outerAngle: 25 }] }),
  'distant lamp': yard([], { lights: [{ ...KEY_LIGHT, direction: [0.8, -0.6, 0.3] }] }),
  'sphere light': yard([GLOBE]),
  'near triangle light': yard([
    { type: 'mesh', mesh: { positions: [-1.5, 1.4, -1, 2, 1.35, -1.5, 0.6, 1.6, 2] }, material: LAMP },
  ]),
  'elliptic disk light': yard([
    { type: 'disk', transform: [{ scale: [0.9, 0.4, 1] }, FACE_DOWN, OVERHEAD], material: LAMP },
  ]),
  'cylinder light': yard([
    { type: 'cylinder', transform: [{ scale: [0.2, 0.2, 1.5] }, turn([0, 1, 0.1], 70), OVERHEAD], material: LAMP },
  ]),
  'textured emitter, seen': card(SCREEN),
  'textured emitter over a floor': yard([{ type: 'mesh', mesh: CARD, transform: CANOPY, material: SCREEN }]),
  'textured sphere light': yard([{ ...GLOBE, center: [0.6, 4.4, -0.3], radius: 3, material: SCREEN }]),
  'masked emitter': yard(
    [{ type: 'mesh', mesh: CARD, transform: CANOPY, material: { ...LAMP, emission: 2, opacity: 0.5 } }],
    { sky: STUDIO },
  ),
  'emitter masked by a texture': card({ ...LAMP, emission: [1, CHECKS], opacity: { ...TILED, channel: 'a' } }),
  'environment map, seen': facing([], { camera: { position: [0, 0, 0], target: [0.3, 1, 0.6], fov: 140 } }),
  'environment map, turned and mirrored': ball(GOLD, {
    sky: { ...STUDIO, scale: [1, 2, 3], transform: [{ scale: [-1, 1, 1] }, turn([1, 2, 0.5], 70)] },
  }),
  'environment map with a sun': yard([], { sky: { type: 'image', image: SUNNY } }),
  '200 lights': yard(FIREFLIES),
  'lights of every kind': yard([GLOBE], { sky: STUDIO, lights: [POINT, SPOT, KEY_LIGHT] }),
};

/** It shows a shape's uvs, its tangent, its handedness and its front. */
const TELLTALE = { ...BRUSHED, color: TILED, normalMap: NORMALS, back: diffuse(CHECKS) } as const;
const TUBE = [{ translate: [0, 0, -0.5] }, { scale: [0.9, 0.9, 2] }] as const;
const ASLANT = turn([1, 0.4, 0.1], 55);

const SHAPES: Scenes = {
  'textured sphere': ball(diffuse({ ...TILED, transform: [{ scale: [3, 2] }] })),
  'turned and mirrored sphere': hooded([
    { type: 'sphere', center: [0, 0, 0], radius: 1, transform: [{ scale: [1, -1, 1] }, ASLANT], material: TELLTALE },
  ]),
  disk: hooded([{ type: 'disk', transform: [{ scale: [1.1, 1.3, 1] }, turn([1, 0.5, 0.3], 35)], material: TELLTALE }]),
  'mirrored inward disk': hooded([
    { type: 'disk', inward: true, transform: [{ scale: [1.2, 1.2, -1] }, turn([1, 0.5, 0], 30)], material: TELLTALE },
  ]),
  'bump map on a disk': hooded([
    { type: 'disk', transform: [{ scale: 1.2 }, turn([1, 0.5, 0], 30)], material: { ...SATIN, bumpMap: BUMPS } },
  ]),
  cylinder: hooded([{ type: 'cylinder', transform: [...TUBE, ASLANT], material: TELLTALE }]),
  'flattened mirrored cylinder': hooded([
    { type: 'cylinder', transform: [...TUBE, { scale: [-1.2, 0.7, 1] }, ASLANT], material: TELLTALE },
  ]),
  rectangle: hooded([{ type: 'rectangle', transform: [turn([1, 0.5, 0.3], 35)], material: TELLTALE }]),
  cube: hooded([
    { type: 'cube', transform: [{ scale: [0.7, 0.8, 0.6] }, turn([1, 0.8, 0.1], 45)], material: TELLTALE },
  ]),
  instances: facing(
    [
      cardShape(TELLTALE, 'card', [{ scale: [0.5, 0.8, 1] }, { translate: [-1, 0, 0] }]),
      cardShape(TELLTALE, 'card', [{ scale: [-0.5, 1, 1] }, turn([0, 1, 0], -20), { translate: [1, 0, 0.3] }]),
    ],
    { meshes: { card: CARD } },
  ),
};

const POSTER = cardShape({ ...LAMP, emission: CHECKS });

const CAMERAS: Scenes = {
  'orthographic camera': facing([POSTER], {
    camera: { position: [1, 0.5, 4], target: [0.1, 0, 0], up: [0.2, 1, 0], viewHeight: 2 },
    render: { width: 64, height: 40 },
  }),
  'thin lens': facing([POSTER], {
    camera: { position: [0, 0, 4], target: [0, 0, 0], fov: 32, lensRadius: 0.5, focusDistance: 3 },
  }),
  'tent filter': facing([POSTER], { sky: DARKNESS, render: { width: 48, height: 48, filter: 'tent' } }),
  'gaussian filter': facing([POSTER], { sky: DARKNESS, render: { width: 48, height: 48, filter: 'gaussian' } }),
};

/** Each names its size, which is about 48 pixels a side, and leaves the sample count to its user. */
export const FEATURE_SCENES: Scenes = { ...MATERIALS, ...TEXTURES, ...LIGHTS, ...SHAPES, ...CAMERAS };
