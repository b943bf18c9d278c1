/** Runs the evidence that the renderer is right. */

import { availableParallelism } from 'node:os';
import { InputError } from '../io/input-error.ts';
import { engineOf, type PrepareOptions, type Progress, wholeNumber } from '../render/options.ts';
import { LIMITS } from '../scene/limits.ts';
import { allChecks, batchesOf, type CheckResult, runCheck, type Task, titleOf } from './catalog.ts';

export interface VerifyOptions extends Pick<PrepareOptions, 'engine' | 'signal'> {
  /** Picks checks by their "group: name". A string is a regular expression that ignores case. */
  readonly only?: string | RegExp;
  /** Stops at the first check that fails. */
  readonly bail?: boolean;
  /** The default is one for each core. It changes no figure. */
  readonly workers?: number;
  /** In checks. */
  readonly onProgress?: (progress: Progress) => void;
}

export interface Verification {
  readonly verdict: 'pass' | 'fail';
  /** Always in the same order. */
  readonly checks: readonly CheckResult[];
  /** How many of the chosen checks `bail` left out. */
  readonly notRun: number;
  readonly seconds: number;
}

function patternOf(only: string | RegExp): RegExp {
  try {
    return typeof only === 'string' ? new RegExp(only, 'i') : only;
  } catch (error) {
    throw new InputError(`only: ${(error as Error).message}`);
  }
}

/** Indices into `allChecks()`. */
function choose(only: string | RegExp): number[] {
  const [checks, pattern] = [allChecks(), patternOf(only)];
  const chosen = checks.flatMap((check, index) => (titleOf(check).search(pattern) >= 0 ? [index] : []));
  if (chosen.length > 0) return chosen;
  const groups = [...new Set(checks.map(({ group }) => group))].join(', ');
  throw new InputError(`no check matches ${pattern}; the groups are ${groups}`);
}

async function* onCallingThread(tasks: readonly Task[], signal?: AbortSignal): AsyncGenerator<CheckResult> {
  for (const task of tasks) yield await runCheck(task, signal);
}

async function* onWorkers(tasks: readonly Task[], size: number, signal?: AbortSignal): AsyncGenerator<CheckResult> {
  const { startPool } = await import('../render/pool.ts');
  const pool = startPool<Task[], CheckResult[]>('checks', size, signal);
  try {
    const running = batchesOf(tasks).map(pool.run);
    // Those still running when the caller stops are rejected.
    Promise.allSettled(running);
    for (const results of running) yield* await results;
  } finally {
    await pool.destroy();
  }
}

/** Checks the renderer against closed forms, its estimators against each other, and its kernels by statistics. */
export async function verify(options: VerifyOptions = {}): Promise<Verification> {
  const { only = '', bail, signal, onProgress } = options;
  const started = performance.now();
  const engine = engineOf(options);
  const tasks = choose(only).map((index): Task => ({ index, engine }));
  const cores = Math.min(availableParallelism(), LIMITS.workers);
  const workers = Math.min(tasks.length, wholeNumber('workers', options.workers ?? cores, 1, LIMITS.workers));
  signal?.throwIfAborted();
  onProgress?.({ done: 0, total: tasks.length });
  const checks: CheckResult[] = [];
  for await (const result of workers === 1 ? onCallingThread(tasks, signal) : onWorkers(tasks, workers, signal)) {
    checks.push(result);
    onProgress?.({ done: checks.length, total: tasks.length });
    signal?.throwIfAborted();
    if (bail && !result.passed) break;
  }
  return {
    verdict: checks.every(({ passed }) => passed) ? 'pass' : 'fail',
    checks,
    notRun: tasks.length - checks.length,
    seconds: (performance.now() - started) / 1000,
  };
}
