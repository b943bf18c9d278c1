import {
  type f32,
  floatToBits,
  i32,
  type Lanes,
  type Layout,
  lanes,
  layout,
  loadLanes,
  max,
  min,
  U32,
  u32,
} from '../../lang/index.ts';
import { NONE, nodes } from '../bindings.ts';
import { inverseDirection, type Ray } from '../geometry/ray.ts';
import { fromLanes, ROUNDOFF, VEC3, type Vec3 } from '../math/vector.ts';

/** A link is an offset, which is a multiple of 4, plus one of these kinds. A node is in `nodes`, the rest in `geometry`. */
export const LINK_NODE: u32 = 0;
export const LINK_TRIANGLES: u32 = 1;
export const LINK_SPHERES: u32 = 2;
export const LINK_INSTANCE: u32 = 3;

export function linkKind(link: u32): u32 {
  return link & 3;
}

/** Nodes and leaves hold four records as a structure of arrays: word k of lane i is at `4 k + i`. */
export const WIDTH: u32 = 4;

export interface Child {
  readonly low: Vec3;
  readonly high: Vec3;
  readonly link: u32;
}

export const CHILD: Layout<Child> = layout({ low: VEC3, high: VEC3, link: U32 });

/** Four children, padded to two cache lines. */
export const NODE_WORDS: u32 = 32;

/** No ray enters this inside-out box. Its link is to node 0, which has no children. */
export const NO_CHILD: Child = {
  low: { x: 2 ** 40, y: 2 ** 40, z: 2 ** 40 },
  high: { x: -(2 ** 40), y: -(2 ** 40), z: -(2 ** 40) },
  link: 0,
};

/** The most inner nodes between the root of one tree and a leaf. The builder guarantees it. */
export const MAX_DEPTH: u32 = 32;

/**
 * Distances to boxes are stretched by this, which covers the rounding of the slab test (Ize, 2013) and the part of
 * a primitive's own error that grows with distance. The builder pads each box for the part that grows with its size.
 */
export const BOX_SLACK: f32 = 1 + 32 * ROUNDOFF;

/** A ray, made ready for boxes. */
export interface SlabRay {
  readonly origin: Vec3;
  readonly inverse: Vec3;
  /** `inverse` times `BOX_SLACK`. */
  readonly farInverse: Vec3;
  /** For each axis, the offset in a node of the planes that the ray meets first, and of those that it meets last. */
  readonly nearX: u32;
  readonly nearY: u32;
  readonly nearZ: u32;
  readonly farX: u32;
  readonly farY: u32;
  readonly farZ: u32;
}

export function slabRay(ray: Ray): SlabRay {
  const inverse = inverseDirection(ray);
  const high = WIDTH * CHILD.at.high;
  const near = lanes((i) => WIDTH * i + (inverse[i] < 0 ? high : 0));
  const far = lanes((i) => WIDTH * i + (inverse[i] < 0 ? 0 : high));
  return {
    origin: ray.origin,
    inverse: fromLanes(inverse),
    farInverse: fromLanes(lanes((i) => inverse[i] * BOX_SLACK)),
    nearX: near[0],
    nearY: near[1],
    nearZ: near[2],
    farX: far[0],
    farY: far[1],
    farZ: far[2],
  };
}

/**
 * A distance as the bits of its float. Those of positive floats are in the same order as the floats, all others are
 * negative, and integers are compared sooner than floats, and alike on every target.
 */
export function rank(distance: f32): i32 {
  return i32(floatToBits(distance));
}

function planeRanks(planes: u32, origin: f32, inverse: f32): Lanes<i32> {
  const plane: Lanes<f32> = loadLanes(nodes.f32, planes);
  return lanes((i) => rank((plane[i] - origin) * inverse));
}

/** The ranks of the distances at which a ray enters and leaves a box. It misses unless it enters first. */
export interface Span {
  readonly enter: i32;
  readonly leave: i32;
}

/** The part of the ray between 0 and the rank `reach` that lies in each child's box. */
export function childSpans(node: u32, ray: SlabRay, reach: i32): Lanes<Span> {
  const nearX = planeRanks(node + ray.nearX, ray.origin.x, ray.inverse.x);
  const nearY = planeRanks(node + ray.nearY, ray.origin.y, ray.inverse.y);
  const nearZ = planeRanks(node + ray.nearZ, ray.origin.z, ray.inverse.z);
  const farX = planeRanks(node + ray.farX, ray.origin.x, ray.farInverse.x);
  const farY = planeRanks(node + ray.farY, ray.origin.y, ray.farInverse.y);
  const farZ = planeRanks(node + ray.farZ, ray.origin.z, ray.farInverse.z);
  return lanes((i) => ({
    enter: max(max(nearX[i], 0), max(nearY[i], nearZ[i])),
    leave: min(min(farX[i], reach), min(farY[i], farZ[i])),
  }));
}

/** Orders children by distance: `enter`, with the lane in place of its last two bits. A miss is `NONE`. */
export function childKey(span: Span, lane: u32): u32 {
  return span.enter < span.leave ? u32((u32(span.enter) & 0xfffffffc) | lane) : NONE;
}

export function childLink(node: u32, lane: u32): u32 {
  return nodes.u32[node + WIDTH * CHILD.at.link + lane];
}
