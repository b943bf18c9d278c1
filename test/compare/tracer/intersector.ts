import type { Primitive } from './primitives.ts';
import { Vector } from './vector.ts';

/** Tests a ray against every primitive. The fields describe the last hit. */
export class Intersector {
  distance = 0.5;
  u = 0.5;
  v = 0.5;
  private readonly primitives: readonly Primitive[];
  private readonly offset = new Vector();
  private readonly p = new Vector();
  private readonly q = new Vector();

  constructor(primitives: readonly Primitive[]) {
    this.primitives = primitives;
  }

  /** `direction` is a unit vector. */
  nearest(origin: Vector, direction: Vector, limit: number): Primitive | undefined {
    let found: Primitive | undefined;
    this.distance = limit;
    for (let index = 0; index < this.primitives.length; index++) {
      const primitive = this.primitives[index];
      this.offset.copy(origin).add(primitive.origin, -1);
      if (primitive.radius === 0 ? this.hitsTriangle(primitive, direction) : this.hitsSphere(primitive, direction))
        found = primitive;
    }
    return found;
  }

  private hitsSphere({ radius }: Primitive, direction: Vector): boolean {
    const middle = -this.offset.dot(direction);
    const square = middle * middle - this.offset.dot(this.offset) + radius * radius;
    if (square < 0) return false;
    const half = Math.sqrt(square);
    const distance = middle > half ? middle - half : middle + half;
    if (!(distance > 0 && distance < this.distance)) return false;
    this.distance = distance;
    return true;
  }

  /** The plane first, then the barycentric coordinates of Möller and Trumbore (1997). */
  private hitsTriangle({ edge1, edge2, normal }: Primitive, direction: Vector): boolean {
    const distance = -this.offset.dot(normal) / direction.dot(normal);
    if (!(distance > 0 && distance < this.distance)) return false;
    const inverse = 1 / this.p.copy(direction).cross(edge2).dot(edge1);
    const u = this.offset.dot(this.p) * inverse;
    if (u < 0 || u > 1) return false;
    const v = this.q.copy(this.offset).cross(edge1).dot(direction) * inverse;
    if (v < 0 || u + v > 1) return false;
    this.distance = distance;
    this.u = u;
    this.v = v;
    return true;
  }
}
