import type { Cause } from '../comparison.ts';
import type { Pair } from '../statistics/pair.ts';

/** A fault that might explain a difference, and the pair as it would be without that fault. */
export interface Hypothesis extends Cause {
  readonly undone: Pair;
  /** The bias that undoing it may leave behind, where that is more than usual. */
  readonly leeway?: number;
}

export function digits(value: number): string {
  return String(Number(value.toPrecision(3)));
}
