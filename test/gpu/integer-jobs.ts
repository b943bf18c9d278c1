/** Random numbers, scan and compaction, as jobs for test/kernels/integers.ts. */

import seedrandom from 'seedrandom';
import type { RenderEngine } from '../../dist/src/engine/load.js';
import { planArrays } from '../../dist/src/engine/memory.js';
import { SCAN_BLOCK, SCAN_TOTALS } from '../../dist/src/kernel/queue/scan.js';
import { runQueueSteps } from '../../dist/src/render/batch.js';
import { SAMPLERS } from '../../dist/src/render/options.js';
import { COMPACTION, type QueueStep, SCAN } from '../../dist/src/render/schedule.js';
import { buildKernels, testKernel } from '../compiler/harness.ts';
import { DRAW_ROW_WORDS } from '../kernels/integers.ts';
import type { Check, Job, Launch } from './job.ts';

const MARKER = 0xdeadbeef;
const SIZES = [0, 1, 63, 64, 65, SCAN_BLOCK - 1, SCAN_BLOCK, SCAN_BLOCK + 1, 6145, SCAN_BLOCK ** 2 + 1];

function wrongWords(what: string, found: Uint32Array, expected: (index: number) => number): string[] {
  const at = found.findIndex((word, index) => word !== expected(index));
  return at < 0 ? [] : [`word ${at} of ${what} is ${found[at]}, not ${expected(at)}`];
}

/** The launches that the CPU's host makes. */
function launchesOf(steps: readonly QueueStep[], count: number, plan: object): Launch[] {
  const launches: Launch[] = [];
  const uniforms: Record<string, number> = {};
  const set = (block: string, values: object): void => {
    for (const [name, value] of Object.entries(values)) uniforms[`${block}_${name}`] = value;
  };
  const run = (stage: string, items: number): number => launches.push({ stage, items, uniforms: { ...uniforms } });
  set('queue', plan);
  runQueueSteps({ set, run } as unknown as RenderEngine, steps, count);
  return launches;
}

/** `output` must come to hold `expected`, and the markers after it must stay. */
interface QueueCase {
  readonly fact: string;
  readonly values: Uint32Array;
  readonly output: 'offsets' | 'kept';
  readonly expected: readonly number[];
}

type Plan = Record<'values' | 'offsets' | 'totals' | 'items' | 'kept', number>;

function checkOf({ fact, values, output, expected }: QueueCase, plan: Plan): Check {
  const total = values.reduce((sum, value) => (sum + value) % 2 ** 32, 0);
  const faults = (work: Uint32Array): string[] => [
    ...wrongWords(
      output,
      work.subarray(plan[output], plan[output] + values.length + 1),
      (at) => expected[at] ?? MARKER,
    ),
    ...wrongWords('totals', work.subarray(plan.totals, plan.totals + 1), () => total),
  ];
  return { fact, faults };
}

/** Each case has arrays of its own in one `work`. */
function queueJob(cases: readonly QueueCase[]): Job {
  let end = 0;
  const plans = cases.map(({ values }): Plan => {
    const room = values.length + 1;
    const { words, ...plan } = planArrays({
      values: room,
      offsets: room,
      totals: SCAN_TOTALS,
      items: room,
      kept: room,
    });
    const start = end;
    end += words;
    return Object.fromEntries(Object.entries(plan).map(([name, at]) => [name, start + at])) as Plan;
  });
  const work = new Uint32Array(end).fill(MARKER);
  const launches = cases.flatMap(({ values, output }, at) => {
    work.set(values, plans[at].values);
    work.set([...values.keys()], plans[at].items);
    return launchesOf(output === 'kept' ? COMPACTION : SCAN, values.length, plans[at]);
  });
  return { name: 'queues', work, launches, checks: cases.map((each, at) => checkOf(each, plans[at])) };
}

function scanCase(size: number): QueueCase {
  const random = seedrandom(`${size}.`);
  const values = new Uint32Array(size).map(() => random.int32());
  const sums = [0];
  for (const value of values) sums.push((sums[sums.length - 1] + value) % 2 ** 32);
  const fact = `a scan of ${size} words is their running sum`;
  return { fact, values, output: 'offsets', expected: sums.slice(0, size) };
}

function compactionCase(size: number, share: number): QueueCase {
  const random = seedrandom(`${size}.`);
  const flags = new Uint32Array(size).map(() => Number(random() < share));
  const kept = [...flags.keys()].filter((index) => flags[index] === 1);
  const fact = `compaction of ${size} items keeps a share of ${share}, in order`;
  return { fact, values: flags, output: 'kept', expected: kept };
}

async function samplerJobs(): Promise<Job[]> {
  const cpu = await buildKernels(testKernel('integers'));
  const [items, seed] = [1001, 0x9e3779b9];
  return SAMPLERS.map((name, sampler) => {
    const random = seedrandom(`${name}.`);
    // No item owns the last row, so it must stay as it is.
    const work = new Uint32Array((items + 1) * DRAW_ROW_WORDS).map(() => random.int32());
    work.fill(0, 0, 2).fill(0xffffffff, DRAW_ROW_WORDS, DRAW_ROW_WORDS + 2);
    cpu.work.u32.set(work);
    cpu.engines.wasm.set('frame', { seed, sampler });
    cpu.engines.wasm.run('drawWords', items);
    const expected = cpu.work.u32.slice(0, work.length);
    const faults = (after: Uint32Array): string[] => wrongWords('the draws', after, (index) => expected[index]);
    return {
      name,
      work,
      launches: [{ stage: 'drawWords', items, uniforms: { frame_seed: seed, frame_sampler: sampler } }],
      checks: [{ fact: `${name} draws the CPU's numbers`, faults }],
    };
  });
}

export async function integerJobs(): Promise<Job[]> {
  const compactions = SIZES.flatMap((size) => [0, 0.3, 1].map((share) => compactionCase(size, share)));
  return [...(await samplerJobs()), queueJob([...SIZES.map(scanCase), ...compactions])];
}
