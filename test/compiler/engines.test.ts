import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import seedrandom from 'seedrandom';
import { describe, expect, test } from 'vitest';
import { ENGINES } from '../../src/engine/engine.ts';
import { temporaryFolder } from '../temporary-folder.ts';
import { mismatches } from './case.ts';
import { CONTROL_CASES } from './control-cases.ts';
import { floatOf } from './float-bits.ts';
import { type Built, buildKernels, runRows, testKernel } from './harness.ts';
import { OPERATOR_CASES } from './operator-cases.ts';
import { EXACT_EXPRESSIONS, EXPRESSIONS, randomProgram } from './random-program.ts';
import { BATCH, drawArguments, measure, TRANSCENDENTALS, ulpsOff } from './ulps.ts';

const LANG = fileURLToPath(new URL('../../src/lang/index.ts', import.meta.url));

const modules = new Map<string, Promise<Built>>();
function built(name: string) {
  if (!modules.has(name)) modules.set(name, buildKernels(testKernel(name)));
  return modules.get(name) as Promise<Built>;
}

const buildSource = (source: string, pins = {}) =>
  buildKernels(join(temporaryFolder({ 'kernel.ts': source }), 'kernel.ts'), pins);

describe.each(ENGINES)('on engine %s', (engine) => {
  // The cases of one stage share its rows, and so one run.
  const runs = new Map<string, Uint32Array[]>();
  for (const each of [...OPERATOR_CASES, ...CONTROL_CASES]) {
    test(each.fact, async () => {
      const key = `${each.module} ${each.stage}`;
      const outputs = runs.get(key) ?? runRows(await built(each.module), engine, each.stage, each.rows);
      runs.set(key, outputs);
      expect(mismatches(each, outputs).slice(0, 3)).toEqual([]);
    });
  }
});

describe('uniforms', () => {
  const source = `
    import { arena, BOOL, F32, layout, toI32, U32, u32, uniforms } from ${JSON.stringify(LANG)};
    export const work: Arena = arena();
    interface Lens { readonly zoom: f32; }
    interface Knobs { readonly on: boolean; readonly count: u32; readonly lens: Lens; }
    const KNOBS: Layout<Knobs> = layout({ on: BOOL, count: U32, lens: layout({ zoom: F32 }) });
    export const knobs: Knobs = uniforms(KNOBS);
    function tally(n: u32): u32 {
      if (!knobs.on) return 7;
      if (n > 1) return n + knobs.count;
      return 8;
    }
    export function report(item: u32): void {
      work.u32[8] = tally(work.u32[item]);
      work.u32[9] = knobs.on && work.u32[item] === 2 ? 1 : 0;
      work.u32[10] = knobs.on === false || knobs.count < 3 ? 4 : 5;
      work.u32[11] = u32(toI32(knobs.lens.zoom * 10));
    }`;
  const report = (kernels: Built, engine: (typeof ENGINES)[number]) => [
    ...runRows(kernels, engine, 'report', [[2]])[0].slice(0, 4),
  ];
  const on = { on: true, count: 0x80000000, lens: { zoom: 2.5 } };
  const whenOn = [0x80000002, 1, 5, 25];

  test('start at zero, and keep their values until they are set again', async () => {
    const kernels = await buildSource(source);
    for (const engine of ENGINES) {
      expect(report(kernels, engine), engine).toEqual([7, 0, 4, 0]);
      kernels.engines[engine].set('knobs', on);
      expect(report(kernels, engine), engine).toEqual(whenOn);
      kernels.engines[engine].set('knobs', { on: false });
      expect(report(kernels, engine), engine).toEqual([7, 0, 4, 25]);
    }
  });

  test('hold their pinned values in Wasm, whatever the host sets', async () => {
    const pinnedOn = await buildSource(source, { knobs_on: 1, knobs_count: on.count, knobs_lens_zoom: 2.5 });
    expect(report(pinnedOn, 'wasm')).toEqual(whenOn);
    const pinnedOff = await buildSource(source, { knobs_on: 0 });
    pinnedOff.engines.wasm.set('knobs', on);
    expect(report(pinnedOff, 'wasm')).toEqual([7, 0, 4, 25]);
  });
});

test.each(['1', '2', '3', '4'])(
  'random program %s means the same on all engines, narrow and in lanes',
  async (seed) => {
    const kernels = await buildSource(randomProgram(seed));
    const random = seedrandom(seed);
    const word = () => random.int32() >> (random() < 0.5 ? 0 : 29);
    const rows = Array.from({ length: 40 }, () => Array.from({ length: 8 }, word));
    const results = (engine: (typeof ENGINES)[number], stage: string, count: number) =>
      runRows(kernels, engine, stage, rows).map((words) =>
        Array.from(words.slice(0, 4 * count), (bits, at) => (at < 4 * EXACT_EXPRESSIONS ? bits : floatOf(bits))),
      );
    for (const stage of ['narrow', 'wide']) {
      expect(results('wasm', stage, EXACT_EXPRESSIONS)).toEqual(results('f64', 'narrow', EXACT_EXPRESSIONS));
      expect(results('wasm', stage, EXPRESSIONS)).toEqual(results('js', 'narrow', EXPRESSIONS));
    }
    expect(results('js', 'wide', EXPRESSIONS)).toEqual(results('js', 'narrow', EXPRESSIONS));
  },
);

describe('transcendentals', () => {
  test('an ULP is the spacing of the floats around the exact value', () => {
    expect(ulpsOff(1 + 2 ** -23, 1)).toBe(1);
    expect(ulpsOff(1, 1 - 2 ** -26)).toBe(0.25);
    expect(ulpsOff(-(2 ** -149), 0)).toBe(1);
    expect(ulpsOff(Number.NaN, 1)).toBe(Number.POSITIVE_INFINITY);
  });

  for (const subject of TRANSCENDENTALS) {
    test(`${subject.name} is within ${subject.bound} ULPs, with the same bits on wasm and js`, async () => {
      const kernels = await built('transcendentals');
      const worst = { ulps: 0, at: [0, 0] as const };
      drawArguments(kernels, subject, seedrandom.xor128(subject.name));
      const drawn = kernels.work.u32.slice();
      measure(kernels, subject, BATCH, worst);
      expect(worst.ulps, `at ${worst.at}`).toBeLessThanOrEqual(subject.bound);
      const onWasm = kernels.work.u32.slice();
      kernels.work.u32.set(drawn);
      kernels.engines.js.run(`${subject.name}Stage`, BATCH);
      expect(kernels.work.u32.findIndex((bits, at) => bits !== onWasm[at])).toBe(-1);
    });
  }

  test.each([
    ['sinCosTurns', [0.25, 0], [1, 0]],
    ['sinCosTurns', [-1000.5, 0], [0, -1]],
    ['atan2', [0, 0], [0]],
    ['atan2', [-0, -1], [Math.PI]],
    ['acos', [1.0001, 0], [0]],
    ['acos', [-1.0001, 0], [Math.PI]],
    ['exp', [0, 0], [1]],
    ['exp', [-87.1, 0], [0]],
    ['exp', [-1e30, 0], [0]],
    ['log', [1, 0], [0]],
    ['pow', [0, 0], [1]],
    ['pow', [0, 2], [0]],
    ['pow', [7, 0], [1]],
    ['pow', [1, 1e30], [1]],
    ['pow', [1e-30, 3e38], [0]],
  ])('%s of %j is exactly %j, rounded', async (name, args, exact) => {
    const { work, engines } = await built('transcendentals');
    work.f32.set(args);
    engines.wasm.run(`${name}Stage`, 1);
    // Adding 0 drops the sign of a zero.
    expect(exact.map((_, k) => work.f32[2 + k] + 0)).toEqual(exact.map(Math.fround));
  });

  test.each([
    ['exp', [1e30, 0]],
    ['pow', [1e30, 3e38]],
  ])('%s of %j stops at e^88.7', async (name, args) => {
    const { work, engines } = await built('transcendentals');
    work.f32.set(args);
    engines.wasm.run(`${name}Stage`, 1);
    expect(ulpsOff(work.f32[2], Math.exp(Math.fround(88.7)))).toBeLessThan(1.1);
  });
});
