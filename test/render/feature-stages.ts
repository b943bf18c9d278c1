/** Small, quiet scenes in which nearly all the light reaches the camera by way of one feature. None is symmetric. */

import type { SceneInput } from '../../dist/src/index.js';

export type ShapeInput = SceneInput['shapes'][number];
export type MaterialInput = Extract<ShapeInput, { type: 'sphere' }>['material'];
type Vector = readonly [number, number, number];

const RENDER = { width: 48, height: 48 };

/** `colorAt` takes a texel's centre, from 0 to 1, and gives red, green, blue and perhaps alpha. */
export function painted(width: number, height: number, colorAt: (u: number, v: number) => number[]) {
  const texels = Array.from({ length: width * height }, (_, at) =>
    [...colorAt(((at % width) + 0.5) / width, (Math.floor(at / width) + 0.5) / height), 1].slice(0, 4),
  );
  return { width, height, texels: Float32Array.from(texels.flat()) };
}

/** A soft spot, which is 1 at its centre. */
export function glow(u: number, v: number, [centerU, centerV]: readonly number[], width: number): number {
  return 1 / (1 + ((u - centerU) ** 2 + (v - centerV) ** 2) / width ** 2) ** 2;
}

export const STUDIO = {
  type: 'image',
  image: painted(16, 8, (u, v) => [
    0.3 + 2 * glow(u, v, [0.15, 0.3], 0.2),
    0.3 + 1.5 * glow(u, v, [0.8, 0.2], 0.25) + 0.4 * glow(u, v, [0.45, 0.6], 0.1),
    0.6 - 0.4 * v + 1.5 * glow(u, v, [0.55, 0.35], 0.15),
  ]),
} as const;

export const DARKNESS = { type: 'constant', radiance: 0 } as const;
export const KEY_LIGHT = { type: 'distant', direction: [-0.5, -0.6, -0.62], irradiance: [1.2, 1, 0.8] } as const;
export const CLAY = { type: 'diffuse', color: [0.8, 0.6, 0.4] } as const;
const BLACK = { type: 'diffuse', color: 0 } as const;

export function turn(axis: Vector, degrees: number) {
  return { rotate: { axis, degrees } };
}

/** What lies within a distance of 1 from the origin, seen from +z through a black tube that hides the rest. */
export function hooded(shapes: readonly ShapeInput[], more: Partial<SceneInput> = {}): SceneInput {
  const transform = [{ scale: [0.0252, 0.0252, -0.2] }, { translate: [0, 0, 8] }] as const;
  const hood = { type: 'cylinder', transform, material: BLACK } as const;
  const camera = { position: [0, 0, 8], target: [0, 0, 0], fov: 14.4 } as const;
  return { render: RENDER, camera, sky: STUDIO, shapes: [...shapes, hood], ...more };
}

export function ball(material: MaterialInput, more: Partial<SceneInput> = {}): SceneInput {
  return hooded([{ type: 'sphere', center: [0, 0, 0], radius: 1, material }], more);
}

/** Its uvs reach past the unit square on every side. */
export const CARD = {
  positions: [-2, -2, 0, 2, -2, 0, 2, 2, 0, -2, 2, 0],
  indices: [0, 1, 2, 0, 2, 3],
  uvs: [-0.9, 1.8, 1.9, 1.8, 1.9, -1, -0.9, -1],
};

type MeshInput = Extract<ShapeInput, { type: 'mesh' }>;

export function cardShape(
  material: MaterialInput,
  mesh: MeshInput['mesh'] = CARD,
  first: MeshInput['transform'] = [],
): ShapeInput {
  return { type: 'mesh', mesh, material, transform: [...first, turn([1, 0.6, 0.2], -32)] };
}

/** Shapes near the plane z = 0, which fill the picture. */
export function facing(shapes: readonly ShapeInput[], more: Partial<SceneInput> = {}): SceneInput {
  return { render: RENDER, camera: { position: [0, 0, 4], target: [0, 0, 0], fov: 32 }, sky: STUDIO, shapes, ...more };
}

export function card(...shape: Parameters<typeof cardShape>): SceneInput {
  return facing([cardShape(...shape)]);
}

/** Turns a card so that the camera sees its back. */
export const ABOUT_FACE = [turn([0, 1, 0], 180)];

/** A floor and a pebble in the dark. The camera is low, so that lights above y = 1.3 are out of its sight. */
export function yard(shapes: readonly ShapeInput[], more: Partial<SceneInput> = {}): SceneInput {
  const floor = { type: 'quad', corner: [-4, 0, -4], edge1: [0, 0, 8], edge2: [8, 0, 0], material: CLAY } as const;
  const pebble = {
    type: 'sphere',
    center: [-0.3, 0.2, -0.1],
    radius: 0.2,
    material: { type: 'diffuse', color: 0.3 },
  } as const;
  const camera = { position: [0.2, 1.3, 1.1], target: [0, 0, 0], fov: 55 } as const;
  return { render: RENDER, camera, sky: DARKNESS, shapes: [floor, pebble, ...shapes], ...more };
}
