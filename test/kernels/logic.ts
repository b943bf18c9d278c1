/** Every operation on `boolean`. A row holds four values of `a`, then four of `b`, and gets four records of results. The operands are comparisons of floats, which Wasm holds in two forms. */

import { BOOL, type Lanes, type Layout, lanes, layout, loadLanes, type u32, write } from '../../src/lang/index.ts';
import { inputs, outputs, work } from './rows.ts';

export { work };

interface Results {
  readonly and: boolean;
  readonly or: boolean;
  readonly not: boolean;
  readonly equal: boolean;
  readonly unequal: boolean;
  readonly chosen: boolean;
}

export const RESULTS: Layout<Results> = layout({
  and: BOOL,
  or: BOOL,
  not: BOOL,
  equal: BOOL,
  unequal: BOOL,
  chosen: BOOL,
});

function operate(a: boolean, b: boolean): Results {
  return {
    and: a && b,
    or: a || b,
    not: !a,
    equal: a === b,
    unequal: a !== b,
    chosen: a ? !b : b,
  };
}

function writeAll(item: u32, results: Lanes<Results>): void {
  for (let lane: u32 = 0; lane < 4; lane++) write(work, RESULTS, outputs(item) + lane, 4, results[lane]);
}

export function narrow(item: u32): void {
  for (let lane: u32 = 0; lane < 4; lane++) {
    const at = inputs(item) + lane;
    write(work, RESULTS, outputs(item) + lane, 4, operate(work.f32[at] > 0, work.f32[at + 4] > 0));
  }
}

export function wide(item: u32): void {
  const a = loadLanes(work.f32, inputs(item));
  const b = loadLanes(work.f32, inputs(item) + 4);
  writeAll(
    item,
    lanes((i) => operate(a[i] > 0, b[i] > 0)),
  );
}

/** All lanes take the first `a`. */
export function sharedLeft(item: u32): void {
  const a = work.f32[inputs(item)];
  const b = loadLanes(work.f32, inputs(item) + 4);
  writeAll(
    item,
    lanes((i) => operate(a > 0, b[i] > 0)),
  );
}

/** All lanes take the first `b`. */
export function sharedRight(item: u32): void {
  const a = loadLanes(work.f32, inputs(item));
  const b = work.f32[inputs(item) + 4];
  writeAll(
    item,
    lanes((i) => operate(a[i] > 0, b > 0)),
  );
}
