/** Prints a `Footprint` of the dragon. It needs a process of its own, started with --expose-gc. */

import { setTimeout } from 'node:timers/promises';
import { type PreparedScene, prepareScene, render } from '../dist/src/index.js';
import { CORNELL, DRAGON } from './scenes.ts';

/** In bytes, but for `triangles`. */
export interface Footprint {
  readonly triangles: number;
  readonly packed: number;
  readonly held: number;
  readonly perWorker: number;
}

const FEW_WORKERS = 2;
const MANY_WORKERS = 6;

/** Buffers are freed on a background thread, some time after the collection that finds them. */
async function settledRss(): Promise<number> {
  for (let i = 0; i < 3; i++) {
    globalThis.gc?.();
    await setTimeout(100);
  }
  return process.memoryUsage.rss();
}

async function peakRss(prepared: PreparedScene, workers: number): Promise<number> {
  let peak = await settledRss();
  const sampler = setInterval(() => {
    peak = Math.max(peak, process.memoryUsage.rss());
  }, 10);
  await render(prepared, { ...DRAGON.settings, spp: 16, workers });
  clearInterval(sampler);
  return peak;
}

await prepareScene(await CORNELL.load());
const scene = await DRAGON.load();
const before = await settledRss();
const prepared = await prepareScene(scene);
const held = (await settledRss()) - before;
const few = await peakRss(prepared, FEW_WORKERS);
const many = await peakRss(prepared, MANY_WORKERS);
const footprint: Footprint = {
  triangles: (await DRAGON.mesh()).indices.length / 3,
  packed: prepared.bytes,
  held,
  perWorker: (many - few) / (MANY_WORKERS - FEW_WORKERS),
};
console.log(JSON.stringify(footprint));
