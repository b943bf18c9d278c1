/** The ways to lay an image on the sphere of directions. src/scene/scene.ts gives the conventions. */

import { abs, type f32, max, sqrt, type u32 } from '../../lang/index.ts';
import { atan2, INV_PI, PI, sinCosTurns } from '../math/trig.ts';
import { type Vec2, type Vec3, vec3 } from '../math/vector.ts';

export const LATITUDE_LONGITUDE: u32 = 0;
/** As that, but the image is stretched so that the centres of its first and last rows are at the poles. */
export const ROWS_AT_POLES: u32 = 1;
/** Clarberg's (2008) octahedral map. */
export const EQUAL_AREA: u32 = 2;

/** A point of the unit square, and its direction. */
export interface Projected {
  readonly uv: Vec2;
  readonly direction: Vec3;
  /** The solid angle there, for each unit of the square's area. */
  readonly stretch: f32;
}

function withSignOf(size: f32, sign: f32): f32 {
  return sign < 0 ? -size : size;
}

export function projectDirection(projection: u32, d: Vec3): Projected {
  if (projection === EQUAL_AREA) {
    const radius = sqrt((d.x * d.x + d.y * d.y) / (1 + abs(d.z)));
    const along = radius * 2 * INV_PI * atan2(abs(d.y), abs(d.x));
    const u = withSignOf(d.z < 0 ? 1 - along : radius - along, d.x);
    const v = withSignOf(d.z < 0 ? 1 - (radius - along) : along, d.y);
    return { uv: { x: 0.5 * (u + 1), y: 0.5 * (v + 1) }, direction: d, stretch: 4 * PI };
  }
  const sine = sqrt(d.x * d.x + d.z * d.z);
  const uv: Vec2 = { x: 0.5 + 0.5 * INV_PI * atan2(d.x, -d.z), y: INV_PI * atan2(sine, d.y) };
  return { uv, direction: d, stretch: 2 * PI * PI * sine };
}

export function projectPoint(projection: u32, uv: Vec2): Projected {
  if (projection === EQUAL_AREA) {
    const u = 2 * uv.x - 1;
    const v = 2 * uv.y - 1;
    const inside = 1 - (abs(u) + abs(v));
    const radius = 1 - abs(inside);
    const turn = sinCosTurns(((abs(v) - abs(u)) / max(radius, 2 ** -24) + 1) / 8);
    const across = radius * sqrt(2 - radius * radius);
    const z = withSignOf(1 - radius * radius, inside);
    return {
      uv,
      direction: vec3(withSignOf(across * turn.cos, u), withSignOf(across * turn.sin, v), z),
      stretch: 4 * PI,
    };
  }
  const polar = sinCosTurns(0.5 * uv.y);
  const around = sinCosTurns(uv.x - 0.5);
  return {
    uv,
    direction: vec3(polar.sin * around.sin, polar.cos, -polar.sin * around.cos),
    stretch: 2 * PI * PI * polar.sin,
  };
}
