import type { Image } from './image.ts';

/** An image that was read from a file, decoded to linear RGB, with what its format could not keep. */
export interface Picture extends Image {
  /** The largest value that the format holds, where brighter ones are clipped to it: 1 for PNG and PPM. */
  readonly ceiling?: number;
  /**
   * For each float of `pixels`, half the step between the values that the format holds near it. Rounding, or cutting
   * off instead, can shift a mean by this much. Absent for 32-bit and 64-bit floats.
   */
  readonly halfStep?: Float32Array;
  /** For the mean of several pictures: 1 for each float that was at the ceiling in any of them. */
  readonly clipped?: Uint8Array;
  /** Whether the file held whole numbers that were taken to be sRGB, and decoded. */
  readonly fromSrgb?: boolean;
}
