/** Four at once: one SIMD register for each scalar in Wasm, and four copies elsewhere. */

import type { u32 } from './scalars.ts';

export type Lanes<T> = readonly [T, T, T, T];

/** `each` is one expression. The functions that it calls choose with `?:`, never with `if`, and read no memory. */
export function lanes<T>(each: (i: u32) => T): Lanes<T> {
  return [each(0), each(1), each(2), each(3)];
}

/** Bit i is set where lane i is true. */
export function laneMask(flags: Lanes<boolean>): u32 {
  return Number(flags[0]) | (Number(flags[1]) << 1) | (Number(flags[2]) << 2) | (Number(flags[3]) << 3);
}

/** In a kernel that runs on GPUs, `at` is a multiple of 4. */
export function loadLanes(words: Float32Array | Uint32Array, at: u32): Lanes<number> {
  return [words[at], words[at + 1], words[at + 2], words[at + 3]];
}

/** In a kernel that runs on GPUs, `at` is a multiple of 4. */
export function storeLanes(words: Float32Array | Uint32Array, at: u32, values: Lanes<number>): void {
  for (let i = 0; i < 4; i++) words[at + i] = values[i];
}
