/** Each stage takes a point of the unit square through one warp. A point of a plane has z = 0. */

import { read, type u32, write } from '../../lang/index.ts';
import { work } from '../bindings.ts';
import { VEC3, type Vec2, type Vec3, vec3 } from '../math/vector.ts';
import { filterOffset } from '../sampling/filter.ts';
import { cosineHemisphere, uniformDisk, uniformSphere, uniformTriangle } from '../sampling/warp.ts';
import { ANSWERS, PROBE_BATCH, UNIT_PAIR } from './sheet.ts';

function askedPair(item: u32): Vec2 {
  return read(work, UNIT_PAIR, item, PROBE_BATCH);
}

function answerPoint(item: u32, point: Vec3): void {
  write(work, VEC3, ANSWERS + item, PROBE_BATCH, point);
}

function inPlane(point: Vec2): Vec3 {
  return vec3(point.x, point.y, 0);
}

export function probeUniformDisk(item: u32): void {
  answerPoint(item, inPlane(uniformDisk(askedPair(item))));
}

export function probeUniformTriangle(item: u32): void {
  answerPoint(item, inPlane(uniformTriangle(askedPair(item))));
}

export function probeUniformSphere(item: u32): void {
  answerPoint(item, uniformSphere(askedPair(item)));
}

export function probeCosineHemisphere(item: u32): void {
  answerPoint(item, cosineHemisphere(askedPair(item)));
}

export function probeFilterOffset(item: u32): void {
  const u = askedPair(item);
  answerPoint(item, vec3(filterOffset(u.x), filterOffset(u.y), 0));
}
