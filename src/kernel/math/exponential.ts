import { bitsToFloat, type f32, floatToBits, floor, i32, max, min, toF32, toI32, u32 } from '../../lang/index.ts';

/** ln 2 in two parts. The first has few enough bits that its multiples by an exponent are exact. */
const LN2_HIGH: f32 = 0.693359375;
const LN2_LOW: f32 = 0.6931471805599453 - LN2_HIGH;

/** 2^n, for -126 <= n <= 127. */
function powerOfTwo(n: i32): f32 {
  return bitsToFloat(u32(u32(n + 127) << 23));
}

/** The first 12 bits of x. The product of two such numbers is exact. */
function leadingBits(x: f32): f32 {
  return bitsToFloat(u32(floatToBits(x) & 0xfffff000));
}

/** e^(high + low), where `low` is a small correction that the rounded sum would lose. */
function expOfSum(high: f32, low: f32): f32 {
  const x = high + low;
  const clamped = min(max(x, -87), 88.7);
  const n = floor(clamped * 1.4426950408889634 + 0.5);
  const r = (clamped === x ? high : clamped) - n * LN2_HIGH + ((clamped === x ? low : 0) - n * LN2_LOW);
  const tail = 1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r * (1 / 720 + r * (1 / 5040)))));
  const half = toI32(0.5 * n);
  const result = (1 + (r + r * r * tail)) * powerOfTwo(half) * powerOfTwo(toI32(n) - half);
  return x < -87 ? 0 : result;
}

/** Gives 0 below -87, where the result would be denormal, and stops growing at 88.7, just short of infinity. */
export function exp(x: f32): f32 {
  return expOfSum(x, 0);
}

/** With x = 2^n (1 + f) and s = f / (2 + f), ln(1 + f) is 2 atanh s, which is s (2 + tail), or f - s (f - tail). */
interface LogSeries {
  readonly n: f32;
  readonly f: f32;
  readonly s: f32;
  readonly tail: f32;
}

function logSeries(x: f32): LogSeries {
  const n = i32(u32(floatToBits(x) - 0x3f3504f3)) >> 23;
  const half = n >> 1;
  const f = x * powerOfTwo(-half) * powerOfTwo(half - n) - 1;
  const s = f / (2 + f);
  const ss = s * s;
  return { n: toF32(n), f, s, tail: ss * (2 / 3 + ss * (2 / 5 + ss * (2 / 7 + ss * (2 / 9 + ss * (2 / 11))))) };
}

/** For normal x > 0. */
export function log(x: f32): f32 {
  const series = logSeries(x);
  return series.n * LN2_HIGH + (series.f - (series.s * (series.f - series.tail) - series.n * LN2_LOW));
}

/** For x = 0 or normal x > 0. An error in y ln x is a relative error of the result, so it is kept in two parts. */
export function pow(x: f32, y: f32): f32 {
  const series = logSeries(max(x, 2 ** -126));
  const sHigh = leadingBits(series.s);
  const divisorHigh = leadingBits(2 + series.f);
  const sLow = (series.f - sHigh * divisorHigh - sHigh * (series.f - (divisorHigh - 2))) / (2 + series.f);
  const rest = 2 * sLow + series.s * series.tail + series.n * LN2_LOW;
  const logHigh = leadingBits(series.n * LN2_HIGH + 2 * sHigh + rest);
  const logLow = series.n * LN2_HIGH - logHigh + 2 * sHigh + rest;
  const yHigh = leadingBits(y);
  const ofZero: f32 = y === 0 ? 1 : 0;
  return x > 0 ? expOfSum(yHigh * logHigh, (y - yHigh) * logHigh + y * logLow) : ofZero;
}
