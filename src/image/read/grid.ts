/** Turns numbers that lie at regular strides into a picture. */

import type { Picture } from '../picture.ts';
import { srgbToLinear } from '../srgb.ts';
import { HALF_VALUES, halfStepOfHalf } from './half.ts';
import type { Samples, SampleType } from './samples.ts';

/** Strides and offsets count samples. */
export interface Grid {
  readonly width: number;
  readonly height: number;
  readonly samples: Samples;
  readonly type: SampleType;
  /** Where red, green and blue of the top left pixel lie. */
  readonly rgb: readonly number[];
  readonly xStride: number;
  /** By default, rows follow each other with no gap. */
  readonly yStride?: number;
  /** The whole number that stands for 1. By default, the largest of its type. */
  readonly white?: number;
}

/** `rgb` for a pixel whose channels lie `stride` apart. Fewer than three are grey, and alpha is left out. */
export function rgbOffsets(channels: number, stride: number = 1): number[] {
  return channels < 3 ? [0, 0, 0] : [0, stride, 2 * stride];
}

export function pictureOfGrid(grid: Grid, linear: boolean = false): Picture {
  const { width, height, type, white = type === 'u8' ? 0xff : 0xffff } = grid;
  const pixels = gather(grid);
  if (type === 'f32' || type === 'f64') return { width, height, pixels };
  if (type === 'f16') {
    const steps = HALF_VALUES.map((_, bits) => halfStepOfHalf(bits));
    return { width, height, pixels, halfStep: decodeInPlace(pixels, HALF_VALUES, steps) };
  }
  const decode = (code: number): number => (linear ? code / white : srgbToLinear(code / white));
  const values = Float32Array.from({ length: white + 1 }, (_, code) => decode(code));
  const steps = values.map((_, code) => (decode(code + 0.5) - decode(code - 0.5)) / 2);
  return { width, height, pixels, halfStep: decodeInPlace(pixels, values, steps), ceiling: 1, fromSrgb: !linear };
}

function gather({ width, height, samples, rgb: [r, g, b], xStride, yStride = width * xStride }: Grid): Float32Array {
  const pixels = new Float32Array(3 * width * height);
  const packed = xStride === 3 && g === r + 1 && b === r + 2;
  for (let y = 0; y < height; y++) {
    let from = y * yStride;
    if (packed) {
      pixels.set(samples.subarray(from + r, from + r + 3 * width), 3 * width * y);
      continue;
    }
    for (let to = 3 * width * y, end = to + 3 * width; to < end; to += 3, from += xStride) {
      pixels[to] = samples[from + r];
      pixels[to + 1] = samples[from + g];
      pixels[to + 2] = samples[from + b];
    }
  }
  return pixels;
}

/** Replaces each code with its value, and returns the half steps. */
function decodeInPlace(codes: Float32Array, values: Float32Array, steps: Float32Array): Float32Array {
  const halfStep = new Float32Array(codes.length);
  for (let i = 0; i < codes.length; i++) {
    const code = codes[i] | 0;
    codes[i] = values[code];
    halfStep[i] = steps[code];
  }
  return halfStep;
}
