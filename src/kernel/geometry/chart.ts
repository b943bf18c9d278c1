/** How textures lie on each kind of shape. src/scene/scene.ts gives the conventions. */

import { abs, type f32, max, read, u32 } from '../../lang/index.ts';
import { features, NONE, shading } from '../bindings.ts';
import { BASIS, type Basis, fromBasis, toBasis } from '../math/basis.ts';
import { atan2, INV_PI, PI } from '../math/trig.ts';
import { cross, dot, negate, scale, sub, type Vec2, type Vec3, vec3 } from '../math/vector.ts';
import { type Coordinates, NO_COORDINATES } from '../texture/texture.ts';
import { holdsRound, holdsSpheres } from './hit-surface.ts';
import { readInstance } from './instance.ts';
import type { Hit } from './ray.ts';
import { DISK, radiusOf } from './round.ts';
import { readSphere } from './sphere.ts';
import type { Surface } from './surface.ts';
import { readTriangle } from './triangle.ts';
import {
  attributeOffset,
  cornerValues,
  HAS_COLOR,
  HAS_SECOND_UV,
  HAS_TANGENT,
  HAS_UV,
  valueAt,
  vectorAt,
  vertexFormat,
} from './vertex.ts';

/** A point of a sphere, disk or cylinder, in the space where that has radius 1 about the z axis. */
interface OwnPoint {
  readonly point: Vec3;
  readonly toWorld: Basis;
}

function ownPoint(hit: Hit, surface: Surface): OwnPoint {
  if (holdsRound(hit.leaf)) {
    const round = readInstance(hit.leaf);
    return { point: fromBasis(round.toObject, sub(surface.point, round.position)), toWorld: round.toWorld };
  }
  const sphere = readSphere(hit.leaf, hit.lane);
  const axes = read(shading, BASIS, sphere.orientation, 1);
  const radius = abs(sphere.radius);
  return {
    point: toBasis(axes, sphere.radius < 0 ? negate(surface.normal) : surface.normal),
    toWorld: { x: scale(axes.x, radius), y: scale(axes.y, radius), z: scale(axes.z, radius) },
  };
}

function curvedUv(leaf: u32, point: Vec3): Vec2 {
  const signed = 0.5 * INV_PI * atan2(point.y, point.x);
  const turns = signed < 0 ? signed + 1 : signed;
  if (!holdsRound(leaf)) return { x: turns, y: INV_PI * atan2(radiusOf(point), point.z) };
  if (readInstance(leaf).shape === DISK) return { x: radiusOf(point), y: turns };
  return { x: turns, y: point.z };
}

/** The u and the v of each corner. */
interface CornerUvs {
  readonly u: Vec3;
  readonly v: Vec3;
}

function cornerUvs(corners: u32, format: u32, second: boolean): CornerUvs {
  const set = second && u32(format & HAS_SECOND_UV) !== 0 ? HAS_SECOND_UV : HAS_UV;
  if (u32(format & set) === 0) return { u: vec3(0, 1, 0), v: vec3(0, 0, 1) };
  const word = attributeOffset(format, set);
  return { u: cornerValues(corners, word), v: cornerValues(corners, word + 1) };
}

function uvAt(uvs: CornerUvs, hit: Hit): Vec2 {
  return { x: valueAt(uvs.u, hit.u, hit.v), y: valueAt(uvs.v, hit.u, hit.v) };
}

function formatOf(corners: u32): u32 {
  if (corners === NONE) return 0;
  return vertexFormat(corners);
}

/** @outlined */
export function coordinatesOf(hit: Hit, surface: Surface): Coordinates {
  if (holdsRound(hit.leaf) || holdsSpheres(hit.leaf)) {
    const curved = curvedUv(hit.leaf, ownPoint(hit, surface).point);
    return { uv: curved, secondUv: curved, vertexColor: NO_COORDINATES.vertexColor };
  }
  const corners = readTriangle(hit.leaf, hit.lane).corners;
  const format = formatOf(corners);
  const uv = uvAt(cornerUvs(corners, format, false), hit);
  let secondUv = uv;
  if (u32(format & HAS_SECOND_UV) !== 0) secondUv = uvAt(cornerUvs(corners, format, true), hit);
  if (u32(format & HAS_COLOR) === 0) return { uv, secondUv, vertexColor: NO_COORDINATES.vertexColor };
  const word = attributeOffset(format, HAS_COLOR);
  const color = vectorAt(corners, word, hit.u, hit.v);
  const alpha = valueAt(cornerValues(corners, word + 3), hit.u, hit.v);
  return { uv, secondUv, vertexColor: { color: vec3(max(0, color.x), max(0, color.y), max(0, color.z)), alpha } };
}

/** Directions on a surface, of any length. They are zero where texture coordinates give none. */
export interface Tangents {
  /** How the point moves with u, and with v. */
  readonly alongU: Vec3;
  readonly alongV: Vec3;
  /** The mesh's own tangent, or else `alongU`. */
  readonly tangent: Vec3;
  /** The sign of the mesh's own bitangent along normal x tangent. 0 if it has none. */
  readonly handedness: f32;
}

function curvedTangents(leaf: u32, own: OwnPoint): Tangents {
  const p = own.point;
  const radius = radiusOf(p);
  const outward = scale(vec3(p.x, p.y, 0), 1 / max(radius, 2 ** -60));
  let alongU = scale(vec3(-p.y, p.x, 0), 2 * PI);
  let alongV = scale(vec3(p.z * outward.x, p.z * outward.y, -radius), PI);
  if (holdsRound(leaf)) {
    const flat = readInstance(leaf).shape === DISK;
    alongV = flat ? alongU : vec3(0, 0, 1);
    alongU = flat ? outward : alongU;
  }
  const tangent = fromBasis(own.toWorld, alongU);
  return { alongU: tangent, alongV: fromBasis(own.toWorld, alongV), tangent, handedness: 0 };
}

function triangleTangents(hit: Hit, second: boolean): Tangents {
  const triangle = readTriangle(hit.leaf, hit.lane);
  const format = formatOf(triangle.corners);
  const uvs = cornerUvs(triangle.corners, format, second);
  const toB: Vec2 = { x: uvs.u.y - uvs.u.x, y: uvs.v.y - uvs.v.x };
  const toC: Vec2 = { x: uvs.u.z - uvs.u.x, y: uvs.v.z - uvs.v.x };
  const area = toB.x * toC.y - toB.y * toC.x;
  const sound = abs(area) > 2 ** -60;
  const inverse = (sound ? 1 : 0) / (sound ? area : 1);
  const e = sub(triangle.b, triangle.a);
  const f = sub(triangle.c, triangle.a);
  const alongU = scale(sub(scale(e, toC.y), scale(f, toB.y)), inverse);
  const alongV = scale(sub(scale(f, toB.x), scale(e, toC.x)), inverse);
  if (u32(format & HAS_TANGENT) === 0) return { alongU, alongV, tangent: alongU, handedness: 0 };
  const word = attributeOffset(format, HAS_TANGENT);
  const sign = valueAt(cornerValues(triangle.corners, word + 3), hit.u, hit.v);
  return { alongU, alongV, tangent: vectorAt(triangle.corners, word, hit.u, hit.v), handedness: sign < 0 ? -1 : 1 };
}

/** For a shape that is no instance of a mesh. `second` asks for those of the second set of texture coordinates. */
export function ownTangents(hit: Hit, surface: Surface, second: boolean): Tangents {
  if (holdsRound(hit.leaf) || holdsSpheres(hit.leaf)) return curvedTangents(hit.leaf, ownPoint(hit, surface));
  return triangleTangents(hit, second);
}

export function tangentsOf(hit: Hit, surface: Surface, second: boolean): Tangents {
  const own = ownTangents(hit, surface, second);
  if (!features.instances || hit.instance === NONE) return own;
  const toWorld = readInstance(hit.instance).toWorld;
  return {
    alongU: fromBasis(toWorld, own.alongU),
    alongV: fromBasis(toWorld, own.alongV),
    tangent: fromBasis(toWorld, own.tangent),
    handedness: dot(toWorld.x, cross(toWorld.y, toWorld.z)) < 0 ? -own.handedness : own.handedness,
  };
}

/** Looks them up only where the material needs them. */
export function coordinatesFor(needed: boolean, hit: Hit, surface: Surface): Coordinates {
  if (features.textures && needed) return coordinatesOf(hit, surface);
  return NO_COORDINATES;
}
