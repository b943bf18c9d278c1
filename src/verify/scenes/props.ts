/** What the closed forms are built from. Up is +z, and the point of interest is the origin. */

import type { SceneInput } from '../../scene/load.ts';
import type { Triple } from '../../scene/scene.ts';
import type { Texels } from '../truths/texels.ts';
import { plus } from '../truths/vectors.ts';
import { type Radiance, SIDE } from './closed-form.ts';

export type ShapeInput = SceneInput['shapes'][number];
export type MaterialInput = Exclude<ShapeInput['material'], string | undefined>;
export type LampInput = NonNullable<SceneInput['lights']>[number];
export type Steps = NonNullable<Extract<ShapeInput, { type: 'mesh' }>['transform']>;
export type View = Pick<SceneInput, 'camera' | 'render'>;

export const TINT: Triple = [0.8, 0.5, 0.2];
export const WHITE_SKY: SceneInput['sky'] = { type: 'constant', radiance: 1 };

export function diffuse(color: Radiance, emission?: Radiance): MaterialInput & { type: 'diffuse' } {
  return emission === undefined ? { type: 'diffuse', color } : { type: 'diffuse', color, emission };
}

/** It reflects nothing. */
export function glow(emission: Radiance): MaterialInput & { type: 'diffuse' } {
  return diffuse(0, emission);
}

export function turn(axis: Triple, degrees: number): Steps[number] {
  return { rotate: { axis, degrees } };
}

/** A level square that faces up. Its diagonals miss the origin. */
export function floor(material: MaterialInput, height: number = 0, half: number = 2): ShapeInput {
  const corner: Triple = [-half, -0.875 * half, height];
  return { type: 'quad', corner, edge1: [2 * half, 0, 0], edge2: [0, 2 * half, 0], material };
}

/** The corners of a level rectangle that faces down. */
export function overhead(x: number, y: number, z: number, width: number, depth: number = width): Triple[] {
  return [
    [x, y, z],
    [x, y + depth, z],
    [x + width, y + depth, z],
    [x + width, y, z],
  ];
}

export function quad([corner, next, , last]: readonly Triple[], material: MaterialInput): ShapeInput {
  return { type: 'quad', corner, edge1: plus(next, corner, -1), edge2: plus(last, corner, -1), material };
}

/** A wide block between two heights. */
export function block(material: MaterialInput, bottom: number, top: number, half: number = 16): ShapeInput {
  const transform: Steps = [{ scale: [half, half, (top - bottom) / 2] }, { translate: [0.5, 0, (top + bottom) / 2] }];
  return { type: 'cube', transform, material };
}

/** An octahedron. The shapes that share it are instances. */
export const GEM: { positions: number[]; indices: number[] } = {
  positions: [1, 0, 0, 0, 1, 0, 0, 0, 1, -1, 0, 0, 0, -1, 0, 0, 0, -1],
  indices: [0, 1, 2, 1, 3, 2, 3, 4, 2, 4, 0, 2, 1, 0, 5, 3, 1, 5, 4, 3, 5, 0, 4, 5],
};

export function imageOf(rows: Texels): { width: number; height: number; texels: Float32Array } {
  const texels = Float32Array.from(rows.flat().flatMap((color) => [...color, 1]));
  return { width: rows[0].length, height: rows.length, texels };
}

/** Every pixel looks along one ray. */
export function pencil(position: Triple, maxBounces?: number, target: Triple = [0, 0, 0]): View {
  return { camera: { position, target, fov: 1e-5 }, render: { maxBounces } };
}

/** Straight down on the square from -1 to 1, through the pixels' centres. */
export function plan(maxBounces: number, height: number = 3): View {
  return {
    camera: { position: [0, 0, height], target: [0, 0, 0], viewHeight: 2 },
    render: { maxBounces, spp: 1, filter: { type: 'box', radius: 0 } },
  };
}

/** The point of the floor that a pixel of `plan` sees. */
export function underPixel(x: number, y: number): Triple {
  return [(2 * x + 1) / SIDE - 1, 1 - (2 * y + 1) / SIDE, 0];
}

/** From that unit vector. It gives a white diffuse surface that faces it a radiance of 1. */
export function sun(from: Triple): LampInput {
  return { type: 'distant', direction: [-from[0], -from[1], -from[2]], irradiance: Math.PI };
}
