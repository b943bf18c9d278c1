/**
 * A shape in Mitsuba has one material, one set of uvs and one handedness, and is either smooth or flat throughout. So
 * meshes are cut into parts.
 */

import type { Needs } from '../convert/layers.ts';
import { numberOf } from '../convert/tables.ts';
import { meshBounds } from '../scene/bounds.ts';
import { packingOrigin } from '../scene/pack/origin.ts';
import type { Mesh, Triple } from '../scene/scene.ts';
import { length, scale, subtract } from '../scene/triple.ts';
import type { Handedness } from './sides.ts';

export type Vertices = Pick<Mesh, 'positions' | 'normals' | 'uvs' | 'colors' | 'indices'>;

/** It holds only the vertices that it uses and what its material needs of them. Its normals are unit vectors or zero. */
export interface Part extends Vertices {
  /** An index into the mesh's materials. */
  readonly slot: number;
  /** In the mesh's space. */
  readonly handedness: Handedness;
  /** The point of the mesh's space that `positions` are measured from, so that floats keep its detail. */
  readonly anchor: Triple;
}

interface Group {
  readonly slot: number;
  readonly smooth: boolean;
  readonly handedness: Handedness;
  readonly corners: number[];
}

const CORNER_UVS: readonly number[] = [0, 0, 1, 0, 0, 1];

function tripleAt(values: ArrayLike<number>, index: number): Triple {
  return [values[3 * index], values[3 * index + 1], values[3 * index + 2]];
}

function uvsOf(mesh: Mesh, { uvSets }: Needs): Float32Array | undefined {
  return (uvSets[0] === 1 ? mesh.secondUvs : undefined) ?? mesh.uvs;
}

function handednessOf(uvs: Float32Array, [a, b, c]: Triple): Handedness {
  const edge = (to: number, axis: number): number => uvs[2 * to + axis] - uvs[2 * a + axis];
  return edge(b, 0) * edge(c, 1) < edge(b, 1) * edge(c, 0) ? -1 : 1;
}

function gather(
  vertices: readonly number[],
  size: number,
  valuesAt: (vertex: number) => ArrayLike<number>,
): Float32Array {
  const values = new Float32Array(size * vertices.length);
  for (const [number, vertex] of vertices.entries()) values.set(valuesAt(vertex), size * number);
  return values;
}

function gatherPart(mesh: Mesh, { slot, smooth, handedness, corners }: Group, needs: Needs, anchor: Triple): Part {
  const [normals, colors, uvs] = [mesh.normals, mesh.colors, uvsOf(mesh, needs)];
  const mapped = needs.uvSets.length > 0;
  // Each triangle of a mesh without uvs has its own, so it cannot share a vertex.
  const apart = mapped && !uvs;
  const numbers = new Map<number, number>();
  const indices = Uint32Array.from(corners, (vertex, corner) => (apart ? corner : numberOf(numbers, vertex)));
  const vertices = apart ? corners : [...numbers.keys()];
  const copy = (values: Float32Array, size: number): Float32Array =>
    gather(vertices, size, (vertex) => values.subarray(size * vertex, size * (vertex + 1)));
  const unit = (normal: Triple): Triple => scale(normal, 1 / (length(normal) || 1));
  const cornerUvs = (): Float32Array => new Float32Array(2 * corners.length).map((_, at) => CORNER_UVS[at % 6]);
  return {
    positions: gather(vertices, 3, (vertex) => subtract(tripleAt(mesh.positions, vertex), anchor)),
    normals: smooth && normals ? gather(vertices, 3, (vertex) => unit(tripleAt(normals, vertex))) : undefined,
    uvs: mapped ? (uvs ? copy(uvs, 2) : cornerUvs()) : undefined,
    colors: needs.colors && colors ? copy(colors, 4) : undefined,
    ...{ indices, slot, handedness, anchor },
  };
}

/** `needs` has an entry for each of the mesh's materials. */
export function partsOf(mesh: Mesh, needs: readonly Needs[]): Part[] {
  const { indices, normals, triangleMaterials } = mesh;
  const groups: Group[] = [];
  for (let triangle = 0; triangle < indices.length / 3; triangle++) {
    const corners = tripleAt(indices, triangle);
    const slot = triangleMaterials?.[triangle] ?? 0;
    const smooth = normals !== undefined && corners.some((vertex) => tripleAt(normals, vertex).some(Boolean));
    const uvs = uvsOf(mesh, needs[slot]);
    const handedness = needs[slot].bitangent && uvs ? handednessOf(uvs, corners) : 1;
    const rank = 4 * slot + (smooth ? 2 : 0) + (handedness < 0 ? 1 : 0);
    groups[rank] ??= { slot, smooth, handedness, corners: [] };
    groups[rank].corners.push(...corners);
  }
  const anchor = packingOrigin('a mesh', meshBounds(mesh), undefined);
  return groups.filter(Boolean).map((group) => gatherPart(mesh, group, needs[group.slot], anchor));
}

/** The same triangles, with their corners running the other way. */
export function rewound(part: Part): Part {
  return { ...part, indices: part.indices.toReversed() };
}
