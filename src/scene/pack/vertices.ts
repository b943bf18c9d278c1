/** What a mesh's vertices carry besides their positions. kernel/geometry/vertex.ts gives the layout. */

import { NONE } from '../../kernel/bindings.ts';
import {
  attributeOffset,
  CORNERS_WORDS,
  HAS_COLOR,
  HAS_SECOND_UV,
  HAS_TANGENT,
  HAS_UV,
} from '../../kernel/geometry/vertex.ts';
import { fromBasis, toBasis } from '../../kernel/math/basis.ts';
import { length, scale, type Vec3, vec3 } from '../../kernel/math/vector.ts';
import { determinant, invert } from '../affine.ts';
import type { Affine, Mesh } from '../scene.ts';
import type { Pieces } from './pieces.ts';
import { linearPart } from './vectors.ts';

const ATTRIBUTES: readonly { readonly name: 'uvs' | 'secondUvs' | 'colors' | 'tangents'; readonly bit: number }[] = [
  { name: 'uvs', bit: HAS_UV },
  { name: 'secondUvs', bit: HAS_SECOND_UV },
  { name: 'colors', bit: HAS_COLOR },
  { name: 'tangents', bit: HAS_TANGENT },
];

/** Directions are made unit before the map and not after, so that an instance is shaded just as a copy is. */
function writeDirections(
  from: Float32Array,
  size: number,
  to: Float32Array,
  stride: number,
  map: (v: Vec3) => Vec3,
): void {
  const common = 1 / Math.max(...[vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)].map((axis) => length(map(axis))));
  for (let i = 0, at = 0; i < from.length; i += size, at += stride) {
    const given = vec3(from[i], from[i + 1], from[i + 2]);
    const moved = scale(map(given), common / (length(given) || 1));
    to[at] = moved.x;
    to[at + 1] = moved.y;
    to[at + 2] = moved.z;
  }
}

/** Adds the vertices to `shading`, then each triangle's `corners`, and returns where those start, or `NONE`. */
export function packVertices(mesh: Mesh, transform: Affine, textured: boolean, shading: Pieces): number {
  const { normals, indices } = mesh;
  const present = textured ? ATTRIBUTES.filter(({ name }) => mesh[name]) : [];
  if (normals === undefined && present.length === 0) return NONE;
  const format = present.reduce((bits, { bit }) => bits | bit, 0);
  const [count, stride] = [mesh.positions.length / 3, attributeOffset(format, 2 * HAS_TANGENT)];
  const start = shading.words;
  const { f32, u32 } = shading.add(count * stride + (CORNERS_WORDS * indices.length) / 3);

  const [forward, inverse] = [transform, invert(transform)].map(linearPart);
  if (normals) writeDirections(normals, 3, f32, stride, (normal) => toBasis(inverse, normal));
  for (const { name, bit } of present) {
    const [from, to] = [mesh[name] as Float32Array, f32.subarray(attributeOffset(format, bit))];
    const size = from.length / count;
    for (let vertex = 0; vertex < count; vertex++) {
      for (let part = 0; part < size; part++) to[vertex * stride + part] = from[vertex * size + part];
    }
    if (name !== 'tangents') continue;
    writeDirections(from, size, to, stride, (tangent) => fromBasis(forward, tangent));
    if (determinant(transform) < 0) for (let vertex = 0; vertex < count; vertex++) to[vertex * stride + 3] *= -1;
  }

  for (let first = 0, at = count * stride; first < indices.length; first += 3, at += CORNERS_WORDS) {
    for (let corner = 0; corner < 3; corner++) u32[at + corner] = start + stride * indices[first + corner];
    u32[at + 3] = format;
  }
  return start + count * stride;
}
