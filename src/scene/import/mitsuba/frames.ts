/** What a transform does to the axes. */

import { columnsOf, fromColumns } from '../../affine.ts';
import type { Affine, Triple } from '../../scene.ts';
import { dot, length, normalize } from '../../triple.ts';

/** Passes a matrix that was written to four digits. */
const TOLERANCE = 1e-3;

export interface Frame {
  /** Of unit length. */
  readonly axes: readonly Triple[];
  readonly sizes: readonly number[];
  readonly origin: Triple;
  /** The axes alone. */
  readonly turn: Affine;
  readonly isSquare: boolean;
  /** Square, and alike along all axes. */
  readonly isSimilar: boolean;
  readonly isRigid: boolean;
}

export function isNear(a: number, b: number): boolean {
  return Math.abs(a / b - 1) < TOLERANCE;
}

export function frameOf(transform: Affine): Frame {
  const columns = columnsOf(transform);
  const [axes, sizes] = [columns.map(normalize), columns.map(length)];
  const isSquare = axes.every((axis, i) => Math.abs(dot(axis, axes[(i + 1) % 3])) < TOLERANCE);
  const isSimilar = isSquare && sizes.every((size) => isNear(size, sizes[0]));
  const origin: Triple = [transform[3], transform[7], transform[11]];
  const turn = fromColumns(axes[0], axes[1], axes[2]);
  return { axes, sizes, origin, turn, isSquare, isSimilar, isRigid: isSimilar && isNear(sizes[0], 1) };
}
