/** PCG32, which is XSH-RR on a 64-bit LCG (O'Neill, 2014). */

import { mul32, mulHi32, u32 } from '../../lang/index.ts';

export interface Word64 {
  readonly low: u32;
  readonly high: u32;
}

const PCG32_MULTIPLIER: Word64 = { low: 0x4c957f2d, high: 0x5851f42d };

function add64(a: Word64, b: Word64): Word64 {
  const low = u32(a.low + b.low);
  return { low, high: u32(a.high + b.high + (low < a.low ? 1 : 0)) };
}

function mul64(a: Word64, b: Word64): Word64 {
  return { low: mul32(a.low, b.low), high: u32(mulHi32(a.low, b.low) + mul32(a.low, b.high) + mul32(a.high, b.low)) };
}

export function pcg32Step(state: Word64, stream: u32): Word64 {
  return add64(mul64(state, PCG32_MULTIPLIER), { low: u32((stream << 1) | 1), high: stream >>> 31 });
}

/** The state that `pcg32_srandom(seed, stream)` leaves. */
export function pcg32Start(seed: Word64, stream: u32): Word64 {
  return pcg32Step(add64(pcg32Step({ low: 0, high: 0 }, stream), seed), stream);
}

/** The word that is drawn from a state, before it steps. */
export function pcg32Output(state: Word64): u32 {
  const low = u32(((state.low >>> 18) | (state.high << 14)) ^ state.low);
  const high = u32((state.high >>> 18) ^ state.high);
  const word = u32((low >>> 27) | (high << 5));
  const turn = state.high >>> 27;
  return u32((word >>> turn) | (word << (32 - turn)));
}
