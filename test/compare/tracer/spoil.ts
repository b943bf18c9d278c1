/** The faults that act on a finished image. */

import type { Image } from '../../../src/image/image.ts';
import type { FaultName } from './faults.ts';

/** Gives one channel of one pixel of the faulty image. `read` gives the right image, in that channel by default. */
type Spoiler = (read: (x: number, y: number, channel?: number) => number, at: Position, image: Image) => number;

interface Position {
  readonly x: number;
  readonly y: number;
  readonly channel: number;
}

const eachValue =
  (change: (value: number) => number): Spoiler =>
  (read, { x, y }) =>
    change(read(x, y));

const inLastGroup = (index: number, count: number, group: number): boolean =>
  Math.floor(index / group) === Math.floor((count - 1) / group);

const SPOILERS: Partial<Record<FaultName, Spoiler>> = {
  'lost-tail': (read, { x, y }, { width, height }) =>
    inLastGroup(y * width + x, width * height, 256) ? 0 : read(x, y),
  'lost-edges': (read, { x, y }, { width, height }) =>
    inLastGroup(x, width, 8) || inLastGroup(y, height, 8) ? 0 : read(x, y),
  'flip-y': (read, { x, y }, { height }) => read(x, height - 1 - y),
  'flip-x': (read, { x, y }, { width }) => read(width - 1 - x, y),
  srgb: eachValue((value) => (value <= 0.0031308 ? 12.92 * value : 1.055 * value ** (1 / 2.4) - 0.055)),
  'gamma-2': eachValue(Math.sqrt),
  'times-pi': eachValue((value) => value * Math.PI),
  'over-pi': eachValue((value) => value / Math.PI),
  clamp: eachValue((value) => Math.min(1, value)),
  bgr: (read, { x, y, channel }) => read(x, y, 2 - channel),
  nan: (read, { x, y }, { width }) => ((y * width + x) % 997 === 500 ? Number.NaN : read(x, y)),
  'row-pitch': (read, { x, y }, { width }) => {
    const pitch = width + 4;
    const index = y * width + x;
    return index % pitch < width ? read(index % pitch, Math.floor(index / pitch)) : 0;
  },
};

export function spoil(image: Image, fault: FaultName | undefined): Image {
  const spoiler = fault && SPOILERS[fault];
  if (!spoiler) return image;
  const { width, pixels } = image;
  const spoilt = pixels.map((_, at) => {
    const position = { x: Math.floor(at / 3) % width, y: Math.floor(at / 3 / width), channel: at % 3 };
    return spoiler((x, y, channel = position.channel) => pixels[3 * (y * width + x) + channel], position, image);
  });
  return { ...image, pixels: spoilt };
}
