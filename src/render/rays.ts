import { renderCode } from '../engine/load.ts';
import { InputError } from '../io/input-error.ts';
import { Pacer } from '../io/pacer.ts';
import { NONE } from '../kernel/bindings.ts';
import { HIT, RAY } from '../kernel/geometry/ray.ts';
import type { Arena } from '../lang/index.ts';
import { LIMITS } from '../scene/limits.ts';
import type { Triple } from '../scene/scene.ts';
import { engineOf, type PrepareOptions } from './options.ts';
import { prepareScene, type SceneSource } from './prepare.ts';
import { CAPACITY, openStation, WORK, withScratch } from './station.ts';

/** The nearest hit of each ray. */
export interface RayHits {
  /** In units of the ray's direction. Infinity for a miss. */
  readonly distance: Float32Array;
  /** Counted through the scene's shapes in order, and through each mesh's triangles. 2^32 - 1 for a miss. */
  readonly primitive: Uint32Array;
  /** On a triangle, the barycentric weights of its second and third corners. */
  readonly u: Float32Array;
  readonly v: Float32Array;
}

function writeRays(rays: Float32Array | Float64Array, first: number, count: number, origin: Triple, work: Arena): void {
  for (let ray = 0; ray < count; ray++) {
    const [from, to] = [(first + ray) * RAY.words, WORK.paths + ray * RAY.words];
    let [reach, speed] = [0, 0];
    for (let axis = 0; axis < 3; axis++) {
      const start = rays[from + axis] - origin[axis];
      work.f32[to + RAY.at.origin + axis] = start;
      work.f32[to + RAY.at.direction + axis] = rays[from + 3 + axis];
      reach = Math.max(reach, Math.abs(start));
      speed = Math.max(speed, Math.abs(rays[from + 3 + axis]));
    }
    if (!(reach <= LIMITS.reach && speed >= 1 / LIMITS.reach && speed <= LIMITS.reach)) {
      const limit = LIMITS.reach.toExponential();
      throw new InputError(
        `ray ${first + ray} needs an origin within ${limit} of the scene, and a direction from 1/${limit} to ${limit} long`,
      );
    }
  }
}

function readHits(work: Arena, first: number, count: number, hits: RayHits): void {
  for (let ray = first, at = WORK.hits; ray < first + count; ray++, at += HIT.words) {
    hits.primitive[ray] = work.u32[at + HIT.at.primitive];
    hits.distance[ray] = hits.primitive[ray] === NONE ? Number.POSITIVE_INFINITY : work.f32[at + HIT.at.t];
    hits.u[ray] = work.f32[at + HIT.at.u];
    hits.v[ray] = work.f32[at + HIT.at.v];
  }
}

/** `rays` has six numbers for each ray, in the scene's own coordinates: its origin, then its direction. */
export async function intersectRays(
  source: SceneSource,
  rays: Float32Array | Float64Array,
  options: PrepareOptions = {},
): Promise<RayHits> {
  const total = rays.length / RAY.words;
  if (!Number.isInteger(total))
    throw new InputError(`rays have six numbers each, but there are ${rays.length} numbers`);
  const { packed } = await prepareScene(source, options);
  const code = await renderCode(engineOf(options), packed.features);
  const floats = (): Float32Array => new Float32Array(total);
  const hits = { distance: floats(), primitive: new Uint32Array(total), u: floats(), v: floats() };
  const pacer = new Pacer(options.signal);
  await withScratch(packed, 1, async ([scratch]) => {
    const { engine, work } = await openStation(packed, code, scratch);
    engine.set('query', { rays: WORK.paths, hits: WORK.hits });
    for (let first = 0; first < total; first += CAPACITY) {
      const count = Math.min(CAPACITY, total - first);
      writeRays(rays, first, count, packed.origin, work);
      engine.run('answerRays', count);
      readHits(work, first, count, hits);
      if (pacer.isDue) await pacer.pause();
    }
  });
  return hits;
}
