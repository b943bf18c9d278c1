/** What every piece of evidence that `etalon verify` runs has in common. */

import type { EngineName } from '../engine/engine.ts';

export interface CheckContext {
  readonly engine: EngineName;
  /** The most threads that a check may keep busy. */
  readonly workers: number;
  readonly signal?: AbortSignal;
}

export interface Outcome {
  readonly passed: boolean;
  /** What `measured` and `limit` are, in a word or three: "relative error", "p-value". */
  readonly figure: string;
  /** Of a check that makes many measurements, the worst. */
  readonly measured: number;
  /** Where `measured` would start to fail: from above for an error, from below for a p-value. */
  readonly limit: number;
  /** The smallest relative error that would have failed: 0.001 is 0.1%. It is 0 where any fault at all fails. */
  readonly smallestVisible: number;
  /** Where the worst figure was found, or why the check failed. */
  readonly detail?: string;
}

export interface Check {
  /** A kind of evidence, such as "closed form". */
  readonly group: string;
  /** Unique in its group. `--only` matches against "group: name". */
  readonly name: string;
  /** Neighbours that have the same one share their measurements, and so are given to one thread. */
  readonly survey?: symbol;
  /** Gives the same outcome on every run. Lets the event loop turn, and heeds the signal, at least every second. */
  run(context: CheckContext): Promise<Outcome>;
}
