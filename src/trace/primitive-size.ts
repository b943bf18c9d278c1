/** The lengths that decide how much rounding a hit suffers. */

import { IDENTITY, rowsOf, transformPoint } from '../scene/affine.ts';
import type { Shape, Triple } from '../scene/scene.ts';
import { findPrimitive } from '../scene/shapes.ts';
import { cross, length, subtract } from '../scene/triple.ts';

export interface PrimitiveSize {
  /** How far it reaches from the packing origin. */
  readonly reach: number;
  /** A sphere's radius, or a triangle's least height. */
  readonly width: number;
  readonly round: boolean;
}

function triangleSize([a, b, c]: readonly Triple[]): PrimitiveSize {
  const edges = [subtract(b, a), subtract(c, b), subtract(a, c)];
  const width = length(cross(edges[0], edges[1])) / Math.max(...edges.map(length));
  return { reach: Math.max(length(a), length(b), length(c)), width, round: false };
}

/** Nothing for a miss. */
export function primitiveSize(shapes: readonly Shape[], origin: Triple, id: number): PrimitiveSize | undefined {
  const found = findPrimitive(shapes, id);
  if (found === undefined) return undefined;
  const { shape, index } = found;
  if (shape.type === 'sphere') {
    return { reach: length(subtract(shape.center, origin)) + shape.radius, width: shape.radius, round: true };
  }
  const placed = (point: Triple): Triple => subtract(transformPoint(shape.transform, point), origin);
  if (shape.type !== 'mesh') {
    const base = placed([0, 0, 0]);
    const [x, y, z] = rowsOf(IDENTITY).map((axis) => length(subtract(placed(axis), base)));
    const round = shape.type === 'cylinder';
    return { reach: length(base) + Math.max(x, y) + (round ? z : 0), width: Math.min(x, y), round };
  }
  const { positions, indices } = shape.mesh;
  const corner = (vertex: number): Triple => {
    const [x, y, z] = positions.subarray(3 * vertex, 3 * vertex + 3);
    return placed([x, y, z]);
  };
  return triangleSize(Array.from(indices.subarray(3 * index, 3 * index + 3), corner));
}
