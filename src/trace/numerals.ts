/** Numbers as C's printf writes them. */

import { floatToBits } from '../lang/index.ts';

/** `toExponential` rounds a tie up, and C rounds it to even. */
function toExponentialEven(value: number, digits: number): string {
  const [mantissa, power] = value.toExponential(100).split('e');
  const evenTie = /^[02468]50*$/.test(mantissa.slice(digits));
  return evenTie ? `${mantissa.slice(0, digits + 1)}e${power}` : value.toExponential(digits - 1);
}

/** As `%.{digits}g`, for two digits or more. */
export function printFloat(value: number, digits: number = 9): string {
  if (Number.isNaN(value)) return 'nan';
  if (value < 0 || Object.is(value, -0)) return `-${printFloat(-value, digits)}`;
  if (!Number.isFinite(value)) return 'inf';
  const [mantissa, power] = toExponentialEven(value, digits).split('e');
  if (Number(power) >= -4 && Number(power) < digits) return String(Number(`${mantissa}e${power}`));
  return `${Number(mantissa)}e${power[0]}${power.slice(1).padStart(2, '0')}`;
}

export function printHex(word: number): string {
  return `0x${word.toString(16).padStart(8, '0')}`;
}

/** Decimal or hex. A negative number is a word that went through `%d`. */
export function readWord(text: string): number | undefined {
  if (!/^(-?\d+|0x[\da-f]+)$/i.test(text)) return undefined;
  const value = Number(text);
  return value >= -(2 ** 31) && value < 2 ** 32 ? value >>> 0 : undefined;
}

export const DECIMAL: RegExp = /^[+-]?(?=\.?\d)(\d*)(?:\.(\d*))?(e[+-]?\d+)?$/i;

/** Decimal, a hex float (`%a`), the eight hex digits of an f32's bits, or an infinity or NaN. */
export function readFloat(text: string): number | undefined {
  if (DECIMAL.test(text)) return Number(text);
  if (/^0x[\da-f]{8}$/i.test(text)) return new Float32Array(Uint32Array.of(Number(text)).buffer)[0];
  if (/^[+-]?nan(\(\w*\))?$/i.test(text)) return Number.NaN;
  const sign = text.startsWith('-') ? -1 : 1;
  if (/^[+-]?inf(inity)?$/i.test(text)) return sign * Number.POSITIVE_INFINITY;
  const [, whole, fraction = '', power] = /^[+-]?0x([\da-f]+)(?:\.([\da-f]*))?p([+-]?\d+)$/i.exec(text) ?? [];
  if (whole === undefined) return undefined;
  return sign * Number.parseInt(whole + fraction, 16) * 2 ** (Number(power) - 4 * fraction.length);
}

/** How many steps from one f32 to the next lead from `a` to `b`. Any NaN equals any NaN, and 0 equals -0. */
export function ulpsBetween(a: number, b: number): number {
  if (Number.isNaN(a) || Number.isNaN(b)) return Object.is(a, b) ? 0 : Number.POSITIVE_INFINITY;
  const place = (value: number): number => Math.sign(value) * floatToBits(Math.abs(value));
  return Math.abs(place(a) - place(b));
}
