/** Several checks that judge one set of measurements, which is made once for each run. */

import cephes from 'cephes';
import type { Check, CheckContext, Outcome } from '../check.ts';
import { type Found, shapeOutcome, surplusOutcome } from './outcomes.ts';
import type { Fit } from './statistics/chi-square.ts';

export type Judge<Measures> = (all: readonly Found<Measures>[]) => Outcome;

export interface Survey<Measures> {
  readonly group: string;
  readonly subject: string;
  readonly measure: (context: CheckContext) => AsyncIterable<Found<Measures>>;
  /** By the name of the property that each judges. */
  readonly judges: Readonly<Record<string, Judge<Measures>>>;
}

/** One measure of each case that has it. */
export function each<Measures, Key extends keyof Measures>(
  all: readonly Found<Measures>[],
  key: Key,
): Found<NonNullable<Measures[Key]>>[] {
  return all.flatMap(({ where, found: { [key]: found } }) => (found == null ? [] : [{ where, found }]));
}

export const FIT_JUDGES: Readonly<Record<string, Judge<Partial<Fit>>>> = {
  'chi-square': (all) => shapeOutcome(each(all, 'shape')),
  'integral of the pdf': (all) => surplusOutcome(each(all, 'share')),
};

export function checksOf<Measures>({ group, subject, measure, judges }: Survey<Measures>): Check[] {
  const survey = Symbol(subject);
  const made = new Map<string, Found<Measures>[]>();
  async function measurements(context: CheckContext): Promise<Found<Measures>[]> {
    const known = made.get(context.engine);
    if (known) return known;
    await cephes.compiled;
    const all: Found<Measures>[] = [];
    for await (const measured of measure(context)) {
      all.push(measured);
      await new Promise((resolve) => setTimeout(resolve));
      context.signal?.throwIfAborted();
    }
    made.set(context.engine, all);
    return all;
  }
  return Object.entries(judges).map(([property, judge]) => ({
    group,
    survey,
    name: `${subject}, ${property}`,
    run: async (context) => judge(await measurements(context)),
  }));
}
