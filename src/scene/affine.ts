/** Affine maps in f64. */

import type { Affine, Triple } from './scene.ts';
import { cross, dot, scale } from './triple.ts';

export const IDENTITY: Affine = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0];

export function fromRows(x: Triple, y: Triple, z: Triple, offset: Triple = [0, 0, 0]): Affine {
  return [x[0], x[1], x[2], offset[0], y[0], y[1], y[2], offset[1], z[0], z[1], z[2], offset[2]];
}

/** The rows of the linear part. */
export function rowsOf(m: Affine): readonly [Triple, Triple, Triple] {
  return [
    [m[0], m[1], m[2]],
    [m[4], m[5], m[6]],
    [m[8], m[9], m[10]],
  ];
}

export function fromColumns(x: Triple, y: Triple, z: Triple, offset?: Triple): Affine {
  return fromRows([x[0], y[0], z[0]], [x[1], y[1], z[1]], [x[2], y[2], z[2]], offset);
}

/** Where the linear part takes the axes. */
export function columnsOf(m: Affine): readonly [Triple, Triple, Triple] {
  return rowsOf(fromColumns(...rowsOf(m)));
}

/** The map that applies `b`, and then `a`. */
export function compose(a: Affine, b: Affine): Affine {
  return IDENTITY.map((_, i) => {
    const column = i % 4;
    const row = i - column;
    const linear = a[row] * b[column] + a[row + 1] * b[column + 4] + a[row + 2] * b[column + 8];
    return column === 3 ? linear + a[i] : linear;
  });
}

/** Negative for a map that mirrors. */
export function determinant(m: Affine): number {
  const [x, y, z] = rowsOf(m);
  return dot(x, cross(y, z));
}

/** The determinant must not be zero. */
export function invert(m: Affine): Affine {
  const [x, y, z] = rowsOf(m);
  const volume = determinant(m);
  const columns = [cross(y, z), cross(z, x), cross(x, y)];
  const [a, b, c] = [0, 1, 2].map(
    (i): Triple => [columns[0][i] / volume, columns[1][i] / volume, columns[2][i] / volume],
  );
  const back = scale([m[3], m[7], m[11]], -1);
  return fromRows(a, b, c, [dot(a, back), dot(b, back), dot(c, back)]);
}

export function transformPoint(m: Affine, [x, y, z]: Triple): Triple {
  return [
    m[0] * x + m[1] * y + m[2] * z + m[3],
    m[4] * x + m[5] * y + m[6] * z + m[7],
    m[8] * x + m[9] * y + m[10] * z + m[11],
  ];
}
