/** What each rendering thread does: it takes tiles from a shared counter until none is left. */

import type { Code } from '../engine/load.ts';
import type { Camera } from '../kernel/bindings.ts';
import { SUM } from '../kernel/integrator/batch.ts';
import type { PackedScene } from '../scene/pack/pack.ts';
import { runBatch } from './batch.ts';
import { ALL_FINITE, mergeNonFinite, type NonFinite, offendersOfBlock } from './non-finite.ts';
import { frameOf, type Rectangle, type Settings } from './options.ts';
import { CAPACITY, openStation, type Scratch, type Station, WORK } from './station.ts';

/** Indices into `Job.counters`. */
export const COUNTER = { tilesTaken: 0, samples: 1, rays: 2, stop: 3 } as const;

/** It can be sent to a worker. The film and the counters are shared. */
export interface Job {
  readonly packed: PackedScene;
  readonly code: Code;
  readonly camera: Camera;
  readonly settings: Settings;
  readonly tile: number;
  /** The crop's pixels. Each is written once, by the thread that took its tile. */
  readonly film: Float32Array;
  readonly counters: BigInt64Array;
}

export interface Shift {
  readonly job: Job;
  readonly scratch: Scratch;
}

export function tileCount({ width, height }: Rectangle, tile: number): number {
  return Math.ceil(width / tile) * Math.ceil(height / tile);
}

function takeTile({ settings: { crop }, tile, counters }: Job): Rectangle | undefined {
  const index = Number(Atomics.add(counters, COUNTER.tilesTaken, 1n));
  if (index >= tileCount(crop, tile)) return undefined;
  const across = Math.ceil(crop.width / tile);
  const [x, y] = [(index % across) * tile, Math.floor(index / across) * tile];
  return {
    x: crop.x + x,
    y: crop.y + y,
    width: Math.min(tile, crop.width - x),
    height: Math.min(tile, crop.height - y),
  };
}

/** Some of the samples of a run of a tile's pixels. */
interface Batch {
  readonly firstPixel: number;
  readonly pixels: number;
  readonly firstSample: number;
  readonly samples: number;
}

function pixelOfTile(tile: Rectangle, index: number): { x: number; y: number } {
  return { x: tile.x + (index % tile.width), y: tile.y + Math.floor(index / tile.width) };
}

function spoiltSums({ work: { f32 } }: Station, sums: number): number[] {
  const spoilt: number[] = [];
  for (let sum = 0, at = WORK.sums + SUM.at.radiance; sum < sums; sum++, at += SUM.words) {
    if (!Number.isFinite(f32[at] + f32[at + 1] + f32[at + 2])) spoilt.push(sum);
  }
  return spoilt;
}

/** Only the wavefront keeps each path's radiance, so a batch in the other order is run again if a sum is spoilt. */
function findNonFinite({ settings }: Job, station: Station, tile: Rectangle, batch: Batch, sums: number): NonFinite {
  const spoilt = spoiltSums(station, sums);
  if (spoilt.length === 0) return ALL_FINITE;
  const { firstPixel, pixels, firstSample, samples } = batch;
  if (settings.order !== 'wavefront') runBatch(station, 'wavefront', pixels, samples);
  const found = spoilt.flatMap((sum) => {
    const pixel = pixelOfTile(tile, firstPixel + (sum % pixels));
    const offenders = offendersOfBlock(station.work, (sum % pixels) * samples, samples, Math.floor(sum / pixels));
    return offenders.map((offender) => ({ ...pixel, sample: firstSample + offender }));
  });
  return { count: found.length, samples: found };
}

/** Adds a batch's sums to its pixels' totals, in order of sample. Returns how many rays they took. */
export function addSums({ work: { f32, u32 } }: Station, sums: number, pixels: number, totals: Float64Array): number {
  let rays = 0;
  for (let sum = 0, at = WORK.sums; sum < sums; sum++, at += SUM.words) {
    const total = 3 * (sum % pixels);
    for (let channel = 0; channel < 3; channel++) totals[total + channel] += f32[at + SUM.at.radiance + channel];
    rays += u32[at + SUM.at.rays];
  }
  return rays;
}

function develop(
  { film, settings: { crop, spp } }: Job,
  tile: Rectangle,
  firstPixel: number,
  pixels: number,
  totals: Float64Array,
): void {
  for (let pixel = 0; pixel < pixels; pixel++) {
    const { x, y } = pixelOfTile(tile, firstPixel + pixel);
    for (let channel = 0; channel < 3; channel++)
      film[3 * ((y - crop.y) * crop.width + x - crop.x) + channel] = totals[3 * pixel + channel] / spp;
  }
}

function* tileBatches(job: Job, station: Station, tile: Rectangle, totals: Float64Array): Generator<NonFinite> {
  const { spp, order } = job.settings;
  const area = tile.width * tile.height;
  const pixelsAtOnce = Math.max(1, Math.floor(CAPACITY / spp));
  station.engine.set('batch', { tileX: tile.x, tileY: tile.y, tileWidth: tile.width });
  for (let firstPixel = 0; firstPixel < area; firstPixel += pixelsAtOnce) {
    const pixels = Math.min(pixelsAtOnce, area - firstPixel);
    totals.fill(0, 0, 3 * pixels);
    for (let firstSample = 0; firstSample < spp; firstSample += CAPACITY) {
      const samples = Math.min(CAPACITY, spp - firstSample);
      const batch = { firstPixel, pixels, firstSample, samples };
      station.engine.set('batch', batch);
      const sums = runBatch(station, order, pixels, samples);
      const rays = addSums(station, sums, pixels, totals);
      Atomics.add(job.counters, COUNTER.samples, BigInt(pixels * samples));
      Atomics.add(job.counters, COUNTER.rays, BigInt(rays));
      yield findNonFinite(job, station, tile, batch, sums);
    }
    develop(job, tile, firstPixel, pixels, totals);
  }
}

/** `betweenBatches` may return a promise, to let the thread do other things. */
export async function workShift(
  { job, scratch }: Shift,
  betweenBatches?: () => Promise<void> | undefined,
): Promise<NonFinite> {
  const station = await openStation(job.packed, job.code, scratch);
  station.engine.set('camera', job.camera);
  station.engine.set('frame', frameOf(job.settings));
  station.engine.set('batch', WORK);
  const totals = new Float64Array(3 * CAPACITY);
  let nonFinite = ALL_FINITE;
  for (let tile = takeTile(job); tile !== undefined; tile = takeTile(job)) {
    for (const found of tileBatches(job, station, tile, totals)) {
      if (found.count > 0) nonFinite = mergeNonFinite([nonFinite, found]);
      if (Atomics.load(job.counters, COUNTER.stop) !== 0n) return nonFinite;
      if (betweenBatches) await betweenBatches();
    }
  }
  return nonFinite;
}
