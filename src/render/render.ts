import { createHash } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { renderCode } from '../engine/load.ts';
import type { Image } from '../image/image.ts';
import { LIMITS } from '../scene/limits.ts';
import { sceneCamera } from '../scene/pack/camera.ts';
import { type Crew, callingThread, workerPool } from './crew.ts';
import { mergeNonFinite, type NonFinite } from './non-finite.ts';
import { engineOf, frameOf, type RenderOptions, type Settings, sceneSettings, wholeNumber } from './options.ts';
import { openScene, type PreparedScene, type SceneSource, secondsSince } from './prepare.ts';
import { withScratch } from './station.ts';
import { COUNTER, type Job, tileCount } from './tiles.ts';

export type { RenderOptions };

export interface Rendering extends Image {
  /** SHA-256 of `pixels`, as little-endian floats. */
  readonly hash: string;
  readonly spp: number;
  readonly samples: number;
  /** Shadow rays included. */
  readonly rays: number;
  /** Their pixels are left NaN or infinite. */
  readonly nonFinite: NonFinite;
  readonly seconds: { readonly load: number; readonly build: number; readonly render: number };
  readonly approximations: readonly string[];
}

/** A job of fewer samples than this ends before a worker would have started. */
const SMALL_JOB: number = 100_000;
const PROGRESS_MS: number = 100;

function sampleCount({ crop, spp }: Settings): number {
  return crop.width * crop.height * spp;
}

/** Enough tiles that the last ones end together. */
function defaultTile({ crop }: Settings, workers: number): number {
  return Math.max(1, Math.min(32, Math.floor(Math.sqrt((crop.width * crop.height) / (128 * workers)))));
}

async function makeJob(
  { scene, packed }: PreparedScene,
  settings: Settings,
  tile: number,
  options: RenderOptions,
): Promise<Job> {
  const { crop } = settings;
  return {
    packed,
    code: await renderCode(engineOf(options), packed.features, frameOf(settings).sampler),
    camera: sceneCamera(scene, settings, packed.origin),
    settings,
    tile,
    film: new Float32Array(new SharedArrayBuffer(12 * crop.width * crop.height)),
    counters: new BigInt64Array(new SharedArrayBuffer(8 * Object.keys(COUNTER).length)),
  };
}

/** The first failure, whether of a worker, the signal or the progress callback, stops all threads and is thrown. */
async function runJob(job: Job, crew: Crew, { signal, onProgress }: RenderOptions): Promise<NonFinite> {
  const failures: unknown[] = [];
  const found: NonFinite[] = [];
  const stop = (failure: unknown): void => {
    failures.push(failure);
    Atomics.store(job.counters, COUNTER.stop, 1n);
  };
  const poll = (): void => {
    try {
      signal?.throwIfAborted();
      onProgress?.({ done: Number(Atomics.load(job.counters, COUNTER.samples)), total: sampleCount(job.settings) });
    } catch (failure) {
      stop(failure);
    }
  };
  poll();
  const timer = setInterval(poll, PROGRESS_MS);
  await withScratch(job.packed, crew.size, async (lent) => {
    await Promise.all(lent.map((scratch) => crew.work({ job, scratch }).then((part) => found.push(part), stop)));
    if (failures.length > 0) await crew.dismiss();
  }).finally(() => clearInterval(timer));
  if (failures.length === 0) poll();
  if (failures.length > 0) throw failures[0];
  return mergeNonFinite(found);
}

/** Renders a scene to linear RGB. The same scene, settings and seed always give the same bits. */
export async function render(source: SceneSource, options: RenderOptions = {}): Promise<Rendering> {
  const workers = wholeNumber(
    'workers',
    options.workers ?? Math.min(availableParallelism(), LIMITS.workers),
    1,
    LIMITS.workers,
  );
  const { scene, prepare } = await openScene(source, options);
  const settings = sceneSettings(scene, options);
  const tile = wholeNumber('tile', options.tile ?? defaultTile(settings, workers), 1, LIMITS.imageSide);
  const samples = sampleCount(settings);

  // Workers start while the BVH is built.
  const small = options.workers === undefined && samples < SMALL_JOB;
  const crew = small ? callingThread() : await workerPool(Math.min(workers, tileCount(settings.crop, tile)));
  try {
    const prepared = await prepare();
    const rendering = performance.now();
    const job = await makeJob(prepared, settings, tile, options);
    const nonFinite = await runJob(job, crew, options);
    const seconds = { ...prepared.seconds, render: secondsSince(rendering) };
    const pixels = new Float32Array(job.film);
    const hash = createHash('sha256').update(pixels).digest('hex');
    const { width, height } = settings.crop;
    const rays = Number(job.counters[COUNTER.rays]);
    return {
      width,
      height,
      pixels,
      hash,
      spp: settings.spp,
      samples,
      rays,
      nonFinite,
      seconds,
      approximations: scene.approximations,
    };
  } finally {
    await crew.dismiss();
  }
}
