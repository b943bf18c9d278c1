/** Tangents by Mikkelsen's MikkTSpace, which the specification asks for where a normal map has none. */

import { cross, subtract } from '../../triple.ts';
import { gather } from '../gather.ts';
import { tripleAt, unitOrZero } from './bake.ts';
import type { Geometry } from './geometry.ts';

export async function withTangents(geometry: Geometry, uvSet: 0 | 1): Promise<Geometry> {
  const { generateTangents } = await import('mikktspace');
  const { positions, indices, normals, uvs, secondUvs, colors } = geometry;
  const corners = new Float32Array(gather(positions, 3, indices));
  const cornerUvs = gather((uvSet === 0 ? uvs : secondUvs) as Float32Array, 2, indices);
  // MikkTSpace's bitangent follows rising v. glTF's v runs down the image, and green points up it.
  for (let at = 1; at < cornerUvs.length; at += 2) cornerUvs[at] = -cornerUvs[at];
  const cornerTangents = generateTangents(corners, cornerNormals(geometry, corners), cornerUvs).map((part) =>
    Number.isFinite(part) ? part : 0,
  );
  const { firstCorners, welded } = weld(indices, cornerTangents, positions.length / 3);
  const vertices = firstCorners.map((corner) => indices[corner]);
  return {
    indices: welded,
    positions: gather(positions, 3, vertices),
    normals: normals && gather(normals, 3, vertices),
    uvs: uvs && gather(uvs, 2, vertices),
    secondUvs: secondUvs && gather(secondUvs, 2, vertices),
    colors: colors && gather(colors, 4, vertices),
    tangents: gather(cornerTangents, 4, firstCorners),
  };
}

function cornerNormals({ normals, indices }: Geometry, corners: Float32Array): Float32Array {
  const result = new Float32Array(corners.length);
  for (let corner = 0; corner < indices.length; corner++) {
    if (normals) result.set(unitOrZero(tripleAt(normals, 3 * indices[corner])), 3 * corner);
    else {
      const [a, b, c] = [0, 3, 6].map((at) => tripleAt(corners, 3 * (corner - (corner % 3)) + at));
      result.set(unitOrZero(cross(subtract(b, a), subtract(c, a))), 3 * corner);
    }
  }
  return result;
}

/** A corner shares the latest copy of its vertex if their tangents are equal, and else starts a new copy. */
function weld(
  indices: Uint32Array,
  tangents: Float32Array,
  count: number,
): { firstCorners: Uint32Array; welded: Uint32Array } {
  const latest = new Int32Array(count).fill(-1);
  const [firstCorners, welded] = [new Uint32Array(indices.length), new Uint32Array(indices.length)];
  let copies = 0;
  for (let corner = 0; corner < indices.length; corner++) {
    const vertex = indices[corner];
    if (latest[vertex] < 0 || !sameTangent(tangents, corner, firstCorners[latest[vertex]])) {
      firstCorners[copies] = corner;
      latest[vertex] = copies++;
    }
    welded[corner] = latest[vertex];
  }
  return { firstCorners: firstCorners.subarray(0, copies), welded };
}

function sameTangent(tangents: Float32Array, a: number, b: number): boolean {
  for (let part = 0; part < 4; part++) if (tangents[4 * a + part] !== tangents[4 * b + part]) return false;
  return true;
}
