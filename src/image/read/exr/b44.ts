/** B44 and B44A: each 4x4 square of a half channel takes 14 bytes, or 3 if it is flat. Other channels are stored. */

import { HALF_VALUES, toHalf } from '../half.ts';
import { Cursor, damaged } from './cursor.ts';
import type { Channel, Size } from './header.ts';
import { bitsAt } from './huffman.ts';
import { type Block, type Plane, planeOfWords } from './planes.ts';

/** A shift of this or more marks a flat square. */
const FLAT = 13;

export function decompressB44(data: Uint8Array, block: Block): Plane[] {
  const input = new Cursor(data);
  const planes = block.channels.map((channel): Plane => {
    const { type, size } = channel;
    if (type === 'half') return readHalves(input, data, block, channel);
    return { bytes: input.take(size * block.width * block.height), pitch: size * block.width, type };
  });
  if (input.left !== 0) throw damaged();
  return planes;
}

function readHalves(input: Cursor, data: Uint8Array, size: Size, { perceptuallyLinear }: Channel): Plane {
  const { width, height } = size;
  const across = Math.ceil(width / 4);
  const squares = across * Math.ceil(height / 4);
  if (3 * squares > input.left) throw damaged();
  const [halves, shifts, square] = [new Uint16Array(width * height), new Uint8Array(squares), new Uint16Array(16)];
  for (let i = 0; i < squares; i++) {
    const isFlat = data[input.at + 2] >> 2 >= FLAT;
    shifts[i] = unpackSquare(input.take(isFlat ? 3 : 14), square);
    const [left, top] = [4 * (i % across), 4 * Math.floor(i / across)];
    for (let y = top; y < Math.min(top + 4, height); y++) {
      for (let x = left; x < Math.min(left + 4, width); x++) {
        // Halves are stored so that their order as integers is their order as numbers.
        const ordered = square[4 * (y & 3) + (x & 3)];
        const half = ordered & 0x8000 ? ordered & 0x7fff : ordered ^ 0xffff;
        halves[y * width + x] = perceptuallyLinear ? logarithm(half) : half;
      }
    }
  }
  return {
    ...planeOfWords(halves, size, 'half'),
    error: (halfStep, _, x, y) =>
      (perceptuallyLinear ? halfStep + 1 / 256 : halfStep) * (2 << shifts[(y >> 2) * across + (x >> 2)]),
  };
}

/** The first value, a shift, and 6-bit differences: down the first column, then from each column to the next. */
function unpackSquare(packed: Uint8Array, square: Uint16Array): number {
  square.fill(bitsAt(packed, 0, 16));
  const shift = packed[2] >> 2;
  if (shift >= FLAT) return 0;
  for (let k = 1; k < 16; k++) {
    const at = 4 * (k & 3) + (k >> 2);
    square[at] = square[at - (k < 4 ? 4 : 1)] + ((bitsAt(packed, 16 + 6 * k, 6) - 32) << shift);
  }
  return shift;
}

/** A perceptually linear channel is stored as exp(x / 8). */
function logarithm(half: number): number {
  const value = HALF_VALUES[half];
  return value >= 0 && value < Infinity ? toHalf(8 * Math.log(value)) : 0;
}
