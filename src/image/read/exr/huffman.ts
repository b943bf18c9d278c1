/** The canonical Huffman code over 16-bit words that PIZ and DWA share. Its last symbol starts a run. */

import { Cursor, damaged } from './cursor.ts';

const LONGEST_CODE = 58;
/** In the table of lengths, the values past `LONGEST_CODE` stand for runs of unused symbols. */
const LONG_GAP = 63;
const LOOKUP_BITS = 14;
/** A run of 255 words takes at least 9 bits. */
const MOST_WORDS_PER_BYTE = 227;

interface Code {
  /** By the next `LOOKUP_BITS` bits: 64 * symbol + length, or 0 for a longer code. */
  readonly lookup: Int32Array;
  /** By length: the least code, and the symbols of that code and those after it. */
  readonly first: readonly number[];
  readonly symbols: readonly (readonly number[])[];
}

export function decodeHuffman(data: Uint8Array, count: number): Uint16Array {
  const header = new Cursor(data);
  const [least, runSymbol, , bitCount] = Array.from({ length: 5 }, () => header.unsigned(4));
  if (runSymbol > 0x10000 || count > MOST_WORDS_PER_BYTE * data.length) throw damaged();
  const { symbols, end } = readLengths(data, 8 * header.at, least, runSymbol);
  header.take(Math.ceil(end / 8) - header.at);
  return readWords(header.take(Math.ceil(bitCount / 8)), bitCount, assignCodes(symbols), runSymbol, count);
}

/** Up to 17 bits from the bit `at`, highest first. Those past the end are zero. */
export function bitsAt(data: Uint8Array, at: number, count: number): number {
  const i = at >>> 3;
  return (((data[i] << 24) | (data[i + 1] << 16) | (data[i + 2] << 8)) << (at & 7)) >>> (32 - count);
}

function readLengths(
  data: Uint8Array,
  start: number,
  least: number,
  most: number,
): { symbols: number[][]; end: number } {
  const symbols = Array.from({ length: LONGEST_CODE + 1 }, (): number[] => []);
  let at = start;
  for (let symbol = least; symbol <= most; ) {
    const length = bitsAt(data, at, 6);
    at += 6;
    if (length === LONG_GAP) {
      symbol += bitsAt(data, at, 8) + 6;
      at += 8;
    } else if (length > LONGEST_CODE) symbol += length - LONGEST_CODE + 1;
    else symbols[length].push(symbol++);
  }
  return { symbols, end: at };
}

/** The longest codes take the least values. */
function assignCodes(symbols: readonly (readonly number[])[]): Code {
  const lookup = new Int32Array(1 << LOOKUP_BITS);
  const first = symbols.map(() => 0);
  for (let length = LONGEST_CODE; length > 1; length--)
    first[length - 1] = (first[length] + symbols[length].length) >> 1;
  for (let length = 1; length <= LOOKUP_BITS; length++) {
    const spare = LOOKUP_BITS - length;
    for (const [i, symbol] of symbols[length].entries()) {
      lookup.fill(64 * symbol + length, (first[length] + i) << spare, (first[length] + i + 1) << spare);
    }
  }
  return { lookup, first, symbols };
}

function readWords(data: Uint8Array, bitCount: number, code: Code, runSymbol: number, count: number): Uint16Array {
  const { lookup, first, symbols } = code;
  const words = new Uint16Array(count);
  let [at, to] = [0, 0];
  while (to < count && at < bitCount) {
    let bits = bitsAt(data, at, LOOKUP_BITS);
    let symbol = lookup[bits] >> 6;
    let length = lookup[bits] & 63;
    if (length === 0) {
      length = LOOKUP_BITS;
      do bits = 2 * bits + bitsAt(data, at + length++, 1);
      while (length < LONGEST_CODE && bits < first[length]);
      if (bits - first[length] >= symbols[length].length) throw damaged();
      symbol = symbols[length][bits - first[length]];
    }
    at += length;
    if (symbol !== runSymbol) words[to++] = symbol;
    else {
      const end = to + bitsAt(data, at, 8);
      for (at += 8; to < end; to++) words[to] = words[to - 1];
    }
  }
  if (to !== count || at !== bitCount) throw damaged();
  return words;
}
