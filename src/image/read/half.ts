/** IEEE 754 half-precision floats, held as their 16 bits. */

const INFINITY = 0x7c00;
const SIGN = 0x8000;

/** The gap between neighbouring halves, by their exponent field. */
const STEPS = Float64Array.from({ length: 32 }, (_, exponent) => (1 << Math.max(exponent - 1, 0)) / 0x1000000);

export const HALF_VALUES: Float32Array = new Float32Array(0x10000);
for (let bits = 0; bits < SIGN; bits++) {
  const finite = ((bits & 0x3ff) + (bits > 0x3ff ? 0x400 : 0)) * STEPS[bits >> 10];
  HALF_VALUES[bits] = bits < INFINITY ? finite : bits === INFINITY ? Infinity : NaN;
  HALF_VALUES[bits | SIGN] = -HALF_VALUES[bits];
}

/** Half the gap from this half to the next one away from zero. */
export function halfStepOfHalf(bits: number): number {
  return STEPS[(bits >> 10) & 31] / 2;
}

const float = new Float32Array(1);
const word = new Uint32Array(float.buffer);

/** Rounds to a 32-bit float, and then to the nearest half, with ties to even. */
export function toHalf(value: number): number {
  float[0] = value;
  const sign = (word[0] >>> 16) & SIGN;
  const magnitude = word[0] & 0x7fffffff;
  const exponent = (magnitude >> 23) - 112;
  if (exponent > 30) return sign | INFINITY | (Number.isNaN(value) ? 0x200 : 0);
  if (exponent < -10) return sign;
  const dropped = exponent > 0 ? 13 : 14 - exponent;
  const kept = (Math.max(exponent, 1) << 23) | (magnitude & 0x7fffff);
  return sign | ((kept + (1 << (dropped - 1)) - 1 + ((kept >> dropped) & 1)) >> dropped);
}
