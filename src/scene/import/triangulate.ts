import earcut from 'earcut';
import type { Mesh } from '../scene.ts';
import type { Faces } from './faces.ts';
import { Polygon } from './polygon.ts';

/** A face of n corners becomes exactly n - 2 triangles, in the order of the faces and with their winding. */
export function triangulate(positions: Mesh['positions'], faces: Faces): Uint32Array {
  const triangles = faces.corners.length - 2 * faces.sizes.length;
  if (triangles === faces.sizes.length) return faces.corners;
  const indices = new Uint32Array(3 * triangles);
  const polygon = new Polygon(positions, faces);
  for (let at = 0; polygon.next(); at += 3 * (polygon.size - 2)) {
    polygon.measure();
    if (polygon.fansFrom(0)) writeFan(polygon, 0, indices, at);
    else if (polygon.fansFrom(1)) writeFan(polygon, 1, indices, at);
    // Triangles without area, and bow ties, have no inside to respect.
    else if (polygon.size <= 4) writeFan(polygon, 0, indices, at);
    else writeEars(polygon, indices, at);
  }
  return indices;
}

function writeFan(polygon: Polygon, apex: number, indices: Uint32Array, start: number): void {
  for (let corner = apex + 1, at = start; corner < apex + polygon.size - 1; corner++) {
    indices[at++] = polygon.vertex(apex);
    indices[at++] = polygon.vertex(corner);
    indices[at++] = polygon.vertex(corner + 1);
  }
}

function writeEars(polygon: Polygon, indices: Uint32Array, start: number): void {
  // earcut's triangles run anticlockwise, so look at the polygon from the side where it does too.
  const areas = polygon.normal.map(Math.abs);
  const axis = areas.indexOf(Math.max(...areas));
  const [u, v] = polygon.normal[axis] > 0 ? [axis + 1, axis + 2] : [axis + 2, axis + 1];
  const outline = new Float64Array(2 * polygon.size);
  for (let corner = 0; corner < polygon.size; corner++) {
    outline[2 * corner] = polygon.coordinate(corner, u % 3);
    outline[2 * corner + 1] = polygon.coordinate(corner, v % 3);
  }
  // earcut leaves out triangles without area. Their slots collapse to the first corner.
  const ears = earcut(outline);
  for (let i = 0; i < 3 * (polygon.size - 2); i++) indices[start + i] = polygon.vertex(ears[i] ?? 0);
}
