/** What every kind of shape has. */

import { fromRows } from './affine.ts';
import type { Affine, Material, Shape } from './scene.ts';

/** The orientation of a sphere that has none. */
export const UPRIGHT: Affine = fromRows([0, -1, 0], [0, 0, 1], [-1, 0, 0]);

export function primitiveCount(shape: Shape): number {
  return shape.type === 'mesh' ? shape.mesh.indices.length / 3 : 1;
}

export function materialsOf(shape: Shape): readonly Material[] {
  if (shape.type !== 'mesh') return [shape.material];
  return shape.material ? [shape.material] : shape.mesh.materials;
}

/** The shape that holds the primitive with this id, and the primitive's number within it. Nothing for a miss. */
export function findPrimitive(shapes: readonly Shape[], id: number): { shape: Shape; index: number } | undefined {
  let index = id;
  for (const shape of shapes) {
    if (index < primitiveCount(shape)) return { shape, index };
    index -= primitiveCount(shape);
  }
  return undefined;
}

export function materialOfPrimitive(shape: Shape, index: number): Material {
  const own = shape.type === 'mesh' && !shape.material ? shape.mesh.triangleMaterials?.[index] : undefined;
  return materialsOf(shape)[own ?? 0];
}
