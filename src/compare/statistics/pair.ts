/** Two pictures, made ready to be subtracted. Arrays have one entry for each float of the pictures. */

import type { Picture } from '../../image/picture.ts';

export interface Pair {
  readonly reference: Picture;
  readonly candidate: Picture;
  /** One for each pixel: 1 leaves it out. */
  readonly ignored?: Uint8Array;
  /** How many pixels share their random numbers, where that is known. */
  readonly sharing?: number;
  /** Whether the reference's pixels are known to have independent noise, so that a pattern in it is real. */
  readonly sharpReference?: boolean;
}

export function brightness(pixels: Float32Array, pixel: number): number {
  return pixels[3 * pixel] + pixels[3 * pixel + 1] + pixels[3 * pixel + 2];
}

/** What the formats have lost. */
export interface Losses {
  /** 1 where the pictures cannot be compared. */
  readonly skipped?: Uint8Array;
  /** How much of a deficit, and of an excess, in the candidate the formats could account for. */
  readonly deficit?: Float32Array;
  readonly excess?: Float32Array;
  /** The largest clipped firefly that the candidate, and the reference, is taken to have had. */
  readonly fireflies: readonly [number, number];
}

/** A clipped pixel among dark ones is taken to have been at most this many times the ceiling. */
const HIDDEN_FIREFLY: number = 16;

function neighbours({ width, height, pixels }: Picture, at: number): number[] {
  const pixel = Math.floor(at / 3);
  const [x, y] = [pixel % width, Math.floor(pixel / width)];
  const values: number[] = [];
  for (let dy = y > 0 ? -1 : 0; dy <= (y < height - 1 ? 1 : 0); dy++) {
    for (let dx = x > 0 ? -1 : 0; dx <= (x < width - 1 ? 1 : 0); dx++) values.push(pixels[at + 3 * (dy * width + dx)]);
  }
  return values;
}

/** Where `own` is clipped, either the other picture is that bright too, or light may be missing. Returns the most. */
function allowForClipping(own: Picture, other: Picture, skipped: Uint8Array, missing: Float32Array): number {
  const { ceiling = Number.POSITIVE_INFINITY, pixels } = own;
  let firefly = 0;
  for (let at = 0; at < pixels.length; at++) {
    if (pixels[at] < ceiling && !own.clipped?.[at]) continue;
    if (other.pixels[at] >= ceiling || Math.max(...neighbours(other, at)) >= ceiling) {
      skipped[at] = 1;
      continue;
    }
    const near = neighbours(own, at);
    const alone = near.reduce((sum, value) => sum + value) < 0.5 * ceiling * near.length;
    missing[at] += alone ? HIDDEN_FIREFLY * ceiling : 0.5 * ceiling;
    if (alone) firefly = HIDDEN_FIREFLY * ceiling;
  }
  return firefly;
}

export function lossesOf({ reference, candidate, ignored }: Pair): Losses {
  const { length } = candidate.pixels;
  const lossy = [reference, candidate].some(({ ceiling, halfStep }) => ceiling !== undefined || halfStep);
  const skipped = lossy || ignored ? new Uint8Array(length) : undefined;
  if (skipped && ignored) for (let at = 0; at < length; at++) skipped[at] = ignored[Math.floor(at / 3)];
  if (!lossy || !skipped) return { skipped, fireflies: [0, 0] };

  const deficit = new Float32Array(length);
  for (const { halfStep } of [reference, candidate])
    if (halfStep) for (let at = 0; at < length; at++) deficit[at] += halfStep[at];
  const excess = deficit.slice();
  const fireflies = [
    allowForClipping(candidate, reference, skipped, deficit),
    allowForClipping(reference, candidate, skipped, excess),
  ] as const;
  return { skipped, deficit, excess, fireflies };
}
