/** Judges two renderers by the means of blocks of pixels, with standard errors from independent seeds. */

import type { Image } from '../../src/image/image.ts';
import { type Estimate, estimate } from '../render/statistics.ts';

/** Two estimates agree within this many standard errors of their difference, plus the relative tolerance. */
const STANDARD_ERRORS: number = 5;
const RELATIVE_TOLERANCE: number = 0.001;

interface Region {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

function regionsOf({ width, height }: Image, block: number): Region[] {
  const columns = width / block;
  const blocks = Array.from({ length: (columns * height) / block }, (_, index) => ({
    x: (index % columns) * block,
    y: Math.floor(index / columns) * block,
    width: block,
    height: block,
  }));
  return [{ x: 0, y: 0, width, height }, ...blocks];
}

function meanOf(image: Image, { x, y, width, height }: Region, channel: number): number {
  let sum = 0;
  for (let row = y; row < y + height; row++) {
    for (let column = x; column < x + width; column++) sum += image.pixels[3 * (row * image.width + column) + channel];
  }
  return sum / (width * height);
}

/** Each list holds renders that differ only in their seed. `block` divides their width and height. */
export function disagreements(found: readonly Image[], expected: readonly Image[], block: number): string[] {
  return regionsOf(found[0], block).flatMap((region) =>
    [0, 1, 2].flatMap((channel) => {
      const over = (images: readonly Image[]): Estimate =>
        estimate(images.map((each) => meanOf(each, region, channel)));
      const [a, b] = [over(found), over(expected)];
      const allowed = STANDARD_ERRORS * Math.hypot(a.error, b.error) + RELATIVE_TOLERANCE * b.mean;
      if (Math.abs(a.mean - b.mean) <= allowed) return [];
      return [`${'RGB'[channel]} of ${JSON.stringify(region)} is ${a.mean}, not ${b.mean} ± ${allowed}`];
    }),
  );
}

export function brightened(images: readonly Image[], gain: number): Image[] {
  return images.map((image) => ({ ...image, pixels: image.pixels.map((value) => gain * value) }));
}
