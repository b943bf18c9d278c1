import {
  abs,
  type f32,
  floatToBits,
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
import type { Ray } from '../geometry/ray.ts';
import { ROUNDOFF, VEC3, type Vec3, vec3 } from '../math/vector.ts';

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
  /** For each axis, the offset in a node of the planes that the ray meets first, and of those that it meets last. */
  readonly nearX: u32;
  readonly nearY: u32;
  readonly nearZ: u32;
  readonly farX: u32;
  readonly farY: u32;
  readonly farZ: u32;
}

/** Finite for zeros of either sign, so that no slab distance is infinite or NaN. */
function safeInverse(d: f32): f32 {
  return 1 / (abs(d) < 2 ** -80 ? 2 ** -80 : d);
}

export function slabRay(ray: Ray): SlabRay {
  const inverse = vec3(safeInverse(ray.direction.x), safeInverse(ray.direction.y), safeInverse(ray.direction.z));
  const high = WIDTH * CHILD.at.high;
  const x = (floatToBits(inverse.x) >>> 31) * high;
  const y = (floatToBits(inverse.y) >>> 31) * high;
  const z = (floatToBits(inverse.z) >>> 31) * high;
  return {
    origin: ray.origin,
    inverse,
    nearX: x,
    nearY: y + WIDTH,
    nearZ: z + 2 * WIDTH,
    farX: high - x,
    farY: high - y + WIDTH,
    farZ: high - z + 2 * WIDTH,
  };
}

function planeDistances(planes: u32, origin: f32, inverse: f32): Lanes<f32> {
  const plane: Lanes<f32> = loadLanes(nodes.f32, planes);
  return lanes((i) => (plane[i] - origin) * inverse);
}

/** Where a ray enters and leaves a box. It misses if it leaves first. */
export interface Span {
  readonly enter: f32;
  readonly leave: f32;
}

/** The part of the ray between 0 and `limit` that lies in each child's box. */
export function childSpans(node: u32, ray: SlabRay, limit: f32): Lanes<Span> {
  const nearX = planeDistances(node + ray.nearX, ray.origin.x, ray.inverse.x);
  const nearY = planeDistances(node + ray.nearY, ray.origin.y, ray.inverse.y);
  const nearZ = planeDistances(node + ray.nearZ, ray.origin.z, ray.inverse.z);
  const farX = planeDistances(node + ray.farX, ray.origin.x, ray.inverse.x);
  const farY = planeDistances(node + ray.farY, ray.origin.y, ray.inverse.y);
  const farZ = planeDistances(node + ray.farZ, ray.origin.z, ray.inverse.z);
  return lanes((i) => ({
    enter: max(max(0, nearX[i]), max(nearY[i], nearZ[i])),
    leave: min(min(farX[i], farY[i]), min(farZ[i], limit)) * BOX_SLACK,
  }));
}

/** Orders children by distance: the bits of `enter`, with the lane in place of the last two. A miss is `NONE`. */
export function childKey(span: Span, lane: u32): u32 {
  return span.enter <= span.leave ? u32((floatToBits(span.enter) & 0xfffffffc) | lane) : NONE;
}

export function childLink(node: u32, lane: u32): u32 {
  return nodes.u32[node + WIDTH * CHILD.at.link + lane];
}
