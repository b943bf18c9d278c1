/** Mitsuba's rules for a mesh's normals. There, a triangle's front is the side to which its shading normal points. */

import { acos } from '../../../kernel/math/trig.ts';
import { invert } from '../../affine.ts';
import type { Affine, Mesh } from '../../scene.ts';

export type Geometry = Pick<Mesh, 'positions' | 'indices' | 'normals' | 'uvs' | 'colors'>;

/** Writes the cross product of the edges from a triangle's first corner. */
function faceNormal({ positions: p, indices }: Geometry, corner: number, out: Float64Array): void {
  const a = 3 * indices[corner];
  const b = 3 * indices[corner + 1];
  const c = 3 * indices[corner + 2];
  for (let i = 0; i < 3; i++) {
    const j = (i + 1) % 3;
    const k = (i + 2) % 3;
    out[i] = (p[b + j] - p[a + j]) * (p[c + k] - p[a + k]) - (p[b + k] - p[a + k]) * (p[c + j] - p[a + j]);
  }
}

/** At `a`, between the edges to `b` and `c`, which are offsets into the positions. */
function cornerAngle(p: Geometry['positions'], a: number, b: number, c: number): number {
  let bb = 0;
  let cc = 0;
  let bc = 0;
  for (let i = 0; i < 3; i++) {
    const toB = p[b + i] - p[a + i];
    const toC = p[c + i] - p[a + i];
    bb += toB * toB;
    cc += toC * toC;
    bc += toB * toC;
  }
  return acos(Math.fround(Math.max(-1, Math.min(1, bc / Math.sqrt(bb * cc) || 0))));
}

function unitVectors(vectors: Float64Array): Float32Array {
  const units = new Float32Array(vectors.length);
  for (let at = 0; at < vectors.length; at += 3) {
    const size = Math.sqrt(
      vectors[at] * vectors[at] + vectors[at + 1] * vectors[at + 1] + vectors[at + 2] * vectors[at + 2],
    );
    if (size > 0) for (let i = at; i < at + 3; i++) units[i] = vectors[i] / size;
  }
  return units;
}

/** Weighs each face by its angle at the vertex, after Thürmer and Wüthrich (1998). */
export function smoothed(geometry: Geometry): Geometry {
  const { positions, indices } = geometry;
  const sums = new Float64Array(positions.length);
  const n = new Float64Array(3);
  for (let first = 0; first < indices.length; first += 3) {
    faceNormal(geometry, first, n);
    const size = Math.sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]);
    for (let k = 0; k < 3 && size > 0; k++) {
      const at = 3 * indices[first + k];
      const angle = cornerAngle(positions, at, 3 * indices[first + ((k + 1) % 3)], 3 * indices[first + ((k + 2) % 3)]);
      for (let i = 0; i < 3; i++) sums[at + i] += (n[i] * angle) / size;
    }
  }
  return { ...geometry, normals: unitVectors(sums) };
}

function rewound(geometry: Geometry, isReversed: (first: number) => boolean): Geometry {
  const source = geometry.indices;
  let indices = source;
  for (let first = 0; first < source.length; first += 3) {
    if (!isReversed(first)) continue;
    if (indices === source) indices = source.slice();
    indices[first + 1] = source[first + 2];
    indices[first + 2] = source[first + 1];
  }
  return { ...geometry, indices };
}

/** Reverses the triangles whose corners run against their vertices' normals. */
export function woundByNormals(geometry: Geometry, normals: Float32Array): Geometry {
  const n = new Float64Array(3);
  return rewound(geometry, (first) => {
    faceNormal(geometry, first, n);
    let agreement = 0;
    for (let corner = first; corner < first + 3; corner++) {
      const at = 3 * geometry.indices[corner];
      agreement += n[0] * normals[at] + n[1] * normals[at + 1] + n[2] * normals[at + 2];
    }
    return agreement < 0;
  });
}

export function turnedOver(geometry: Geometry): Geometry {
  return { ...rewound(geometry, () => true), normals: geometry.normals?.map((value) => -value) };
}

function mapped(vectors: ArrayLike<number>, m: Affine): Float64Array {
  const result = new Float64Array(vectors.length);
  for (let at = 0; at < vectors.length; at += 3) {
    for (let i = 0; i < 3; i++) {
      result[at + i] = m[4 * i] * vectors[at] + m[4 * i + 1] * vectors[at + 1] + m[4 * i + 2] * vectors[at + 2];
    }
  }
  return result;
}

/** Applies the linear part of a transform. */
export function stretched(geometry: Geometry, transform: Affine): Geometry {
  const { positions, normals } = geometry;
  const inverse = invert(transform);
  const transposed = inverse.map((_, at) => (at % 4 === 3 ? 0 : inverse[4 * (at % 4) + (at >> 2)]));
  return {
    ...geometry,
    positions: mapped(positions, transform),
    normals: normals && unitVectors(mapped(normals, transposed)),
  };
}

/** For each triangle, 1 if its uvs run the same way round as its corners, and 0 if they are mirrored. */
export function uvWindings({ indices, uvs }: Geometry): Uint32Array {
  return new Uint32Array(indices.length / 3).map((_, triangle) => {
    if (!uvs) return 1;
    const a = 2 * indices[3 * triangle];
    const b = 2 * indices[3 * triangle + 1];
    const c = 2 * indices[3 * triangle + 2];
    return Number((uvs[b] - uvs[a]) * (uvs[c + 1] - uvs[a + 1]) >= (uvs[b + 1] - uvs[a + 1]) * (uvs[c] - uvs[a]));
  });
}
