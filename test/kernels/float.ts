/** Every operation on `f32`. A row holds four values of `a`, then four of `b`, and gets four records of results. */

import {
  abs,
  BOOL,
  F32,
  type f32,
  floatToBits,
  floor,
  type Lanes,
  type Layout,
  lanes,
  layout,
  loadLanes,
  max,
  min,
  sqrt,
  toI32,
  U32,
  u32,
  write,
} from '../../src/lang/index.ts';
import { inputs, outputs, work } from './rows.ts';

export { work };

interface Results {
  readonly sum: f32;
  readonly difference: f32;
  readonly product: f32;
  readonly quotient: f32;
  readonly negation: f32;
  readonly least: f32;
  readonly greatest: f32;
  readonly size: f32;
  readonly floored: f32;
  readonly root: f32;
  readonly chosen: f32;
  readonly truncated: u32;
  readonly bits: u32;
  readonly less: boolean;
  readonly atMost: boolean;
  readonly greater: boolean;
  readonly atLeast: boolean;
  readonly equal: boolean;
  readonly unequal: boolean;
}

export const RESULTS: Layout<Results> = layout({
  sum: F32,
  difference: F32,
  product: F32,
  quotient: F32,
  negation: F32,
  least: F32,
  greatest: F32,
  size: F32,
  floored: F32,
  root: F32,
  chosen: F32,
  truncated: U32,
  bits: U32,
  less: BOOL,
  atMost: BOOL,
  greater: BOOL,
  atLeast: BOOL,
  equal: BOOL,
  unequal: BOOL,
});

function operate(a: f32, b: f32): Results {
  return {
    sum: a + b,
    difference: a - b,
    product: a * b,
    quotient: a / b,
    negation: -a,
    least: min(a, b),
    greatest: max(a, b),
    size: abs(a),
    floored: floor(a),
    root: sqrt(a),
    chosen: a < b ? b : a,
    truncated: u32(toI32(a)),
    bits: a <= b ? floatToBits(a) : 0,
    less: a < b,
    atMost: a <= b,
    greater: a > b,
    atLeast: a >= b,
    equal: a === b,
    unequal: a !== b,
  };
}

function writeAll(item: u32, results: Lanes<Results>): void {
  for (let lane: u32 = 0; lane < 4; lane++) write(work, RESULTS, outputs(item) + lane, 4, results[lane]);
}

export function narrow(item: u32): void {
  for (let lane: u32 = 0; lane < 4; lane++) {
    const at = inputs(item) + lane;
    write(work, RESULTS, outputs(item) + lane, 4, operate(work.f32[at], work.f32[at + 4]));
  }
}

export function wide(item: u32): void {
  const a = loadLanes(work.f32, inputs(item));
  const b = loadLanes(work.f32, inputs(item) + 4);
  writeAll(
    item,
    lanes((i) => operate(a[i], b[i])),
  );
}

/** All lanes take the first `a`. */
export function sharedLeft(item: u32): void {
  const a = work.f32[inputs(item)];
  const b = loadLanes(work.f32, inputs(item) + 4);
  writeAll(
    item,
    lanes((i) => operate(a, b[i])),
  );
}

/** All lanes take the first `b`. */
export function sharedRight(item: u32): void {
  const a = loadLanes(work.f32, inputs(item));
  const b = work.f32[inputs(item) + 4];
  writeAll(
    item,
    lanes((i) => operate(a[i], b)),
  );
}
