/** Reads NumPy's `.npy` arrays. */

import { InputError } from '../../io/input-error.ts';
import type { Picture } from '../picture.ts';
import { pictureOfGrid, rgbOffsets } from './grid.ts';
import type { ReadOptions } from './options.ts';
import { bytesPerSample, type SampleType, samplesIn } from './samples.ts';
import { checkSize, cutOff, pixelBytes } from './size.ts';

const TYPES: Readonly<Record<string, SampleType>> = { f2: 'f16', f4: 'f32', f8: 'f64', u1: 'u8', u2: 'u16' };
const HEADER = { byte: 10 };

interface Axis {
  readonly length: number;
  readonly stride: number;
}

export function decodeNpy(bytes: Uint8Array, { linear }: ReadOptions): Picture {
  const { header, end } = readHeader(bytes);
  const [, order, dtype] = /'descr':\s*'([<>|=])(\w\d*)'/.exec(header) ?? [];
  const type = TYPES[dtype];
  if (type === undefined) {
    const found = dtype ?? 'another type';
    throw new InputError(`expected float16, float32, float64, uint8 or uint16, found ${found}`, HEADER);
  }
  const shape = (/'shape':\s*\(([^)]*)\)/.exec(header)?.[1].match(/\d+/g) ?? []).map(Number);
  const [y, x, channel] = imageAxes(shape, /'fortran_order':\s*True/.test(header));
  checkSize(x.length, y.length, HEADER);
  const samples = samplesIn(pixelBytes(bytes, end, product(shape) * bytesPerSample(type)), type, order === '>');
  const rgb = rgbOffsets(channel.length, channel.stride);
  const grid = { width: x.length, height: y.length, samples, type, rgb, xStride: x.stride, yStride: y.stride };
  return pictureOfGrid(grid, linear);
}

function readHeader(bytes: Uint8Array): { header: string; end: number } {
  const start = bytes[6] === 1 ? 10 : 12;
  const end = start + bytes.subarray(8, start).reduceRight((length, byte) => 256 * length + byte, 0);
  if (end > bytes.length) throw cutOff(bytes, 'the rest of the header');
  return { header: new TextDecoder().decode(bytes.subarray(start, Math.min(end, 0x10000))), end };
}

/** The rows, the columns and the channels. Channels are last wherever the last axis could hold them. */
function imageAxes(shape: readonly number[], fortranOrder: boolean): Axis[] {
  const axes = shape.slice(0, 5).map((length, i) => ({
    length,
    stride: product(fortranOrder ? shape.slice(0, i) : shape.slice(i + 1)),
  }));
  if (axes.length === 4 && axes[0].length === 1) axes.shift();
  if (axes.length === 2) return [...axes, { length: 1, stride: 0 }];
  const holdsChannels = ({ length }: Axis): boolean => [1, 3, 4].includes(length);
  if (axes.length === 3 && holdsChannels(axes[2])) return axes;
  if (axes.length === 3 && holdsChannels(axes[0])) return [axes[1], axes[2], axes[0]];
  throw new InputError(
    `expected the shape (H, W), (H, W, C) or (C, H, W) with C = 1, 3 or 4, found (${shape.join(', ')})`,
    HEADER,
  );
}

function product(lengths: readonly number[]): number {
  return lengths.reduce((all, length) => all * length, 1);
}
