/** Points on an emitting disk or cylinder: uniform in the shape's own space. */

import { type f32, max } from '../../lang/index.ts';
import type { Instance } from '../geometry/instance.ts';
import { DISK } from '../geometry/round.ts';
import { type Basis, fromBasis, toBasis } from '../math/basis.ts';
import { PI, sinCosTurns } from '../math/trig.ts';
import { cross, length, scale, type Vec2, type Vec3, vec3 } from '../math/vector.ts';
import { uniformDisk } from '../sampling/warp.ts';

function sideStretch(toWorld: Basis): f32 {
  return 0.5 * (length(cross(toWorld.x, toWorld.z)) + length(cross(toWorld.y, toWorld.z)));
}

/** For a cylinder that is not circular, only an estimate, which `evenness` corrects point by point. */
export function roundArea(round: Instance): f32 {
  return round.shape === DISK
    ? PI * length(cross(round.toWorld.x, round.toWorld.y))
    : 2 * PI * sideStretch(round.toWorld);
}

/** The density per unit area of `drawOnRound` at a point with this normal, times `roundArea`. */
export function evenness(round: Instance, normal: Vec3): f32 {
  if (round.shape === DISK) return 1;
  const local = toBasis(round.toWorld, normal);
  const around = scale(vec3(-local.y, local.x, 0), 1 / max(length(local), 2 ** -60));
  const stretch = length(cross(fromBasis(round.toWorld, around), round.toWorld.z));
  return sideStretch(round.toWorld) / max(stretch, 2 ** -60);
}

/** In the shape's own space. */
export function drawOnRound(round: Instance, u: Vec2): Vec3 {
  const disk = uniformDisk(u);
  const around = sinCosTurns(u.y);
  return round.shape === DISK ? vec3(disk.x, disk.y, 0) : vec3(around.cos, around.sin, u.x);
}
