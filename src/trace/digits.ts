/** How finely a log gives its floats. `%g` drops trailing zeros, so one number alone may not tell. */

import { DECIMAL, printFloat } from './numerals.ts';

/** A count of decimal places, as `%f` gives, or of significant digits, as `%g` and `%e` do. */
export interface Precision {
  readonly unit: 'decimal places' | 'significant digits';
  readonly count: number;
}

interface Numeral {
  readonly digits: number;
  readonly places: number;
  /** It ends in a zero that `%g` would have dropped. */
  readonly padded: boolean;
  /** `%.9g` would print an f32 like this too, as it does 0.5 and 278, so its shortness means nothing. */
  readonly exact: boolean;
}

const F32_DIGITS: number = 9;

function numeralsIn(texts: readonly string[]): Numeral[] {
  return texts.flatMap((text) => {
    const [, whole, fraction = '', exponent] = DECIMAL.exec(text) ?? [];
    if (whole === undefined) return [];
    const digits = (whole + fraction).replace(/^0+/, '').length;
    const exact = Number(printFloat(Math.fround(Number(text)))) === Number(text);
    return { digits, places: exponent ? 0 : fraction.length, padded: /.0$/.test(fraction), exact };
  });
}

function precisionOfAll(numerals: readonly Numeral[]): Precision | undefined {
  if (numerals.every(({ exact, padded }) => exact && !padded)) return undefined;
  const [{ places }] = numerals;
  const count = numerals.reduce((most, { digits }) => Math.max(most, digits), 0);
  const fixed = places > 0 && numerals.every((numeral) => numeral.places === places);
  const full = fixed ? numerals.every(({ digits }) => digits >= F32_DIGITS) : count >= F32_DIGITS;
  if (full) return undefined;
  return fixed ? { unit: 'decimal places', count: places } : { unit: 'significant digits', count };
}

/** For each field, nothing if its floats are given in full. One whose numbers are all short follows the whole log. */
export function precisionsOf(texts: ReadonlyMap<string, readonly string[]>): Map<string, Precision | undefined> {
  const ofLog = precisionOfAll(numeralsIn([...texts.values()].flat()));
  const ofField = (numerals: readonly Numeral[]): Precision | undefined => {
    if (numerals.length === 0) return undefined;
    const telling = numerals.some(({ digits, padded, exact }) => padded || (digits >= 3 && !exact));
    return telling ? precisionOfAll(numerals) : ofLog;
  };
  return new Map([...texts].map(([name, own]) => [name, ofField(numeralsIn(own))]));
}

/** The most that printing can have moved a value. */
export function printingError(value: number, precision: Precision | undefined): number {
  if (precision === undefined || !Number.isFinite(value)) return 0;
  if (precision.unit === 'decimal places') return 0.5 * 10 ** -precision.count;
  return 0.5 * 10 ** (Math.floor(Math.log10(Math.abs(value))) + 1 - precision.count);
}
