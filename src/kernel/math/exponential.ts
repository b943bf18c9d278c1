import { bitsToFloat, type f32, floatToBits, floor, i32, max, min, toF32, toI32, u32 } from '../../lang/index.ts';

/** ln 2 in two parts. The first has few enough bits that its multiples by an exponent are exact. */
const LN2_HIGH: f32 = 0.693359375;
const LN2_LOW: f32 = 0.6931471805599453 - LN2_HIGH;

/** 2^n, for -126 <= n <= 127. */
function powerOfTwo(n: i32): f32 {
  return bitsToFloat(u32(u32(n + 127) << 23));
}

/** Gives 0 below -87, where the result would be denormal, and stops growing at 88.7, just short of infinity. */
export function exp(x: f32): f32 {
  const clamped = min(max(x, -87), 88.7);
  const n = floor(clamped * 1.4426950408889634 + 0.5);
  const r = clamped - n * LN2_HIGH - n * LN2_LOW;
  const tail = 1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r * (1 / 720 + r * (1 / 5040)))));
  const half = toI32(0.5 * n);
  const result = (1 + (r + r * r * tail)) * powerOfTwo(half) * powerOfTwo(toI32(n) - half);
  return x < -87 ? 0 : result;
}

/** For normal x > 0. With x = 2^n (1 + f) and s = f / (2 + f), ln(1 + f) is 2 atanh s, which is f - s (f - tail). */
export function log(x: f32): f32 {
  const n = i32(u32(floatToBits(x) - 0x3f3504f3)) >> 23;
  const half = n >> 1;
  const f = x * powerOfTwo(-half) * powerOfTwo(half - n) - 1;
  const s = f / (2 + f);
  const ss = s * s;
  const tail = ss * (2 / 3 + ss * (2 / 5 + ss * (2 / 7 + ss * (2 / 9))));
  return toF32(n) * LN2_HIGH + (f - (s * (f - tail) - toF32(n) * LN2_LOW));
}

/** For x >= 0. Its error grows with |y ln x|. */
export function pow(x: f32, y: f32): f32 {
  const ofZero: f32 = y === 0 ? 1 : 0;
  return x > 0 ? exp(y * log(max(x, 2 ** -126))) : ofZero;
}
