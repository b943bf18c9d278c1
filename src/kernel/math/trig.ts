import { abs, type f32, floor, max, min, sqrt, toI32, u32 } from '../../lang/index.ts';

export const PI: f32 = 3.141592653589793;
export const INV_PI: f32 = 1 / PI;
const TWO_PI: f32 = 2 * PI;
const HALF_PI: f32 = PI / 2;

export interface SinCos {
  readonly sin: f32;
  readonly cos: f32;
}

/** Of `x` radians plus a whole number of quarter turns, for |x| <= pi / 4. Taylor series, good to 2e-9. */
function sinCosNearAxis(x: f32, quarters: f32): SinCos {
  const xx = x * x;
  const s = x + x * xx * (-1 / 6 + xx * (1 / 120 + xx * (-1 / 5040 + xx * (1 / 362880))));
  const c = 1 + xx * (-1 / 2 + xx * (1 / 24 + xx * (-1 / 720 + xx * (1 / 40320 + xx * (-1 / 3628800)))));
  const quadrant = u32(toI32(quarters));
  const odd = (quadrant & 1) !== 0;
  const sign: f32 = (quadrant & 2) !== 0 ? -1 : 1;
  return { sin: sign * (odd ? c : s), cos: sign * (odd ? -s : c) };
}

/** Of an angle in whole turns, below 2^21. Exact at quarter turns. */
export function sinCosTurns(turns: f32): SinCos {
  const quarters = floor(4 * turns + 0.5);
  return sinCosNearAxis(TWO_PI * (turns - 0.25 * quarters), quarters);
}

/** Of an angle in radians, up to 6,000. Pi / 2 is taken away in parts whose multiples are exact (Cody and Waite). */
export function sinCos(x: f32): SinCos {
  const quarters = floor(x * (2 * INV_PI) + 0.5);
  const coarse = x - quarters * 1.5703125 - quarters * 4.837512969970703e-4;
  return sinCosNearAxis(coarse - quarters * 7.549533620476723e-8 - quarters * 2.563344151594519e-12, quarters);
}

/** For 0 <= x <= 1. Above 1/2 it uses atan x = pi / 4 + atan((x - 1) / (x + 1)), so the Taylor series stays short. */
function atanOfFraction(x: f32): f32 {
  const high = x > 0.5;
  const t = high ? (x - 1) / (x + 1) : x;
  const tt = t * t;
  const tail = -1 / 11 + tt * (1 / 13 + tt * (-1 / 15 + tt * (1 / 17 + tt * (-1 / 19 + tt * (1 / 21)))));
  const angle = t + t * tt * (-1 / 3 + tt * (1 / 5 + tt * (-1 / 7 + tt * (1 / 9 + tt * tail))));
  return high ? 0.25 * PI + angle : angle;
}

/** The angle of the point (x, y), from -pi to pi. Zeros count as positive, and the origin gives 0. */
export function atan2(y: f32, x: f32): f32 {
  const longer = max(abs(x), abs(y));
  const octant = atanOfFraction(min(abs(x), abs(y)) / (longer > 0 ? longer : 1));
  const quadrant = abs(y) > abs(x) ? HALF_PI - octant : octant;
  const half = x < 0 ? PI - quadrant : quadrant;
  return y < 0 ? -half : half;
}

/** A cosine that rounding took past 1 or -1 counts as that end. */
export function acos(x: f32): f32 {
  return atan2(sqrt(max(0, (1 - x) * (1 + x))), x);
}
