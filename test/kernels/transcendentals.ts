/** Millions of items run through these, so their rows are short: two arguments, then two results. */

import { exp, log, pow } from '../../src/kernel/math/exponential.ts';
import { acos, atan2, sinCos, sinCosTurns } from '../../src/kernel/math/trig.ts';
import type { u32 } from '../../src/lang/index.ts';
import { work } from './rows.ts';

export { work };

export function sinCosTurnsStage(item: u32): void {
  const result = sinCosTurns(work.f32[4 * item]);
  work.f32[4 * item + 2] = result.sin;
  work.f32[4 * item + 3] = result.cos;
}

export function sinCosStage(item: u32): void {
  const result = sinCos(work.f32[4 * item]);
  work.f32[4 * item + 2] = result.sin;
  work.f32[4 * item + 3] = result.cos;
}

export function atan2Stage(item: u32): void {
  work.f32[4 * item + 2] = atan2(work.f32[4 * item], work.f32[4 * item + 1]);
}

export function acosStage(item: u32): void {
  work.f32[4 * item + 2] = acos(work.f32[4 * item]);
}

export function expStage(item: u32): void {
  work.f32[4 * item + 2] = exp(work.f32[4 * item]);
}

export function logStage(item: u32): void {
  work.f32[4 * item + 2] = log(work.f32[4 * item]);
}

export function powStage(item: u32): void {
  work.f32[4 * item + 2] = pow(work.f32[4 * item], work.f32[4 * item + 1]);
}
