/** Looks for triangles that overlap an emitter, or lie near it. Light sampling is quicker where there are none. */

import { WIDTH } from '../../kernel/bvh/node.ts';
import { TRIANGLE, type Triangle } from '../../kernel/geometry/triangle.ts';
import type { Seat } from '../../kernel/light/light-sample.ts';
import { add, cross, dot, length, scale, sub, type Vec3 } from '../../kernel/math/vector.ts';
import { read } from '../../lang/index.ts';
import type { PackedTree } from './tree.ts';

/** Of a triangle's size: more than a shadow ray stops short of it, from within 40 times that size. */
const NEAR: number = 2 ** -14;

function cornersOf({ a, b, c }: Triangle): Vec3[] {
  return [a, b, c];
}

function gapOf({ a, b, c, offset }: Triangle): number {
  return 8 * offset + NEAR * Math.max(length(sub(b, a)), length(sub(c, a)));
}

/** Whether an edge of the first has all of the second on its outside, or on it. */
function isSeparatedBy(first: Triangle, second: Triangle): boolean {
  const corners = cornersOf(first);
  return corners.some((start, i) => {
    const across = cross(first.normal, sub(corners[(i + 1) % 3], start));
    const inner = dot(across, sub(corners[(i + 2) % 3], start));
    return cornersOf(second).every((corner) => dot(across, sub(corner, start)) / inner < 2 ** -20);
  });
}

function liesInPlaneOf(first: Triangle, second: Triangle, gap: number): boolean {
  return cornersOf(first).every((corner) => Math.abs(dot(second.normal, sub(corner, second.a))) <= gap);
}

export function overlapsAny({ leaves, firstLeaf, leafWords }: PackedTree, seat: Seat): boolean {
  const own = seat.leaf - firstLeaf + seat.lane;
  const emitter = read(leaves, TRIANGLE, own, WIDTH);
  const { x, y, z } = emitter.normal;
  const { f32 } = leaves;
  for (let leaf = 0; leaf < f32.length; leaf += leafWords) {
    for (let at = leaf; at < leaf + WIDTH; at++) {
      const normal = at + WIDTH * TRIANGLE.at.normal;
      if (
        at === own ||
        Math.abs(x * f32[normal] + y * f32[normal + WIDTH] + z * f32[normal + 2 * WIDTH]) < 1 - 2 ** -20
      )
        continue;
      const other = read(leaves, TRIANGLE, at, WIDTH);
      const gap = gapOf(emitter) + 8 * other.offset;
      const coplanar = liesInPlaneOf(emitter, other, gap) || liesInPlaneOf(other, emitter, gap);
      if (coplanar && !isSeparatedBy(emitter, other) && !isSeparatedBy(other, emitter)) return true;
    }
  }
  return false;
}

/** Whether the box of a triangle on its emitting side comes within the distance at which it is sampled by solid angle. */
export function isApproached({ leaves, firstLeaf, leafWords }: PackedTree, seat: Seat, bothSides: boolean): boolean {
  const emitter = read(leaves, TRIANGLE, seat.leaf - firstLeaf + seat.lane, WIDTH);
  const { a, b, c, normal } = emitter;
  const reach = Math.max(length(sub(a, b)), length(sub(b, c)), length(sub(c, a)));
  const center = scale(add(add(a, b), c), 1 / 3);
  const { f32 } = leaves;
  function gapAlong(at: number, coordinate: number): number {
    const [first, second, third] = [f32[at], f32[at + 3 * WIDTH], f32[at + 6 * WIDTH]];
    return Math.max(0, Math.min(first, second, third) - coordinate, coordinate - Math.max(first, second, third));
  }
  for (let leaf = 0; leaf < f32.length; leaf += leafWords) {
    for (let at = leaf; at < leaf + WIDTH; at++) {
      const [x, y, z] = [gapAlong(at, center.x), gapAlong(at + WIDTH, center.y), gapAlong(at + 2 * WIDTH, center.z)];
      if (x * x + y * y + z * z >= reach * reach) continue;
      const other = read(leaves, TRIANGLE, at, WIDTH);
      const heights = cornersOf(other).map((corner) => dot(normal, sub(corner, a)));
      const isLit = heights.some((height) => (bothSides ? Math.abs(height) : height) > gapOf(emitter));
      if (isLit && length(other.normal) > 0) return true;
    }
  }
  return false;
}
