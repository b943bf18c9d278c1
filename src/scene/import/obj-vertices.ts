/** OBJ gives each corner a normal and a uv, and a mesh gives each vertex one. Vertices keep their indices; copies follow. */

import type { Faces } from './faces.ts';
import { gather } from './gather.ts';
import { FLAT, type ObjFile, SMOOTH } from './obj.ts';
import { Polygon } from './polygon.ts';

export interface ShadedFaces {
  readonly positions: Float64Array;
  readonly normals?: Float32Array;
  readonly colors?: Float32Array;
  readonly uvs?: Float32Array;
  readonly faces: Faces;
}

/** Vertices that each have one source for some value, which their corners had. */
interface SplitVertices {
  readonly originals: Uint32Array;
  readonly sources: Uint32Array;
  readonly corners: Uint32Array;
}

/** Normals come first, so that a seam in the texture is no crease. */
export function verticesOf(obj: ObjFile): ShadedFaces {
  const { positions, colors, faces } = obj;
  return applyUvs(applyNormals({ positions, faces, ...(colors && { colors }) }, obj), obj);
}

function applyNormals(mesh: ShadedFaces, obj: ObjFile): ShadedFaces {
  if (obj.normalSources.length === 0) return mesh;
  const split = splitVertices(mesh, obj.normalSources);
  const { sources } = split;
  const copied = copyVertices(mesh, split);
  const normals = new Float32Array(3 * sources.length);
  for (let vertex = 0; vertex < sources.length; vertex++) {
    const source = sources[vertex];
    if (source === FLAT || source >= SMOOTH) continue;
    for (let axis = 0; axis < 3; axis++) normals[3 * vertex + axis] = obj.normals[3 * (source - 1) + axis];
  }
  if (sources.some((source) => source >= SMOOTH)) {
    smoothNormals(new Polygon(copied.positions, copied.faces), sources, normals);
  }
  return { ...copied, normals };
}

function applyUvs(mesh: ShadedFaces, obj: ObjFile): ShadedFaces {
  if (obj.uvSources.length === 0) return mesh;
  const split = splitVertices(mesh, obj.uvSources);
  return { ...copyVertices(mesh, split), uvs: gather(obj.uvs, 2, split.sources) };
}

function copyVertices(mesh: ShadedFaces, { originals, corners }: SplitVertices): ShadedFaces {
  const { positions, normals, colors, faces } = mesh;
  if (3 * originals.length === positions.length) return mesh;
  return {
    positions: gather(positions, 3, originals),
    ...(normals && { normals: gather(normals, 3, originals) }),
    ...(colors && { colors: gather(colors, 4, originals) }),
    faces: { corners, sizes: faces.sizes },
  };
}

function splitVertices({ positions, faces }: ShadedFaces, cornerSources: Uint32Array): SplitVertices {
  let count = positions.length / 3;
  const corners = faces.corners.slice();
  const firstSources = new Uint32Array(count);
  for (let corner = corners.length - 1; corner >= 0; corner--) firstSources[corners[corner]] = cornerSources[corner];
  let others = 0;
  for (let corner = 0; corner < corners.length; corner++) {
    if (firstSources[corners[corner]] !== cornerSources[corner]) others++;
  }
  const originals = new Uint32Array(count + others);
  const sources = new Uint32Array(count + others);
  for (let vertex = 0; vertex < count; vertex++) originals[vertex] = vertex;
  sources.set(firstSources);

  // An open-addressed table of the copies, since a Map holds only 2^24 entries. No copy has index 0.
  const shift = Math.clz32(others + 1) - 1;
  const table = new Uint32Array(1 << (32 - shift));
  for (let corner = 0; corner < corners.length; corner++) {
    const vertex = corners[corner];
    const source = cornerSources[corner];
    if (sources[vertex] === source) continue;
    let slot = Math.imul(Math.imul(vertex, 0x85ebca6b) ^ source, 0x9e3779b1) >>> shift;
    while (table[slot] !== 0 && (originals[table[slot]] !== vertex || sources[table[slot]] !== source)) {
      slot = (slot + 1) & (table.length - 1);
    }
    if (table[slot] === 0) {
      originals[count] = vertex;
      sources[count] = source;
      table[slot] = count++;
    }
    corners[corner] = table[slot];
  }
  return { originals: originals.subarray(0, count), sources: sources.subarray(0, count), corners };
}

/** Whole faces are weighted by their area, so the result does not depend on how they are cut into triangles. */
function smoothNormals(polygon: Polygon, sources: Uint32Array, normals: Float32Array): void {
  const sums = new Float64Array(normals.length);
  while (polygon.next()) {
    if (sources[polygon.vertex(0)] < SMOOTH) continue;
    polygon.measure();
    for (let corner = 0; corner < polygon.size; corner++) {
      for (let axis = 0; axis < 3; axis++) sums[3 * polygon.vertex(corner) + axis] += polygon.normal[axis];
    }
  }
  for (let at = 0; at < sums.length; at += 3) {
    const length = Math.sqrt(sums[at] * sums[at] + sums[at + 1] * sums[at + 1] + sums[at + 2] * sums[at + 2]);
    if (length > 0) for (let axis = 0; axis < 3; axis++) normals[at + axis] = sums[at + axis] / length;
  }
}
