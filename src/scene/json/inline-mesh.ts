/** Checks a mesh that is given as arrays. Typed arrays of the right type are used in place. */

import { DEFAULT_MATERIAL } from '../import/default-material.ts';
import type { Mesh } from '../scene.ts';
import { fault, type Site, unexpected, within } from '../site.ts';
import type { InlineMeshEntry } from './shape-schema.ts';

const LARGEST_F32 = 3.4028234663852886e38;

export function resolveInlineMesh(entry: InlineMeshEntry, site: Site): Mesh {
  const { positions, indices, normals, uvs, secondUvs, colors, tangents } = entry;
  const positionsSite = within(site, 'positions');
  if (indices === undefined) checkGroups(positions, 9, 'a triangle, since there are no "indices"', positionsSite);
  else checkGroups(positions, 3, 'a vertex', positionsSite);
  checkCoordinates(positions, 'xyz', positionsSite);
  const vertices = positions.length / 3;
  return {
    positions:
      positions instanceof Float32Array || positions instanceof Float64Array ? positions : Float64Array.from(positions),
    indices:
      indices === undefined
        ? new Uint32Array(vertices).map((_, i) => i)
        : resolveIndices(indices, vertices, within(site, 'indices')),
    ...(normals && { normals: resolveNormals(normals, positions.length, within(site, 'normals')) }),
    ...(uvs && { uvs: perVertex(uvs, 'uv', vertices, within(site, 'uvs')) }),
    ...(secondUvs && { secondUvs: perVertex(secondUvs, 'uv', vertices, within(site, 'secondUvs')) }),
    ...(colors && { colors: resolveColors(colors, vertices, within(site, 'colors')) }),
    ...(tangents && { tangents: resolveTangents(tangents, vertices, within(site, 'tangents')) }),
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
  return perVertex(normals, 'xyz', count / 3, site);
}

function resolveColors(colors: ArrayLike<number>, vertices: number, site: Site): Float32Array {
  const opaque = colors.length === 3 * vertices;
  if (!opaque && colors.length !== 4 * vertices) {
    throw fault(site, `expected 3 or 4 numbers for each of ${vertices} vertices, but found ${colors.length} in all`);
  }
  const values = perVertex(colors, opaque ? 'rgb' : 'rgba', vertices, site);
  const wrong = values.findIndex((value) => value < 0 || value > 1);
  if (wrong >= 0) throw unexpected(within(site, wrong), 'a number from 0 to 1 (linear, not 0 to 255)', colors[wrong]);
  return opaque ? new Float32Array(4 * vertices).map((_, i) => (i % 4 === 3 ? 1 : values[i - (i >> 2)])) : values;
}

function resolveTangents(tangents: ArrayLike<number>, vertices: number, site: Site): Float32Array {
  const values = perVertex(tangents, 'xyzw', vertices, site);
  const wrong = values.findIndex((value, i) => i % 4 === 3 && Math.abs(value) !== 1);
  if (wrong >= 0) throw unexpected(within(site, wrong), 'a sign: 1 or -1', tangents[wrong]);
  return values;
}

/** `parts` has a letter for each number of a vertex. */
function perVertex(values: ArrayLike<number>, parts: string, vertices: number, site: Site): Float32Array {
  if (values.length !== parts.length * vertices) {
    throw fault(
      site,
      `expected ${parts.length} numbers for each of ${vertices} vertices, but found ${values.length} in all`,
    );
  }
  checkCoordinates(values, parts, site);
  return values instanceof Float32Array ? values : new Float32Array(values);
}

function checkGroups({ length }: ArrayLike<number>, size: number, group: string, site: Site): void {
  if (length === 0 || length % size !== 0)
    throw fault(site, `expected ${size} numbers ${group}, but found ${length} in all`);
}

function checkCoordinates(values: ArrayLike<number>, parts: string, site: Site): void {
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (typeof value !== 'number' || !(Math.abs(value) <= LARGEST_F32)) {
      throw unexpected(
        within(site, i),
        `a finite 32-bit number for ${parts[i % parts.length]} of vertex ${Math.floor(i / parts.length)}`,
        value,
      );
    }
  }
}
