import { abs, F32, type f32, type Lanes, type Layout, lanes, layout, max, sqrt, type u32 } from '../../lang/index.ts';

/** The most that one rounding changes a float, relative to its size. Error bounds are multiples of this. */
export const ROUNDOFF: f32 = 2 ** -24;

export interface Vec2 {
  readonly x: f32;
  readonly y: f32;
}

export interface Vec3 {
  readonly x: f32;
  readonly y: f32;
  readonly z: f32;
}

/** Linear red, green and blue, in x, y and z. */
export type Rgb = Vec3;

export const VEC3: Layout<Vec3> = layout({ x: F32, y: F32, z: F32 });

export function vec3(x: f32, y: f32, z: f32): Vec3 {
  return { x, y, z };
}

export function add(a: Vec3, b: Vec3): Vec3 {
  return vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

export function sub(a: Vec3, b: Vec3): Vec3 {
  return vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

export function mul(a: Vec3, b: Vec3): Vec3 {
  return vec3(a.x * b.x, a.y * b.y, a.z * b.z);
}

export function scale(v: Vec3, s: f32): Vec3 {
  return vec3(v.x * s, v.y * s, v.z * s);
}

/** a + s b */
export function addScaled(a: Vec3, b: Vec3, s: f32): Vec3 {
  return vec3(a.x + b.x * s, a.y + b.y * s, a.z + b.z * s);
}

export function negate(v: Vec3): Vec3 {
  return vec3(-v.x, -v.y, -v.z);
}

export function absEach(v: Vec3): Vec3 {
  return vec3(abs(v.x), abs(v.y), abs(v.z));
}

export function maxEach(a: Vec3, b: Vec3): Vec3 {
  return vec3(max(a.x, b.x), max(a.y, b.y), max(a.z, b.z));
}

export function maxComponent(v: Vec3): f32 {
  return max(max(v.x, v.y), v.z);
}

/** Axis 0 is x, 1 is y and 2 is z. */
function component(v: Vec3, axis: u32): f32 {
  return axis === 0 ? v.x : axis === 1 ? v.y : v.z;
}

/** x, y, z and z again. */
export function toLanes(v: Vec3): Lanes<f32> {
  return lanes((i) => component(v, i));
}

export function fromLanes(v: Lanes<f32>): Vec3 {
  return vec3(v[0], v[1], v[2]);
}

export function dot(a: Vec3, b: Vec3): f32 {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

export function length(v: Vec3): f32 {
  return sqrt(dot(v, v));
}

export function normalize(v: Vec3): Vec3 {
  return scale(v, 1 / length(v));
}

/** For a vector whose length is 1 but for rounding: one Newton step, so that the error never builds up. */
export function renormalize(v: Vec3): Vec3 {
  return scale(v, 1.5 - 0.5 * dot(v, v));
}

/** The point with barycentric coordinates (1 - u - v, u, v). Exact on an axis where the corners agree. */
export function interpolate(a: Vec3, b: Vec3, c: Vec3, u: f32, v: f32): Vec3 {
  return add(a, addScaled(scale(sub(b, a), u), sub(c, a), v));
}
