/** Each item of a test stage owns one row of `work`: first its inputs, then its outputs. */

import { type Arena, arena, type u32 } from '../../src/lang/index.ts';

export const work: Arena = arena();

export const ROW_WORDS: u32 = 128;
export const INPUT_WORDS: u32 = 8;

export function inputs(item: u32): u32 {
  return item * ROW_WORDS;
}

export function outputs(item: u32): u32 {
  return item * ROW_WORDS + INPUT_WORDS;
}
