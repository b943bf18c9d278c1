/** Checks a mesh that is given as arrays. Typed arrays of the right type are used in place. */

import { DEFAULT_MATERIAL } from './import/default-material.ts';
import type { Mesh } from './scene.ts';
import type { InlineMeshEntry } from './schema.ts';
import { fault, type Site, unexpected, within } from './site.ts';

const LARGEST_F32 = 3.4028234663852886e38;

export function resolveInlineMesh({ positions, indices, normals }: InlineMeshEntry, site: Site): Mesh {
  const positionsSite = within(site, 'positions');
  if (indices === undefined) checkGroups(positions, 9, 'a triangle, since there are no "indices"', positionsSite);
  else checkGroups(positions, 3, 'a vertex', positionsSite);
  checkCoordinates(positions, positionsSite);
  const vertices = positions.length / 3;
  return {
    positions:
      positions instanceof Float32Array || positions instanceof Float64Array ? positions : Float64Array.from(positions),
    indices:
      indices === undefined
        ? new Uint32Array(vertices).map((_, i) => i)
        : resolveIndices(indices, vertices, within(site, 'indices')),
    ...(normals && { normals: resolveNormals(normals, positions.length, within(site, 'normals')) }),
    materials: [DEFAULT_MATERIAL],
  };
}

function resolveIndices(indices: ArrayLike<number>, vertices: number, site: Site): Uint32Array {
  checkGroups(indices, 3, 'a triangle', site);
  for (let i = 0; i < indices.length; i++) {
    const index = indices[i];
    if (!Number.isInteger(index) || index < 0 || index >= vertices) {
      throw unexpected(within(site, i), `a vertex index from 0 to ${vertices - 1}`, index);
    }
  }
  return indices instanceof Uint32Array ? indices : new Uint32Array(indices);
}

function resolveNormals(normals: ArrayLike<number>, count: number, site: Site): Float32Array {
  if (normals.length !== count) {
    throw fault(site, `expected ${count} numbers, as in "positions", but found ${normals.length}`);
  }
  checkCoordinates(normals, site);
  return normals instanceof Float32Array ? normals : new Float32Array(normals);
}

function checkGroups({ length }: ArrayLike<number>, size: number, group: string, site: Site): void {
  if (length === 0 || length % size !== 0)
    throw fault(site, `expected ${size} numbers ${group}, but found ${length} in all`);
}

function checkCoordinates(values: ArrayLike<number>, site: Site): void {
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (typeof value !== 'number' || !(Math.abs(value) <= LARGEST_F32)) {
      throw unexpected(
        within(site, i),
        `a finite 32-bit number for ${'xyz'[i % 3]} of vertex ${Math.floor(i / 3)}`,
        value,
      );
    }
  }
}
