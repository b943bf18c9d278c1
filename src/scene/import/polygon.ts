import type { Mesh } from '../scene.ts';
import type { Faces } from './faces.ts';

/** A cursor over faces. One object serves them all, so that a face costs no allocation. */
export class Polygon {
  /** The face's number, where its corners start, and how many it has. */
  face = -1;
  first = 0;
  size = 0;
  /** After `measure`: the normal, with twice the area as its length. */
  readonly normal: Float64Array = new Float64Array(3);
  private readonly positions: Mesh['positions'];
  private readonly faces: Faces;
  private readonly cross = new Float64Array(3);

  constructor(positions: Mesh['positions'], faces: Faces) {
    this.positions = positions;
    this.faces = faces;
  }

  next(): boolean {
    if (++this.face >= this.faces.sizes.length) return false;
    this.first += this.size;
    this.size = this.faces.sizes[this.face];
    return true;
  }

  /** Corners wrap round once. */
  vertex(corner: number): number {
    return this.faces.corners[this.first + (corner < this.size ? corner : corner - this.size)];
  }

  /** A corner's coordinate, measured from corner 0 to keep its digits far from the origin. */
  coordinate(corner: number, axis: number): number {
    return this.positions[3 * this.vertex(corner) + axis] - this.positions[3 * this.vertex(0) + axis];
  }

  measure(): void {
    const { normal, cross } = this;
    for (let axis = 0; axis < 3; axis++) normal[axis] = 0;
    for (let corner = 1; corner < this.size - 1; corner++) {
      this.crossEdges(0, corner);
      for (let axis = 0; axis < 3; axis++) normal[axis] += cross[axis];
    }
  }

  /** After `measure`: whether every triangle of the fan about `apex` faces the way that the polygon does. */
  fansFrom(apex: number): boolean {
    const { normal, cross } = this;
    for (let corner = apex + 1; corner < apex + this.size - 1; corner++) {
      this.crossEdges(apex, corner);
      if (cross[0] * normal[0] + cross[1] * normal[1] + cross[2] * normal[2] <= 0) return false;
    }
    return true;
  }

  /** The cross product of the edges from `apex` to `corner` and to the corner after it. */
  private crossEdges(apex: number, corner: number): void {
    const p = this.positions;
    const a = 3 * this.vertex(apex);
    const b = 3 * this.vertex(corner);
    const c = 3 * this.vertex(corner + 1);
    const ux = p[b] - p[a];
    const uy = p[b + 1] - p[a + 1];
    const uz = p[b + 2] - p[a + 2];
    const vx = p[c] - p[a];
    const vy = p[c + 1] - p[a + 1];
    const vz = p[c + 2] - p[a + 2];
    this.cross[0] = uy * vz - uz * vy;
    this.cross[1] = uz * vx - ux * vz;
    this.cross[2] = ux * vy - uy * vx;
  }
}
