/** Puts questions to the kernels, many at a time. */

import type { Engine, StageOf } from '../../engine/engine.ts';
import { startProbeEngine } from '../../engine/load.ts';
import { allocate, STACK_BYTES, viewRegion } from '../../engine/memory.ts';
import { ANSWERS, PROBE_BATCH } from '../../kernel/probe/sheet.ts';
import type * as probeStages from '../../kernel/probe/stages.ts';
import type { Arena, Layout } from '../../lang/index.ts';
import { packScene } from '../../scene/pack/pack.ts';
import type { Scene, Triple } from '../../scene/scene.ts';
import type { CheckContext } from '../check.ts';
import type { Column, Columns, Given } from './columns.ts';

/** A stage, with the layouts of what it reads and writes. */
export interface Topic<Question, Answer> {
  readonly stage: StageOf<typeof probeStages>;
  readonly question: Layout<Question>;
  readonly answer: Layout<Answer>;
}

export interface Probe {
  readonly engine: Engine<typeof probeStages>;
  /** The point of the scene that is (0, 0, 0) to the kernels. */
  readonly origin: Triple;
  ask<Question, Answer>(topic: Topic<Question, Answer>, count: number, given: Given<Question>): Columns<Answer>;
}

/** A column of the host's, or a number, and the place for a batch of it in `work`. */
interface Link<Values> {
  readonly values: Values;
  readonly sheet: Column;
}

function linksOf<Values>(work: Arena, shape: Layout<unknown>, at: number, values: unknown): Link<Values>[] {
  if (shape.scalar !== undefined) {
    const sheet = (shape.scalar === 'f32' ? work.f32 : work.u32).subarray(at, at + PROBE_BATCH);
    return [{ values: (values ?? 0) as Values, sheet }];
  }
  const starts = shape.at as Record<string, number>;
  return shape.fields.flatMap(([name, field]) =>
    linksOf<Values>(work, field, at + starts[name] * PROBE_BATCH, (values as Record<string, unknown>)?.[name]),
  );
}

function emptyColumns(shape: Layout<unknown>, count: number): unknown {
  if (shape.scalar !== undefined) return shape.scalar === 'f32' ? new Float32Array(count) : new Uint32Array(count);
  return Object.fromEntries(shape.fields.map(([name, field]) => [name, emptyColumns(field, count)]));
}

export const EMPTY_SCENE: Scene = {
  sky: { bottom: [0, 0, 0], top: [0, 0, 0] },
  lamps: [],
  shapes: [],
  settings: {},
  approximations: [],
};

export async function openProbe(scene: Scene, { engine: name, signal }: CheckContext): Promise<Probe> {
  const packed = await packScene(scene, { engine: name, signal });
  const { memory } = packed;
  const [region, stack] = [allocate(memory, 2 * ANSWERS), allocate(memory, STACK_BYTES / 4)];
  const engine = await startProbeEngine(name, { memory, arenas: { ...packed.arenas, work: region }, stack });
  engine.set('features', packed.features);
  engine.set('world', packed.world);
  const work = viewRegion(memory, region);

  function ask<Question, Answer>(
    topic: Topic<Question, Answer>,
    count: number,
    given: Given<Question>,
  ): Columns<Answer> {
    const answers = emptyColumns(topic.answer, count) as Columns<Answer>;
    const inputs = linksOf<Column | number>(work, topic.question, 0, given);
    const outputs = linksOf<Column>(work, topic.answer, ANSWERS, answers);
    for (const { values, sheet } of inputs) if (typeof values === 'number') sheet.fill(values);
    for (let first = 0; first < count; first += PROBE_BATCH) {
      const end = Math.min(first + PROBE_BATCH, count);
      for (const { values, sheet } of inputs) if (typeof values !== 'number') sheet.set(values.subarray(first, end));
      engine.run(topic.stage, end - first);
      for (const { values, sheet } of outputs) values.set(sheet.subarray(0, end - first), first);
    }
    return answers;
  }
  return { engine, origin: packed.origin, ask };
}
