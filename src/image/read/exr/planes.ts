/** What a decompressor is given, and what it returns. */

import { damaged } from './cursor.ts';
import type { Channel, PixelType, Size } from './header.ts';

/** A tile, or a band of scan lines. */
export interface Block extends Size {
  readonly channels: readonly Channel[];
  readonly dwaLevel: number;
}

/** One channel of a block. */
export interface Plane {
  readonly bytes: Uint8Array;
  /** Bytes from one row to the next. */
  readonly pitch: number;
  readonly type: PixelType;
  /** After lossy compression, how far a value may be off, given half the step of its type. */
  readonly error?: (halfStep: number, value: number, x: number, y: number) => number;
}

/** Returns a plane for each channel. */
export type Decompressor = (data: Uint8Array, block: Block) => Plane[];

export function blockBytes({ width, height, channels }: Block): number {
  return width * height * channels.reduce((sum, { size }) => sum + size, 0);
}

/** Uncompressed pixels: each scan line holds each channel in turn. */
export function planesOfLines(bytes: Uint8Array, block: Block): Plane[] {
  if (bytes.length !== blockBytes(block)) throw damaged();
  let end = 0;
  return block.channels.map(({ type, size }) => {
    const start = end;
    end += size * block.width;
    return { bytes: bytes.subarray(start), pitch: bytes.length / block.height, type };
  });
}

export function planeOfWords(words: Uint16Array, { height }: Size, type: PixelType): Plane {
  const bytes = new Uint8Array(words.buffer, words.byteOffset, words.byteLength);
  return { bytes, pitch: bytes.length / height, type };
}
