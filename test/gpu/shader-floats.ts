/**
 * Judges a case by what GLSL ("Range and Precision") and WGSL ("Floating Point Evaluation") promise of floats:
 *
 * - Sums, differences, products and conversions of integers give either neighbour of the exact value.
 * - A quotient is within 2.5 ULPs if the divisor's size is from 2^-126 to 2^126, and is undefined otherwise.
 * - A square root is as good as 1 / inverseSqrt(x), and inverseSqrt is within 2 ULPs.
 * - Each operation may take a denormal operand or result as zero, and a zero may lose its sign.
 * - Nothing is promised where an operand or the result is infinite or NaN.
 */

import { type Case, mismatches } from '../compiler/case.ts';
import { bitsOf, floatOf } from '../compiler/float-bits.ts';
import { ulpsOff } from '../compiler/ulps.ts';

const LEAST_NORMAL = 2 ** -126;
const UNARY = ['negation', 'size', 'floored', 'root', 'truncated'];
const SELECTIONS = ['least', 'greatest', 'chosen'];
const ROUNDED = ['sum', 'difference', 'product', 'converted', 'convertedNegation'];

function isWithinError(operation: string, got: number, exact: number): boolean {
  if (got === exact || (got === 0 && Math.abs(exact) < LEAST_NORMAL)) return true;
  if (operation === 'quotient') return ulpsOff(got, exact) <= 2.5;
  if (operation === 'root' && exact > 0) {
    const inverseUlp = 2 ** (Math.floor(Math.log2(1 / exact)) - 23);
    return ulpsOff(got, exact) <= 2.5 + ulpsOff(1 / (1 / exact - 2 * inverseUlp), exact);
  }
  return ROUNDED.includes(operation) && ulpsOff(got, exact) < 1;
}

function readingsOf(x: number): number[] {
  return Math.abs(x) < LEAST_NORMAL ? [x, 0, -0] : [x];
}

/** The exact results that one lane may be aiming at. NaN stands for an undefined one. */
function aimsOf({ module, stage, expected }: Case, operation: string, row: readonly number[], lane: number): number[] {
  if (module !== 'float') return [expected(row)[lane]];
  const a = floatOf(row[stage === 'sharedLeft' ? 0 : lane]);
  const b = UNARY.includes(operation) ? 1 : floatOf(row[stage === 'sharedRight' ? 4 : 4 + lane]);
  const badDivisor = operation === 'quotient' && !(Math.abs(b) >= LEAST_NORMAL && Math.abs(b) <= 2 ** 126);
  if (!Number.isFinite(a) || !Number.isFinite(b) || badDivisor) return [Number.NaN];
  const meaning = (x: number, y: number): number => expected([x, x, x, x, y, y, y, y].map(bitsOf))[0];
  const aims = readingsOf(a).flatMap((x) => readingsOf(b).map((y) => meaning(x, y)));
  if (Math.max(Math.abs(a), Math.abs(b)) >= LEAST_NORMAL) return aims;
  // A comparison may flush its operands, while the choice that follows it passes one on whole.
  return [...aims, ...(SELECTIONS.includes(operation) ? [a, b] : operation === 'bits' ? [bitsOf(a)] : [])];
}

/** As `mismatches`, which still judges every case that has no float among its operands or results. */
export function shaderMismatches(each: Case, outputs: readonly Uint32Array[]): string[] {
  if (each.module !== 'float' && each.type !== 'f32') return mismatches(each, outputs);
  const operation = each.fact.split('"')[1];
  return each.rows.flatMap((row, item) =>
    [0, 1, 2, 3].flatMap((lane) => {
      const aims = aimsOf(each, operation, row, lane);
      const word = outputs[item][each.first + lane];
      const got = each.type === 'f32' ? floatOf(word) : word;
      const allows = (aim: number): boolean => !Number.isFinite(Math.fround(aim)) || isWithinError(operation, got, aim);
      if (aims.some(allows)) return [];
      return [`lane ${lane} of inputs ${row.map((input) => `0x${input.toString(16)}`)} gave ${got}, not ${aims[0]}`];
    }),
  );
}
