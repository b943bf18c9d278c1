/** The lengths that decide how much rounding a hit suffers. */

import { transformPoint } from '../scene/affine.ts';
import type { Shape, Triple } from '../scene/scene.ts';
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
  let rest = id;
  for (const shape of shapes) {
    const count = shape.type === 'sphere' ? 1 : shape.mesh.indices.length / 3;
    if (rest >= count) {
      rest -= count;
      continue;
    }
    if (shape.type === 'sphere') {
      return { reach: length(subtract(shape.center, origin)) + shape.radius, width: shape.radius, round: true };
    }
    const { positions, indices } = shape.mesh;
    const corner = (vertex: number): Triple => {
      const [x, y, z] = positions.subarray(3 * vertex, 3 * vertex + 3);
      return subtract(transformPoint(shape.transform, [x, y, z]), origin);
    };
    return triangleSize(Array.from(indices.subarray(3 * rest, 3 * rest + 3), corner));
  }
  return undefined;
}
