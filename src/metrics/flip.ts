import type { Image } from '../image/image.ts';
import { InputError } from '../io/input-error.ts';
import { Pacer } from '../io/pacer.ts';
import { exposureGains } from './flip-exposures.ts';
import { flipTaps } from './flip-taps.ts';
import { worstErrors } from './flip-tiles.ts';
import { checkPair } from './pair.ts';

/** A screen 3,840 pixels across, seen from as far away as it is wide. */
const PIXELS_PER_DEGREE: number = (3840 * Math.PI) / 180;

export type FlipRange = 'ldr' | 'hdr';

export interface FlipOptions {
  /** By default `hdr` if the reference has a value above 1. `ldr` clips both images to [0, 1]. */
  readonly range?: FlipRange;
  /** From 1 to 1,000. The default is about 67. */
  readonly pixelsPerDegree?: number;
  readonly signal?: AbortSignal;
}

export interface Flip {
  readonly mean: number;
  /** An error from 0 to 1 for each pixel, row by row from the top left. */
  readonly map: Float32Array;
  readonly range: FlipRange;
}

function rangeOf({ pixels }: Image): FlipRange {
  for (let i = 0; i < pixels.length; i++) if (pixels[i] > 1) return 'hdr';
  return 'ldr';
}

function meanOf(map: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < map.length; i++) sum += map[i];
  return sum / map.length;
}

/** How visible the difference is to someone who flips between two linear RGB images. Negatives and NaN count as 0. */
export async function flip(reference: Image, candidate: Image, options: FlipOptions = {}): Promise<Flip> {
  checkPair(reference, candidate);
  const { range = rangeOf(reference), pixelsPerDegree = PIXELS_PER_DEGREE, signal } = options;
  if (range !== 'ldr' && range !== 'hdr') throw new InputError(`range is ${range}; it must be "ldr" or "hdr"`);
  if (!(pixelsPerDegree >= 1 && pixelsPerDegree <= 1000)) {
    throw new InputError(`pixelsPerDegree is ${pixelsPerDegree}; it must be from 1 to 1000`);
  }
  signal?.throwIfAborted();
  const toneMapped = range === 'hdr';
  const displays = (toneMapped ? exposureGains(reference, candidate) : [1]).map((gain) => ({ gain, toneMapped }));
  const map = await worstErrors(reference, candidate, flipTaps(pixelsPerDegree), displays, new Pacer(signal));
  return { mean: meanOf(map), map, range };
}
