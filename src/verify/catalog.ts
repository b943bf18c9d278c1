/** Every check, and the running of one on any thread. */

import type { EngineName } from '../engine/engine.ts';
import type { Check, Outcome } from './check.ts';
import { closedFormChecks } from './closed-forms.ts';
import { estimatorChecks } from './estimators.ts';
import { kernelChecks } from './kernels/index.ts';

export interface CheckResult extends Outcome, Pick<Check, 'group' | 'name'> {
  readonly seconds: number;
}

/** It can be sent to a worker. */
export interface Task {
  /** Into `allChecks()`. */
  readonly index: number;
  readonly engine: EngineName;
}

let checks: readonly Check[] | undefined;

export function allChecks(): readonly Check[] {
  checks ??= [...closedFormChecks(), ...estimatorChecks(), ...kernelChecks()];
  return checks;
}

export function titleOf({ group, name }: Pick<Check, 'group' | 'name'>): string {
  return `${group}: ${name}`;
}

/** The tasks in order, with those together that share their measurements. */
export function batchesOf(tasks: readonly Task[]): Task[][] {
  const batches: Task[][] = [];
  let last: symbol | undefined;
  for (const task of tasks) {
    const { survey } = allChecks()[task.index];
    if (survey === undefined || survey !== last) batches.push([]);
    batches[batches.length - 1].push(task);
    last = survey;
  }
  return batches;
}

/** A check that throws has failed. */
export async function runCheck({ index, engine }: Task, signal?: AbortSignal): Promise<CheckResult> {
  const check = allChecks()[index];
  const started = performance.now();
  const outcome = await check.run({ engine, workers: 1, signal }).catch((error: Error): Outcome => {
    signal?.throwIfAborted();
    return { passed: false, figure: 'errors', measured: 1, limit: 0, smallestVisible: 0, detail: error.message };
  });
  return { group: check.group, name: check.name, ...outcome, seconds: (performance.now() - started) / 1000 };
}
