/** DWA's lossy channels: 8x8 cosine transforms of Y'CbCr or of one channel, as in JPEG, with half coefficients. */

import { HALF_VALUES, toHalf } from '../half.ts';
import { damaged } from './cursor.ts';
import type { Size } from './header.ts';

/** The coefficients of a chunk, which its channels consume in turn. */
export interface Coefficients {
  ac: Uint16Array;
  dc: Uint16Array;
}

/** An AC word above this skips as many zeros as its low byte says. This one skips the rest of the square. */
const END_OF_SQUARE = 0xff00;

/** Where each coefficient lies in the square, in the order that they are stored. */
const ZIGZAG = Uint8Array.from({ length: 64 }, (_, i) => i).sort((a, b) => zigzagRank(a) - zigzagRank(b));

/** `BASIS[8 * frequency + position]`, with pi as OpenEXR rounds it. */
// biome-ignore lint/suspicious/noApproximativeNumericConstant: the encoder's constant is part of the format
const ROUGH_PI = 3.14159;
const COSINES = Array.from({ length: 9 }, (_, k) => Math.fround(Math.cos((k * ROUGH_PI) / 16) / 2));
const BASIS = Float64Array.from({ length: 64 }, (_, i) => cosine(i < 8 ? 4 : (i >> 3) * (2 * (i & 7) + 1)));

function cosine(sixteenths: number): number {
  const angle = Math.min(sixteenths % 32, 32 - (sixteenths % 32));
  return angle > 8 ? -COSINES[16 - angle] : COSINES[angle];
}

function zigzagRank(at: number): number {
  const [x, y] = [at & 7, at >> 3];
  return 8 * (x + y) + ((x + y) % 2 === 0 ? x : y);
}

/** The halves of one channel, or of red, green and blue, still on DWA's perceptual scale. */
export function decodeSquares(source: Coefficients, { width, height }: Size, components: number): Uint16Array[] {
  const across = Math.ceil(width / 8);
  const count = across * Math.ceil(height / 8);
  if (source.dc.length < components * count) throw damaged();
  const planes = Array.from({ length: components }, () => new Uint16Array(width * height));
  const squares = planes.map(() => new Float32Array(64));
  let at = 0;
  for (let i = 0; i < count; i++) {
    for (let c = 0; c < components; c++) at = readSquare(source.dc[c * count + i], source.ac, at, squares[c]);
    if (components === 3) toRgb(squares);
    const [left, top] = [8 * (i % across), 8 * Math.floor(i / across)];
    for (let c = 0; c < components; c++) {
      const [plane, square] = [planes[c], squares[c]];
      for (let y = top; y < Math.min(top + 8, height); y++) {
        for (let x = left; x < Math.min(left + 8, width); x++)
          plane[y * width + x] = toHalf(square[8 * (y & 7) + (x & 7)]);
      }
    }
  }
  source.ac = source.ac.subarray(at);
  source.dc = source.dc.subarray(components * count);
  return planes;
}

const rows = new Float32Array(64);

/** Fills `square` with values, and returns where the next square's AC words start. */
function readSquare(dc: number, ac: Uint16Array, start: number, square: Float32Array): number {
  rows.fill(0).fill(HALF_VALUES[dc] * BASIS[0], 0, 8);
  let [at, lastRow] = [start, 0];
  for (let k = 1; k < 64; ) {
    if (at >= ac.length) throw damaged();
    const word = ac[at++];
    if (word >= END_OF_SQUARE) {
      k += word - END_OF_SQUARE || 64;
      continue;
    }
    const place = ZIGZAG[k++];
    const row = place & 56;
    for (let x = 0; x < 8; x++) rows[row + x] += HALF_VALUES[word] * BASIS[8 * (place & 7) + x];
    lastRow = Math.max(lastRow, row);
  }
  for (let i = 0; i < 64; i++) {
    let sum = 0;
    for (let row = 0; row <= lastRow; row += 8) sum += rows[row + (i & 7)] * BASIS[row + (i >> 3)];
    square[i] = sum;
  }
  return at;
}

/** From Y'CbCr with the weights of Rec. 709. */
function toRgb([first, second, third]: readonly Float32Array[]): void {
  for (let i = 0; i < 64; i++) {
    const y = first[i];
    const cb = second[i];
    const cr = third[i];
    first[i] = y + 1.5747 * cr;
    second[i] = y - 0.1873 * cb - 0.4682 * cr;
    third[i] = y + 1.8556 * cb;
  }
}
