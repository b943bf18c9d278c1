import type { Scene } from '../../../src/scene/scene.ts';
import type { FaultName } from './faults.ts';
import { Intersector } from './intersector.ts';
import { listPrimitives, type Primitive } from './primitives.ts';
import type { Random } from './random.ts';
import { Scatterer } from './scatterer.ts';
import { Vector, vectorOf } from './vector.ts';

export interface Method {
  readonly maxBounces: number;
  readonly lightSampling: boolean;
  readonly fault: FaultName | undefined;
}

/** Ample in f64, for scenes from one to thousands of units across. */
const OFFSET: number = 1e-7;
const SAFE_BOUNCES: number = 3;

/** Unlike Etalon, it chooses lights uniformly, weighs by the balance heuristic, and starts roulette late. */
export class Integrator {
  private readonly method: Method;
  private readonly random: Random;
  private readonly intersector: Intersector;
  private readonly scatterer: Scatterer;
  private readonly lights: readonly Primitive[];
  private readonly skyBottom: Vector;
  private readonly skyTop: Vector;
  private readonly radiance = new Vector();
  private readonly throughput = new Vector();
  /** The true and the shading normal, both facing the arriving ray. */
  private readonly normal = new Vector();
  private readonly shading = new Vector();
  private readonly toLight = new Vector();
  private readonly lightNormal = new Vector();
  private readonly scratch = new Vector();

  constructor(scene: Scene, method: Method, random: Random) {
    const primitives = listPrimitives(scene, method.fault);
    this.method = method;
    this.random = random;
    this.intersector = new Intersector(primitives);
    this.scatterer = new Scatterer(random, method.fault);
    this.lights = method.lightSampling ? primitives.filter(({ finish }) => finish.emission.largest() > 0) : [];
    this.skyBottom = vectorOf(scene.sky.bottom);
    this.skyTop = vectorOf(scene.sky.top);
  }

  /** Overwrites its arguments. The result lasts until the next call. */
  trace(point: Vector, direction: Vector): Vector {
    const { intersector, throughput, normal, shading } = this;
    const offset = this.method.fault === 'shadow-acne' ? 0 : OFFSET;
    this.radiance.set(0, 0, 0);
    throughput.set(1, 1, 1);
    /** Of the ray's direction, or 0 if light sampling could not have drawn it. */
    let density = 0;
    for (let bounce = 0; ; bounce++) {
      const hit = intersector.nearest(point, direction, Number.POSITIVE_INFINITY);
      if (!hit) {
        this.gather(this.skyBottom, (1 - direction.y) / 2);
        this.gather(this.skyTop, (1 + direction.y) / 2);
        break;
      }
      const { finish } = hit;
      const front = this.findNormals(hit, point.add(direction, intersector.distance), direction);
      if ((front || finish.emitsBothSides) && finish.emission.largest() > 0) {
        const rival = this.lightDensity(hit, intersector.distance, -direction.dot(normal));
        this.gather(finish.emission, density > 0 ? this.share(density, rival) : 1);
      }
      if (bounce >= this.method.maxBounces || throughput.multiply(finish.color).largest() === 0) break;

      point.add(normal, offset);
      const sampled = finish.type === 'diffuse' && this.lights.length > 0;
      if (sampled) this.sampleLight(point);
      const weight = this.scatterer.scatter(finish, direction, shading, front);
      if (direction.dot(normal) < 0) {
        if (finish.type !== 'glass') break;
        point.add(normal, -2 * offset);
      }
      throughput.scale(weight);
      density = sampled ? direction.dot(shading) / Math.PI : 0;
      if (weight === 0 || (bounce >= SAFE_BOUNCES && !this.survives())) break;
    }
    return this.radiance;
  }

  private gather(light: Vector, weight: number): void {
    this.radiance.add(this.scratch.copy(light).multiply(this.throughput), weight);
  }

  /** Returns whether the ray meets the front. */
  private findNormals(hit: Primitive, point: Vector, direction: Vector): boolean {
    const { normal, shading } = this;
    if (hit.radius === 0) normal.copy(hit.normal);
    else normal.copy(point).add(hit.origin, -1).scale(hit.radius).normalize();
    const front = normal.dot(direction) < 0;
    shading.copy(normal.scale(front ? 1 : -1));
    const corners = hit.vertexNormals;
    if (corners && this.method.fault !== 'flat-normals') {
      const { u, v } = this.intersector;
      shading.set(0, 0, 0).add(corners[0], 1 - u - v);
      shading.add(corners[1], u).add(corners[2], v).normalize();
      if (shading.dot(direction) > 0) shading.scale(-1);
    }
    return front;
  }

  /** Per solid angle. */
  private lightDensity(light: Primitive, distance: number, cosine: number): number {
    const { fault } = this.method;
    const choices = fault === 'light-choice-ignored' ? 1 : this.lights.length;
    return (distance * distance) / (choices * light.area * (fault === 'missing-light-cosine' ? 1 : cosine));
  }

  private share(own: number, rival: number): number {
    return this.method.fault === 'light-counted-twice' ? 1 : own / (own + rival);
  }

  /** Leaves a uniform point of the light in `toLight`, and the normal there in `lightNormal`. */
  private drawPoint(light: Primitive): void {
    const { random, toLight, lightNormal } = this;
    toLight.copy(light.origin);
    if (light.radius !== 0) {
      toLight.add(lightNormal.inBall(random).normalize(), light.radius);
      return;
    }
    const u = random.next();
    const v = random.next();
    const folded = u + v > 1;
    toLight.add(light.edge1, folded ? 1 - u : u).add(light.edge2, folded ? 1 - v : v);
    lightNormal.copy(light.normal);
  }

  private sampleLight(point: Vector): void {
    const { toLight } = this;
    const { fault } = this.method;
    const light = this.lights[Math.floor(this.random.next() * this.lights.length)];
    this.drawPoint(light);
    const distance = toLight.add(point, -1).length();
    const facing = -toLight.scale(1 / distance).dot(this.lightNormal);
    const lightCosine = light.finish.emitsBothSides ? Math.abs(facing) : facing;
    const cosine = toLight.dot(this.shading);
    if (lightCosine <= 0 || cosine <= 0 || toLight.dot(this.normal) <= 0) return;
    if (fault !== 'no-shadow-rays' && this.intersector.nearest(point, toLight, distance * (1 - OFFSET))) return;
    const density = this.lightDensity(light, distance, lightCosine);
    const response = (fault === 'missing-cosine' ? 1 : cosine) / Math.PI;
    this.gather(light.finish.emission, (response / density) * this.share(density, cosine / Math.PI));
  }

  private survives(): boolean {
    const chance = Math.min(0.95, this.throughput.largest());
    if (this.method.fault !== 'unweighted-roulette') this.throughput.scale(1 / chance);
    return this.random.next() < chance;
  }
}
