/** Whole-picture operations, which keep track of what a picture's format lost. */

import type { Image } from '../image/image.ts';
import type { Picture } from '../image/picture.ts';

function average(arrays: readonly (Float32Array | undefined)[], length: number): Float32Array {
  const mean = new Float32Array(length);
  for (const values of arrays) if (values) for (let at = 0; at < length; at++) mean[at] += values[at] / arrays.length;
  return mean;
}

/** A value that was clipped in any of the pictures counts as clipped. */
export function meanOf(pictures: readonly Picture[]): Picture {
  const [first] = pictures;
  if (pictures.length === 1) return first;
  const { length } = first.pixels;
  const pixels = average(
    pictures.map((picture) => picture.pixels),
    length,
  );
  const stepped = pictures.some(({ halfStep }) => halfStep);
  const halfStep = stepped
    ? average(
        pictures.map((picture) => picture.halfStep),
        length,
      )
    : undefined;
  const clipping = pictures.filter(({ ceiling }) => ceiling !== undefined);
  if (clipping.length === 0) return { ...first, pixels, halfStep };
  const clipped = new Uint8Array(length);
  for (const { pixels: values, ceiling = 0 } of clipping)
    for (let at = 0; at < length; at++) clipped[at] |= Number(values[at] >= ceiling);
  return { ...first, pixels, halfStep, ceiling: clipping[0].ceiling, clipped };
}

/** Passes every value through a rising curve. */
export function mapValues(picture: Picture, curve: (value: number) => number): Picture {
  const { pixels, halfStep, ceiling } = picture;
  return {
    ...picture,
    pixels: pixels.map(curve),
    halfStep: halfStep?.map((step, at) => curve(pixels[at] + step) - curve(pixels[at])),
    ceiling: ceiling === undefined ? undefined : Math.fround(curve(ceiling)),
  };
}

/** Each float of the result comes from the float that `source` names. */
export function rearrange(picture: Picture, source: (x: number, y: number, channel: number) => number): Picture {
  const { width, height } = picture;
  const move = <Values extends Float32Array | Uint8Array>(values: Values): Values => {
    const moved = values.slice() as Values;
    for (let y = 0, at = 0; y < height; y++) {
      for (let x = 0; x < width; x++)
        for (let channel = 0; channel < 3; channel++) moved[at++] = values[source(x, y, channel)];
    }
    return moved;
  };
  return {
    ...picture,
    pixels: move(picture.pixels),
    halfStep: picture.halfStep && move(picture.halfStep),
    clipped: picture.clipped && move(picture.clipped),
  };
}

export function meanValue({ pixels }: Image): number {
  let sum = 0;
  for (let at = 0; at < pixels.length; at++) sum += Math.abs(pixels[at]);
  return sum / pixels.length;
}

/** About `count` pixels, spread evenly over an image and falling in no pattern of rows or columns. */
export function scatteredPixels({ width, height }: Image, count: number): number[] {
  const all = width * height;
  if (all <= count) return Array.from({ length: all }, (_, pixel) => pixel);
  return Array.from({ length: count }, (_, i) => Math.floor(((i + ((i * 0.618033988749895) % 1)) * all) / count));
}

export interface NonFinite {
  readonly pixels: number;
  readonly x: number;
  readonly y: number;
  readonly value: number;
}

/** How many pixels hold a NaN or an infinity, and the first. */
export function findNonFinite({ width, pixels }: Image): NonFinite | undefined {
  let [count, first] = [0, 0];
  for (let at = pixels.length - 3; at >= 0; at -= 3) {
    if (Number.isFinite(pixels[at] + pixels[at + 1] + pixels[at + 2])) continue;
    count++;
    first = at;
  }
  const value = pixels.subarray(first, first + 3).find((each) => !Number.isFinite(each)) ?? 0;
  return count > 0 ? { pixels: count, x: (first / 3) % width, y: Math.floor(first / 3 / width), value } : undefined;
}
