/** PIZ: the 16-bit words in use are numbered, put through a Haar wavelet, and Huffman coded. */

import { Cursor } from './cursor.ts';
import type { Size } from './header.ts';
import { decodeHuffman } from './huffman.ts';
import { type Block, blockBytes, type Plane, planeOfWords } from './planes.ts';

/** Turns the average at `a` and the difference at `b` back into two values. */
type Unmix = (words: Uint16Array, a: number, b: number) => void;

export function decompressPiz(data: Uint8Array, block: Block): Plane[] {
  const input = new Cursor(data);
  const used = readUsedWords(input);
  const words = decodeHuffman(input.take(input.int32()), blockBytes(block) / 2);
  const unmix = used.length <= 1 << 14 ? unmixSigned : unmixModular;
  let end = 0;
  return block.channels.map(({ type, size }) => {
    const start = end;
    end += (block.width * block.height * size) / 2;
    const plane = words.subarray(start, end);
    for (let word = 0; word < size / 2; word++) invertWavelet(plane.subarray(word), block, size / 2, unmix);
    for (let i = 0; i < plane.length; i++) plane[i] = used[plane[i]];
    return planeOfWords(plane, block, type);
  });
}

/** From part of a bitmap. Zero always counts as used. */
function readUsedWords(input: Cursor): Uint16Array {
  const [first, last] = [input.unsigned(2), input.unsigned(2)];
  const bitmap = input.take(Math.max(last - first + 1, 0));
  const used = new Uint16Array(0x10000);
  let count = 1;
  for (let word = Math.max(8 * first, 1); word < 8 * (last + 1); word++) {
    if ((bitmap[(word >> 3) - first] >> (word & 7)) & 1) used[count++] = word;
  }
  return used.subarray(0, count);
}

function invertWavelet(words: Uint16Array, { width, height }: Size, stride: number, unmix: Unmix): void {
  const row = width * stride;
  for (let step = (1 << (31 - Math.clz32(Math.min(width, height)))) >> 1; step >= 1; step >>= 1) {
    const [right, down] = [step * stride, step * row];
    for (let y = 0; y + step <= height; y += 2 * step) {
      const hasBelow = y + 2 * step <= height;
      for (let x = 0, at = y * row; x + step <= width; x += 2 * step, at += 2 * right) {
        const hasRight = x + 2 * step <= width;
        if (hasBelow) unmix(words, at, at + down);
        if (hasBelow && hasRight) {
          unmix(words, at + right, at + right + down);
          unmix(words, at + down, at + down + right);
        }
        if (hasRight) unmix(words, at, at + right);
      }
    }
  }
}

function unmixSigned(words: Uint16Array, a: number, b: number): void {
  const difference = (words[b] << 16) >> 16;
  const value = words[a] + ((difference + 1) >> 1);
  words[a] = value;
  words[b] = value - difference;
}

function unmixModular(words: Uint16Array, a: number, b: number): void {
  const difference = words[b];
  const value = words[a] - (difference >> 1);
  words[a] = value + difference - 0x8000;
  words[b] = value;
}
