import type { FaultName } from './faults.ts';
import type { Finish } from './primitives.ts';
import type { Random } from './random.ts';
import { Vector } from './vector.ts';

/** The three materials, in world space. */
export class Scatterer {
  private readonly random: Random;
  private readonly fault: FaultName | undefined;
  private readonly noise = new Vector();

  constructor(random: Random, fault: FaultName | undefined) {
    this.random = random;
    this.fault = fault;
  }

  /**
   * Turns `direction` from the arriving ray's into the leaving ray's, and returns the weight that goes with the
   * material's colour. `normal` faces the arriving ray.
   */
  scatter(finish: Finish, direction: Vector, normal: Vector, front: boolean): number {
    if (finish.type === 'diffuse') return this.diffuse(direction, normal);
    if (finish.type === 'glass') return this.glass(direction, normal, finish.parameter, front);
    direction.add(normal, -2 * direction.dot(normal)).add(this.drawNoise(), finish.parameter);
    return direction.normalize().dot(normal) > 0 ? 1 : 0;
  }

  private drawNoise(): Vector {
    const { noise, random } = this;
    if (this.fault === 'cube-noise') return noise.set(random.next(), random.next(), random.next());
    return noise.inBall(random).normalize();
  }

  private diffuse(direction: Vector, normal: Vector): number {
    const { fault } = this;
    const noise = fault === 'point-in-ball' ? this.noise.inBall(this.random) : this.drawNoise();
    if (fault === 'wrong-pdf' || fault === 'missing-cosine') {
      direction.copy(noise).scale(Math.sign(noise.dot(normal)));
      return fault === 'missing-cosine' ? 2 : 1;
    }
    direction.copy(normal).add(noise).normalize();
    return 1;
  }

  private glass(direction: Vector, normal: Vector, index: number, front: boolean): number {
    const ratio = front === (this.fault === 'inverted-index') ? index : 1 / index;
    const cosine = -direction.dot(normal);
    const square = 1 - ratio * ratio * (1 - cosine * cosine);
    const headOn = ((index - 1) / (index + 1)) ** 2;
    const reflectance = this.fault === 'no-fresnel' ? 0 : headOn + (1 - headOn) * (1 - cosine) ** 5;
    if (square <= 0 || this.random.next() < reflectance) direction.add(normal, 2 * cosine);
    else direction.scale(ratio).add(normal, ratio * cosine - Math.sqrt(square));
    direction.normalize();
    return 1;
  }
}
