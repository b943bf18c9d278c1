import seedrandom from 'seedrandom';
import { describe, expect, test } from 'vitest';
import { ENGINES, type EngineName } from '../../dist/src/engine/engine.js';
import { renderCode, startRenderEngine } from '../../dist/src/engine/load.js';
import { allocate, createMemory, planArrays, STACK_BYTES, viewRegion } from '../../dist/src/engine/memory.js';
import { SCAN_BLOCK, SCAN_CAPACITY, SCAN_TOTALS } from '../../dist/src/kernel/queue/scan.js';
import { runQueueSteps } from '../../dist/src/render/batch.js';
import { COMPACTION, type QueueStep, SCAN } from '../../dist/src/render/schedule.js';

const MARKER: number = 0xdeadbeef;
const BORDERS = [SCAN_BLOCK, SCAN_BLOCK ** 2].flatMap((border) => [border - 1, border, border + 1]);
const SIZES = [1, 2, 63, 64, 65, ...BORDERS, 3 * SCAN_BLOCK ** 2 + 5];

/** Runs the steps on memory full of markers. Each output comes back one word longer than the input. */
async function runSteps(name: EngineName, steps: readonly QueueStep[], values: Uint32Array, backwards = false) {
  const room = values.length + 1;
  const plan = planArrays({ values: room, offsets: room, totals: SCAN_TOTALS, items: room, kept: room });
  const memory = createMemory();
  const [stack, work] = [allocate(memory, STACK_BYTES / 4), allocate(memory, plan.words)];
  const code = await renderCode(name, { triangles: true, spheres: true, instances: true, lights: true });
  const engine = await startRenderEngine(code, { memory, arenas: { work }, stack });
  const words = viewRegion(memory, work).u32.fill(MARKER);
  words.set(values, plan.values);
  for (let item = 0; item < values.length; item++) words[plan.items + item] = item;
  engine.set('queue', plan);
  const runBackwards: typeof engine.run = (stage, end) => {
    for (let item = end; item > 0; item--) engine.run(stage, item, item - 1);
  };
  runQueueSteps(backwards ? { ...engine, run: runBackwards } : engine, steps, values.length);
  const output = (at: number): Uint32Array => words.slice(at, at + room);
  return { offsets: output(plan.offsets), kept: output(plan.kept), total: words[plan.totals] };
}

/** The first index at which two arrays differ, or -1. */
function firstDifference(found: Uint32Array, expected: (index: number) => number): number {
  return found.findIndex((word, index) => word !== expected(index));
}

describe.each(ENGINES)('on the %s engine', (engine) => {
  test('6145 ones scan to their indices, and keeping every other one gives 0, 2, ..., 6144', async () => {
    const ones = new Uint32Array(6145).fill(1);
    const { offsets } = await runSteps(engine, SCAN, ones);
    expect([...offsets]).toEqual([...ones.keys(), MARKER]);
    const evens = ones.map((_, index) => 1 - (index % 2));
    const { kept, total } = await runSteps(engine, COMPACTION, evens);
    expect(total).toBe(3073);
    expect(firstDifference(kept, (index) => (index < 3073 ? 2 * index : MARKER))).toBe(-1);
  });

  test.each(SIZES)('a scan of %i random words is their running sum, modulo 2^32, in any order', async (size) => {
    const random = seedrandom(`${size}`);
    const values = new Uint32Array(size).map(() => random.int32());
    const sums = [0];
    for (const value of values) sums.push((sums[sums.length - 1] + value) % 2 ** 32);
    for (const backwards of [false, true]) {
      const { offsets, total } = await runSteps(engine, SCAN, values, backwards);
      expect(firstDifference(offsets, (index) => (index < size ? sums[index] : MARKER))).toBe(-1);
      expect(total).toBe(sums[size]);
    }
  });

  test.each(SIZES)('compaction of %i items keeps none, some or all, in order', async (size) => {
    const random = seedrandom(`${size}`);
    for (const share of [0, 0.3, 1]) {
      const flags = new Uint32Array(size).map(() => Number(random() < share));
      const expected = [...flags.keys()].filter((index) => flags[index] === 1);
      const { kept, total } = await runSteps(engine, COMPACTION, flags, share === 0.3);
      expect(firstDifference(kept, (index) => expected[index] ?? MARKER)).toBe(-1);
      expect(total).toBe(expected.length);
    }
  });

  test('compaction of no items keeps none, and says so', async () => {
    const { offsets, kept, total } = await runSteps(engine, COMPACTION, new Uint32Array(0));
    expect({ offset: offsets[0], kept: kept[0], total }).toEqual({ offset: MARKER, kept: MARKER, total: 0 });
  });

  test('a scan takes as many values as its capacity', async () => {
    const { offsets, total } = await runSteps(engine, SCAN, new Uint32Array(SCAN_CAPACITY).fill(1));
    expect(firstDifference(offsets, (index) => (index < SCAN_CAPACITY ? index : MARKER))).toBe(-1);
    expect(total).toBe(SCAN_CAPACITY);
  });
});
