/** Builds the tree of kernel/light/tree.ts. */

import type { World } from '../../kernel/bindings.ts';
import { WIDTH } from '../../kernel/bvh/node.ts';
import type { Seat } from '../../kernel/light/light-sample.ts';
import { CLUSTER, MOST_TURNS, NODE_SEAT, TRAIL, type Trail } from '../../kernel/light/tree.ts';
import {
  absEach,
  add,
  dot,
  length,
  maxComponent,
  maxEach,
  negate,
  ROUNDOFF,
  scale,
  sub,
  type Vec3,
  vec3,
} from '../../kernel/math/vector.ts';
import { write } from '../../lang/index.ts';
import type { Emitter, Glow } from './emitters.ts';
import type { Pieces } from './pieces.ts';

/** Of the total. A dimmer light counts as this bright, so that its weight stays a float. */
const LEAST_POWER: number = 2 ** -40;

function boxOf(emitters: readonly Emitter[]): { middle: Vec3; size: Vec3 } {
  let [high, negatedLow] = [emitters[0].center, negate(emitters[0].center)];
  for (const { center } of emitters) [high, negatedLow] = [maxEach(high, center), maxEach(negatedLow, negate(center))];
  return { middle: scale(sub(high, negatedLow), 0.5), size: add(high, negatedLow) };
}

function sineOf(cosine: number): number {
  return Math.sqrt(Math.max(0, 1 - cosine * cosine));
}

/** The cosine of the sum of two angles, up to 180 degrees. */
function cosineOfSum(a: number, b: number): number {
  return a + b <= 0 ? -1 : a * b - sineOf(a) * sineOf(b);
}

function glowOf(emitters: readonly Emitter[]): Glow {
  const { middle: center } = boxOf(emitters);
  const sum = emitters.reduce((total, { axis }) => add(total, axis), vec3(0, 0, 0));
  const axis = length(sum) > 2 ** -20 ? scale(sum, 1 / length(sum)) : emitters[0].axis;
  let [radius, cosSpread, cosReach, intensity] = [0, 1, 1, 0];
  for (const each of emitters) {
    radius = Math.max(radius, length(sub(each.center, center)) + each.radius);
    cosSpread = Math.min(cosSpread, cosineOfSum(dot(axis, each.axis), each.cosSpread));
    cosReach = Math.min(cosReach, each.cosReach);
    intensity += each.intensity;
  }
  return { center, radius, axis, cosSpread, cosReach, intensity };
}

/** Across the longest side: at its middle, or at the median if a half would then hold more than `most`. */
function halve(emitters: readonly Emitter[], most: number): (readonly Emitter[])[] {
  if (emitters.length < 2) return [emitters];
  const { middle, size } = boxOf(emitters);
  const axis = size.x >= maxComponent(size) ? 'x' : size.y >= size.z ? 'y' : 'z';
  const halves = [true, false].map((low) => emitters.filter(({ center }) => center[axis] < middle[axis] === low));
  if (halves.every((half) => half.length > 0 && half.length <= most)) return halves;
  const sorted = emitters.toSorted((a, b) => a.center[axis] - b.center[axis]);
  return [sorted.slice(0, sorted.length >> 1), sorted.slice(sorted.length >> 1)];
}

function quarter(emitters: readonly Emitter[], depth: number): (readonly Emitter[])[] {
  if (emitters.length <= WIDTH) return emitters.map((emitter) => [emitter]);
  const most = 1 << (2 * (MOST_TURNS - 1 - depth));
  return halve(emitters, 2 * most).flatMap((half) => halve(half, most));
}

export function packLightTree(
  emitters: readonly Emitter[],
  shading: Pieces,
): Pick<World, 'lightTree' | 'trails' | 'trailCount'> {
  const total = emitters.reduce((sum, { intensity }) => sum + intensity, 0);
  const found: Trail[] = [];

  function seatOf(group: readonly Emitter[], depth: number, turns: number): Seat {
    if (group.length === 1) {
      const [{ primitive, seat }] = group;
      if (primitive !== undefined) found.push({ primitive, turns });
      return seat;
    }
    const leaf = shading.words;
    const node = shading.add(WIDTH * CLUSTER.words);
    quarter(group, depth).forEach((part, lane) => {
      const { center, radius, axis, cosSpread, cosReach, intensity } = glowOf(part);
      const padded = radius * (1 + 2 ** -10) + 8 * ROUNDOFF * maxComponent(absEach(center));
      write(node, CLUSTER, lane, WIDTH, {
        center,
        radiusSquared: padded * padded,
        axis,
        cosSpread,
        sinSpread: sineOf(cosSpread),
        cosReach,
        power: Math.max(intensity / total, LEAST_POWER),
        seat: seatOf(part, depth + 1, (turns | (lane << (2 * depth))) >>> 0),
      });
    });
    return { leaf, lane: NODE_SEAT };
  }

  const lightTree = seatOf(emitters, 0, 0).leaf;
  const trails = shading.words;
  const table = shading.add(Math.max(1, found.length) * TRAIL.words);
  found.sort((a, b) => a.primitive - b.primitive);
  for (const [index, trail] of found.entries()) write(table, TRAIL, index * TRAIL.words, 1, trail);
  return { lightTree, trails, trailCount: found.length };
}
