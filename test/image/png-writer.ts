/** Writes PNG files of every kind, from the specification. */

import { crc32, deflateSync } from 'node:zlib';

export interface PngRecipe {
  width: number;
  height: number;
  colourType: number;
  depth: number;
  interlaced?: boolean;
  /** The samples of a pixel. */
  at(x: number, y: number): number[];
  chunks?: Record<string, number[]>;
}

/** The first column and row of each pass, and its steps. */
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

const word = (value: number) => [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);

export function chunk(name: string, data: ArrayLike<number>) {
  const body = Buffer.concat([Buffer.from(name), Uint8Array.from(data)]);
  return [...word(data.length), ...body, ...word(crc32(body))];
}

function scanLines({ width, height, depth, interlaced, at }: PngRecipe) {
  const bytes: number[] = [];
  for (const [left, top, dx, dy] of interlaced ? ADAM7 : [[0, 0, 1, 1]]) {
    for (let y = top; y < height && left < width; y += dy) {
      let bits = '';
      for (let x = left; x < width; x += dx)
        for (const sample of at(x, y)) bits += sample.toString(2).padStart(depth, '0');
      bytes.push(0, ...(bits.match(/.{1,8}/g) ?? []).map((byte) => Number.parseInt(byte.padEnd(8, '0'), 2)));
    }
  }
  return Uint8Array.from(bytes);
}

export function writePng(recipe: PngRecipe, lines: Uint8Array = scanLines(recipe)) {
  const { width, height, depth, colourType, interlaced = false, chunks = {} } = recipe;
  return Uint8Array.from([
    ...[0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10],
    ...chunk('IHDR', [...word(width), ...word(height), depth, colourType, 0, 0, Number(interlaced)]),
    ...Object.entries(chunks).flatMap(([name, data]) => chunk(name, data)),
    ...chunk('IDAT', deflateSync(lines)),
    ...chunk('IEND', []),
  ]);
}
