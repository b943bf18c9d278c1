import type { Faces } from './faces.ts';
import { FLAT, type ObjFile, SMOOTH } from './obj.ts';
import { Polygon } from './polygon.ts';

export interface ShadedFaces {
  readonly positions: Float64Array;
  readonly normals?: Float32Array;
  readonly faces: Faces;
}

/** Vertices that each have one position and one source of normal. */
interface SplitVertices {
  readonly count: number;
  readonly originals: Uint32Array;
  readonly sources: Uint32Array;
  readonly corners: Uint32Array;
}

/** OBJ gives each corner a normal, and a mesh gives each vertex one. Vertices keep their indices; copies follow. */
export function applyNormals(obj: ObjFile): ShadedFaces {
  if (obj.normalSources.length === 0) return { positions: obj.positions, faces: obj.faces };
  const { count, originals, sources, corners } = splitVertices(obj);
  const positions = new Float64Array(3 * count);
  const normals = new Float32Array(3 * count);
  for (let vertex = 0; vertex < count; vertex++) {
    const source = sources[vertex];
    for (let axis = 0; axis < 3; axis++) {
      positions[3 * vertex + axis] = obj.positions[3 * originals[vertex] + axis];
      if (source !== FLAT && source < SMOOTH) normals[3 * vertex + axis] = obj.normals[3 * (source - 1) + axis];
    }
  }
  const faces = { corners, sizes: obj.faces.sizes };
  if (sources.some((source) => source >= SMOOTH)) smoothNormals(new Polygon(positions, faces), sources, normals);
  return { positions, normals, faces };
}

function splitVertices({ positions, faces, normalSources }: ObjFile): SplitVertices {
  let count = positions.length / 3;
  const corners = faces.corners.slice();
  const firstSources = new Uint32Array(count);
  for (let corner = corners.length - 1; corner >= 0; corner--) firstSources[corners[corner]] = normalSources[corner];
  let others = 0;
  for (let corner = 0; corner < corners.length; corner++) {
    if (firstSources[corners[corner]] !== normalSources[corner]) others++;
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
    const source = normalSources[corner];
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
  return { count, originals, sources, corners };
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
