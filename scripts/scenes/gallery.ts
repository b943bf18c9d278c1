/** A still life in a shaft of low sun, which shows the physical materials, masks, round shapes and many lights. */

import type { Triple } from '../../src/scene/scene.ts';
import type { SceneInput } from '../../src/scene/schema.ts';

type Shape = SceneInput['shapes'][number];

const UPRIGHT = { rotate: { axis: [1, 0, 0], degrees: -90 } } as const;
const WALL_Z = -2.2;
const HALO: Triple = [0.35, 2.05, WALL_Z + 0.3];
const HALO_RADIUS = 1.55;

function rounded(value: number): number {
  return Math.round(value * 1e4) / 1e4;
}

function column([x, bottom, z]: Triple, radius: number, height: number, material: string): Shape {
  return {
    type: 'cylinder',
    transform: [{ scale: [radius, radius, height] }, UPRIGHT, { translate: [x, bottom, z] }],
    material,
  };
}

/** A drum on a brass foot. */
function plinth(x: number, z: number, radius: number, height: number, material: string): Shape[] {
  return [
    column([x, 0, z], rounded(radius - 0.03), 0.07, 'brass'),
    column([x, 0.07, z], radius, rounded(height - 0.07), material),
    { type: 'disk', transform: [{ scale: radius }, UPRIGHT, { translate: [x, 0.07, z] }], material },
    { type: 'disk', transform: [{ scale: radius }, UPRIGHT, { translate: [x, height, z] }], material },
  ];
}

function ball(x: number, floor: number, z: number, radius: number, material: string): Shape {
  return { type: 'sphere', center: [x, rounded(floor + radius), z], radius, material };
}

function flutedWall(): Shape[] {
  return Array.from({ length: 68 }, (_, flute) => column([rounded(0.24 * flute - 7), 0, WALL_Z], 0.125, 6, 'teal'));
}

/** A plaster disk, ringed by bulbs. */
function halo(): Shape[] {
  const bulbs = Array.from({ length: 60 }, (_, bulb): Shape => {
    const [x, y] = [Math.cos, Math.sin].map((part) => (HALO_RADIUS + 0.11) * part((Math.PI * bulb) / 30));
    return {
      type: 'sphere',
      center: [rounded(HALO[0] + x), rounded(HALO[1] + y), HALO[2]],
      radius: 0.022,
      material: 'bulb',
    };
  });
  const rim = [{ scale: [HALO_RADIUS, HALO_RADIUS, -0.3] }, { translate: HALO }] as const;
  return [
    { type: 'disk', transform: [{ scale: HALO_RADIUS }, { translate: HALO }], material: 'plaster' },
    { type: 'cylinder', transform: rim, material: 'brass' },
    ...bulbs,
  ];
}

/** Several lamps soften its shadows as a small bright sphere would, without that one's noisy caustics. */
function sun(): SceneInput['lights'] {
  return Array.from({ length: 9 }, (_, lamp) => ({
    type: 'distant',
    direction: [24 + 0.2 * ((lamp % 3) - 1), rounded(-15 + 0.06 * (lamp - 4)), -18],
    irradiance: [0.7, 0.55, 0.38],
  }));
}

export function gallery(): SceneInput {
  const stripes = {
    type: 'checkerboard',
    colors: [1, 0],
    transform: [{ matrix: [0.001, 0, 0.25, 0, 17, 0] }],
  } as const;
  const lattice = { type: 'checkerboard', colors: [1, 0], transform: [{ matrix: [0.001, 0, 0.25, 7, 4, 0] }] } as const;
  const tiles = {
    type: 'checkerboard',
    colors: [
      [0.72, 0.66, 0.58],
      [0.02, 0.035, 0.04],
    ],
    transform: [{ rotate: 45 }, { scale: 13 }],
  } as const;
  return {
    camera: { position: [-1.2, 1.75, 9], target: [0.15, 1.58, 0], fov: 26, lensRadius: 0.06, focusDistance: 8.7 },
    render: { width: 1280, height: 600, spp: 256, filter: 'gaussian' },
    sky: { type: 'gradient', bottom: [0.02, 0.02, 0.03], top: [0.2, 0.27, 0.4] },
    lights: sun(),
    materials: {
      floor: { type: 'plastic', color: tiles, alpha: 0.03, nonlinear: true },
      teal: { type: 'plastic', color: [0.015, 0.11, 0.13], alpha: 0.22 },
      plaster: { type: 'diffuse', color: [0.62, 0.2, 0.1] },
      ivory: { type: 'plastic', color: [0.85, 0.8, 0.72], alpha: 0.15 },
      rose: { type: 'plastic', color: [0.8, 0.42, 0.36], alpha: 0.3 },
      brass: { type: 'conductor', metal: 'gold', alpha: 0.15 },
      spunGold: { type: 'conductor', metal: 'gold', alpha: [0.04, 0.25] },
      copper: { type: 'conductor', metal: 'copper', alpha: 0.09, opacity: lattice },
      silver: { type: 'conductor', metal: 'silver' },
      aqua: { type: 'dielectric', absorption: [0.12, 0.03, 0.02] },
      frost: { type: 'dielectric', alpha: 0.12, absorption: [0.1, 1, 3.5] },
      lacquer: { type: 'metallic-roughness', color: [0.55, 0.02, 0.03], metallic: 0.6, roughness: 0.45, clearcoat: 1 },
      bulb: { type: 'diffuse', color: 0, emission: [40, 24, 10] },
      flame: { type: 'diffuse', color: 0, emission: [45, 24, 8] },
      window: { type: 'diffuse', color: 0, emission: [2.2, 2.6, 3.2] },
      blind: { type: 'diffuse', color: 0.1, opacity: stripes },
    },
    shapes: [
      { type: 'rectangle', transform: [{ scale: 12 }, UPRIGHT], material: 'floor' },
      ...flutedWall(),
      ...halo(),
      ...plinth(0.35, -0.3, 0.8, 0.95, 'ivory'),
      ball(0.35, 0.9505, -0.3, 0.72, 'aqua'),
      ...plinth(-1.35, 0.15, 0.62, 0.55, 'rose'),
      ball(-1.35, 0.55, 0.15, 0.5, 'spunGold'),
      ...plinth(2, -0.35, 0.55, 1.3, 'rose'),
      ball(2, 1.3, -0.35, 0.45, 'copper'),
      ball(2, 1.64, -0.35, 0.11, 'flame'),
      ...plinth(1.45, 1, 0.5, 0.25, 'ivory'),
      ball(1.45, 0.25, 1, 0.38, 'lacquer'),
      ball(-0.35, 0.0005, 1.25, 0.3, 'frost'),
      ball(-2.5, 0, 0.8, 0.33, 'silver'),
      ball(0.45, 0, 1.6, 0.14, 'silver'),
      ball(2.75, 0, 0.6, 0.24, 'brass'),
      { type: 'quad', corner: [-9.3, 0, -1.5], edge1: [4.5, 0, 7.5], edge2: [0, 10, 0], material: 'blind' },
      { type: 'quad', corner: [7, 1, 2], edge1: [-2, 0, 4], edge2: [0, 4, 0], material: 'window' },
    ],
  };
}
