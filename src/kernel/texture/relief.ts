/** Normal maps and bump maps, and the shading frame that they tilt. */

import { BOOL, F32, type f32, type Layout, layout, max, read, U32, type u32 } from '../../lang/index.ts';
import { NONE, shading } from '../bindings.ts';
import type { Tangents } from '../geometry/chart.ts';
import { type Basis, basisAbout, fromBasis } from '../math/basis.ts';
import {
  absEach,
  addScaled,
  cross,
  dot,
  maxComponent,
  negate,
  normalize,
  scale,
  sub,
  type Vec2,
  type Vec3,
  vec3,
} from '../math/vector.ts';
import { straddle, texelAt } from './image.ts';
import { type Coordinates, greyOf, mapAt, ownUv, readTexture, type Texture } from './texture.ts';

export interface Relief {
  /** Whether the texture holds heights, and not normals. */
  readonly bump: boolean;
  readonly map: u32;
  readonly scale: f32;
}

export const RELIEF: Layout<Relief> = layout({ bump: BOOL, map: U32, scale: F32 });

export function liesOnSecondUv(relief: u32): boolean {
  return relief !== NONE && readTexture(read(shading, RELIEF, relief, 1).map).onSecondUv;
}

/** For a vector of any length. */
function unitOr(v: Vec3, fallback: Vec3): Vec3 {
  const size = maxComponent(absEach(v));
  if (size > 2 ** -100 && size < 2 ** 100) return normalize(scale(v, 1 / size));
  return fallback;
}

function across(v: Vec3, normal: Vec3): Vec3 {
  return addScaled(v, normal, -dot(v, normal));
}

/** An orthonormal basis whose z is the unit vector `normal`, and whose x is as near to `tangent` as it can be. */
export function basisAlong(normal: Vec3, tangent: Vec3): Basis {
  const flat = across(unitOr(tangent, normal), normal);
  if (dot(flat, flat) < 2 ** -20) return basisAbout(normal);
  const y = normalize(cross(normal, flat));
  return { x: cross(y, normal), y, z: normal };
}

/** How fast the bilinear blend of an image's grey rises with the surface's u and v. */
function slopeAt(texture: Texture, at: Coordinates): Vec2 {
  const uv = ownUv(texture, at);
  const bitmap = texture.bitmap;
  const x = straddle(uv.x, bitmap.width, bitmap.wrapU, true);
  const y = straddle(uv.y, bitmap.height, bitmap.wrapV, true);
  const upperLeft = greyOf(texture, texelAt(bitmap, x.low, y.low));
  const upperRight = greyOf(texture, texelAt(bitmap, x.high, y.low));
  const lowerLeft = greyOf(texture, texelAt(bitmap, x.low, y.high));
  const lowerRight = greyOf(texture, texelAt(bitmap, x.high, y.high));
  const right = x.slope * ((1 - y.weight) * (upperRight - upperLeft) + y.weight * (lowerRight - lowerLeft));
  const down = y.slope * ((1 - x.weight) * (lowerLeft - upperLeft) + x.weight * (lowerRight - upperRight));
  return { x: right * texture.toU.x + down * texture.toV.x, y: right * texture.toU.y + down * texture.toV.y };
}

/** After Blinn (1978). */
function bumpedNormal(relief: Relief, normal: Vec3, tangents: Tangents, at: Coordinates): Vec3 {
  const slope = slopeAt(readTexture(relief.map), at);
  const shrink = 1 / max(max(maxComponent(absEach(tangents.alongU)), maxComponent(absEach(tangents.alongV))), 2 ** -60);
  const alongU = addScaled(across(tangents.alongU, normal), normal, relief.scale * slope.x);
  const alongV = addScaled(across(tangents.alongV, normal), normal, relief.scale * slope.y);
  const bumped = cross(scale(alongU, shrink), scale(alongV, shrink));
  return dot(bumped, normal) < 0 ? negate(bumped) : bumped;
}

function mappedNormal(relief: Relief, normal: Vec3, tangents: Tangents, at: Coordinates): Vec3 {
  const basis = basisAlong(normal, tangents.tangent);
  const upward: f32 = dot(basis.y, tangents.alongV) > 0 ? -1 : 1;
  const handedness = tangents.handedness === 0 ? upward : tangents.handedness;
  const texel = mapAt(relief.map, at);
  const local = vec3(relief.scale * (2 * texel.x - 1), handedness * relief.scale * (2 * texel.y - 1), 2 * texel.z - 1);
  return fromBasis(basis, local);
}

/**
 * The unit normal that the relief at `offset` makes of `normal`. One that would turn its other side to the ray that
 * arrives along `incoming` is mirrored about `normal`, as if the ray met the far slope of a groove.
 * @outlined
 */
export function reliefNormal(offset: u32, normal: Vec3, tangents: Tangents, at: Coordinates, incoming: Vec3): Vec3 {
  if (offset === NONE) return normal;
  const relief = read(shading, RELIEF, offset, 1);
  let tilted = normal;
  if (relief.bump) tilted = bumpedNormal(relief, normal, tangents, at);
  else tilted = mappedNormal(relief, normal, tangents, at);
  const unit = unitOr(tilted, normal);
  const hidden = dot(incoming, normal) * dot(incoming, unit) <= 0;
  return hidden ? normalize(sub(scale(normal, 2 * dot(unit, normal)), unit)) : unit;
}
