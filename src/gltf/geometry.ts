/** A glTF primitive has one material, and is smooth or flat throughout. So meshes are cut into parts. */

import type { Mesh, Triple } from '../scene/scene.ts';

export type Geometry = Omit<Mesh, 'materials'>;

/** It holds only the vertices that it uses. */
export interface Part extends Omit<Geometry, 'triangleMaterials'> {
  readonly positions: Float32Array;
}

const ORIGIN: readonly number[] = [0, 0, 0, 0];

function gather(values: ArrayLike<number>, size: number, vertices: Uint32Array, from = ORIGIN): Float32Array {
  const gathered = new Float32Array(size * vertices.length);
  for (let to = 0; to < vertices.length; to++) {
    for (let i = 0; i < size; i++) gathered[size * to + i] = values[size * vertices[to] + i] - from[i];
  }
  return gathered;
}

/** `indices` count along `vertices`. Positions are measured from `anchor`. */
function select(geometry: Geometry, vertices: Uint32Array, indices: Uint32Array, anchor?: Triple): Part {
  const { positions, normals, uvs, secondUvs, colors, tangents } = geometry;
  return {
    indices,
    positions: gather(positions, 3, vertices, anchor),
    normals: normals && gather(normals, 3, vertices),
    uvs: uvs && gather(uvs, 2, vertices),
    secondUvs: secondUvs && gather(secondUvs, 2, vertices),
    colors: colors && gather(colors, 4, vertices),
    tangents: tangents && gather(tangents, 4, vertices),
  };
}

/** The same triangles, which share no vertices. */
export function unwelded(part: Part): Part {
  const corners = part.indices.map((_, corner) => corner);
  return select(part, part.indices, corners);
}

/** The corners of the triangles, by twice their material's index, plus 1 if they are smooth. */
function groupsOf({ indices, normals, triangleMaterials }: Geometry): number[][] {
  const leans = (vertex: number): boolean =>
    normals !== undefined && Boolean(normals[3 * vertex] || normals[3 * vertex + 1] || normals[3 * vertex + 2]);
  const groups: number[][] = [];
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [indices[at], indices[at + 1], indices[at + 2]];
    const rank = 2 * (triangleMaterials?.[at / 3] ?? 0) + Number(leans(a) || leans(b) || leans(c));
    groups[rank] ??= [];
    groups[rank].push(a, b, c);
  }
  return groups;
}

/** `slot` is an index into the mesh's materials. */
export function partsOf(geometry: Geometry, anchor: Triple): { slot: number; part: Part }[] {
  const numbers = new Int32Array(geometry.positions.length / 3).fill(-1);
  return groupsOf(geometry).flatMap((corners, rank) => {
    const vertices: number[] = [];
    const indices = new Uint32Array(corners).map((vertex) => {
      if (numbers[vertex] < 0) numbers[vertex] = vertices.push(vertex) - 1;
      return numbers[vertex];
    });
    for (const vertex of vertices) numbers[vertex] = -1;
    const shaded = rank % 2 === 1 ? geometry : { ...geometry, normals: undefined };
    return [{ slot: rank >> 1, part: select(shaded, new Uint32Array(vertices), indices, anchor) }];
  });
}
