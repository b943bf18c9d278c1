/** Spheres, disks and cylinders. */

import { atan2, sinCosTurns } from '../../../kernel/math/trig.ts';
import { compose, transformPoint } from '../../affine.ts';
import type { Affine, Material, Mesh, Shape, Triple } from '../../scene.ts';
import { length } from '../../triple.ts';
import { DEFAULT_MATERIAL } from '../default-material.ts';
import { type Entity, NOT_NEGATIVE, POSITIVE } from './entity.ts';
import { axesOf, requireInvertible, rotationOf, scaling, translation } from './transforms.ts';

/** A point of the curve that is turned about the z axis, and the normal there. */
interface Profile {
  readonly r: number;
  readonly z: number;
  readonly normal: readonly [r: number, z: number];
}

export interface Quadric {
  readonly type: 'sphere' | 'disk' | 'cylinder';
  readonly isWhole: boolean;
  /** From our shape of that type, of unit size. */
  readonly fromUnit: Affine;
  /** Before any transform, which is how pbrt spreads a light's power. */
  readonly area: number;
  readonly turns: number;
  /** By pbrt's v. */
  readonly profile: (v: number) => Profile;
}

/** Of a stand-in mesh. */
const SEGMENTS: number = 64;

export function readQuadric(entity: Entity): Quadric {
  const radius = entity.float('radius', 1, POSITIVE);
  const turns = Math.min(entity.float('phimax', 360, POSITIVE), 360) / 360;
  const read = entity.type === 'sphere' ? sphere : entity.type === 'disk' ? disk : cylinder;
  const quadric = read(entity, radius);
  return { ...quadric, turns, isWhole: quadric.isWhole && turns === 1, area: turns * quadric.area };
}

function readHeights(entity: Entity, reach: number, most: number): [number, number] {
  const heights = [entity.float('zmin', -reach), entity.float('zmax', reach)];
  const [low, high] = [Math.max(Math.min(...heights), -most), Math.min(Math.max(...heights), most)];
  if (low >= high) throw entity.fault('has nothing between its "zmin" and its "zmax"');
  return [low, high];
}

function sphere(entity: Entity, radius: number): Omit<Quadric, 'turns'> {
  const [low, high] = readHeights(entity, radius, radius);
  const [from, to] = [low, high].map((z) => atan2(Math.sqrt(radius * radius - z * z), z) / (2 * Math.PI));
  return {
    type: 'sphere',
    isWhole: high - low === 2 * radius,
    fromUnit: scaling([radius, radius, radius]),
    area: 2 * Math.PI * radius * (high - low),
    profile: (v) => {
      const { sin, cos } = sinCosTurns(from + v * (to - from));
      return { r: radius * sin, z: radius * cos, normal: [sin, cos] };
    },
  };
}

function disk(entity: Entity, radius: number): Omit<Quadric, 'turns'> {
  const [z, inner] = [entity.float('height', 0), entity.float('innerradius', 0, NOT_NEGATIVE)];
  if (inner >= radius) throw entity.fault('must be less than "radius"', 'innerradius');
  return {
    type: 'disk',
    isWhole: inner === 0,
    fromUnit: compose(translation([0, 0, z]), scaling([radius, radius, radius])),
    area: Math.PI * (radius * radius - inner * inner),
    profile: (v) => ({ r: radius + v * (inner - radius), z, normal: [0, 1] }),
  };
}

/** It is laid from the top down, so that our v is 1 minus pbrt's. */
function cylinder(entity: Entity, radius: number): Omit<Quadric, 'turns'> {
  const [low, high] = readHeights(entity, 1, Infinity);
  return {
    type: 'cylinder',
    isWhole: true,
    fromUnit: compose(translation([0, 0, high]), scaling([radius, radius, low - high])),
    area: 2 * Math.PI * radius * (high - low),
    profile: (v) => ({ r: radius, z: low + v * (high - low), normal: [1, 0] }),
  };
}

export function wholeQuadric(
  { type, fromUnit }: Quadric,
  toWorld: Affine,
  look: { readonly inward: boolean; readonly material: Material },
  entity: Entity,
): Shape {
  const [transform, { place }] = [requireInvertible(compose(toWorld, fromUnit), entity), entity];
  if (type !== 'sphere') return { type, transform, ...look, place };
  const [center, radius] = [transformPoint(transform, [0, 0, 0]), length(axesOf(transform)[0])];
  return { type, center, radius, orientation: rotationOf(transform), ...look, place };
}

export function tessellated({ type, turns, profile }: Quadric): Mesh {
  const [rows, columns] = [type === 'sphere' ? SEGMENTS / 2 : 1, SEGMENTS + 1];
  const grid = Array.from({ length: (rows + 1) * columns }, (_, at) => {
    const [u, v] = [(at % columns) / SEGMENTS, Math.floor(at / columns) / rows];
    const [{ sin, cos }, { r, z, normal }] = [sinCosTurns(u * turns), profile(v)];
    const turned = (across: number, up: number): Triple => [across * cos, across * sin, up];
    return { position: turned(r, z), normal: turned(...normal), uv: [u, 1 - v] };
  });
  const cells = Array.from({ length: rows * SEGMENTS }, (_, cell) => cell + Math.floor(cell / SEGMENTS));
  return {
    positions: new Float64Array(grid.flatMap(({ position }) => position)),
    normals: new Float32Array(grid.flatMap(({ normal }) => normal)),
    uvs: new Float32Array(grid.flatMap(({ uv }) => uv)),
    indices: new Uint32Array(cells.flatMap((a) => [a, a + 1, a + columns + 1, a, a + columns + 1, a + columns])),
    materials: [DEFAULT_MATERIAL],
  };
}
