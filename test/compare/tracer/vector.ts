import type { Random } from './random.ts';

/** Changed in place, so that tracing allocates nothing. */
export class Vector {
  x = 0.5;
  y = 0.5;
  z = 0.5;

  set(x: number, y: number, z: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  copy(v: Vector): this {
    return this.set(v.x, v.y, v.z);
  }

  load(values: ArrayLike<number>, at = 0): this {
    return this.set(values[at], values[at + 1], values[at + 2]);
  }

  add(v: Vector, factor = 1): this {
    return this.set(this.x + factor * v.x, this.y + factor * v.y, this.z + factor * v.z);
  }

  scale(factor: number): this {
    return this.set(factor * this.x, factor * this.y, factor * this.z);
  }

  multiply(v: Vector): this {
    return this.set(this.x * v.x, this.y * v.y, this.z * v.z);
  }

  dot(v: Vector): number {
    return this.x * v.x + this.y * v.y + this.z * v.z;
  }

  cross(v: Vector): this {
    return this.set(this.y * v.z - this.z * v.y, this.z * v.x - this.x * v.z, this.x * v.y - this.y * v.x);
  }

  length(): number {
    return Math.sqrt(this.dot(this));
  }

  normalize(): this {
    return this.scale(1 / this.length());
  }

  largest(): number {
    return Math.max(this.x, this.y, this.z);
  }

  /** A uniform point of the unit ball, by rejection. */
  inBall(random: Random): this {
    do this.set(2 * random.next() - 1, 2 * random.next() - 1, 2 * random.next() - 1);
    while (this.dot(this) > 1);
    return this;
  }
}

export const vectorOf = (values: ArrayLike<number>, at = 0): Vector => new Vector().load(values, at);
