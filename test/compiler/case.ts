/** A stage of a module in test/kernels, its inputs and what it must write. Nothing here depends on a target. */

import { bitsOf, floatOf } from './float-bits.ts';

export interface Case {
  readonly fact: string;
  readonly module: string;
  readonly stage: string;
  /** The input words of each item. */
  readonly rows: readonly (readonly number[])[];
  /** Floats agree in their bits, except that all NaNs are alike. */
  readonly type: 'f32' | 'u32';
  /** The first output word that is judged. */
  readonly first: number;
  readonly expected: (row: readonly number[]) => readonly number[];
}

/** Describes each row whose output words are wrong. */
export function mismatches({ rows, type, first, expected }: Case, outputs: readonly Uint32Array[]): string[] {
  const show = (value: number): string => (Object.is(value, -0) ? '-0' : String(value));
  return rows.flatMap((row, item) => {
    const wanted = expected(row).map((value) => (type === 'f32' ? floatOf(bitsOf(value)) : value));
    const got = wanted.map((_, k) => (type === 'f32' ? floatOf(outputs[item][first + k]) : outputs[item][first + k]));
    if (wanted.every((value, k) => Object.is(value, got[k]))) return [];
    return [`inputs ${row.map((word) => `0x${word.toString(16)}`)} gave ${got.map(show)}, not ${wanted.map(show)}`];
  });
}
