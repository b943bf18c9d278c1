/** What every reader checks before it allocates. */

import { InputError, type Place } from '../../io/input-error.ts';
import { LIMITS } from '../../scene/limits.ts';

export function checkSize(width: number, height: number, place?: Place): void {
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= LIMITS.imageSide)) {
    throw new InputError(`expected a width and height from 1 to ${LIMITS.imageSide}, found ${width}x${height}`, place);
  }
  if (width * height > LIMITS.pixels) {
    throw new InputError(`${width}x${height} is past the limit of ${LIMITS.pixels} pixels`, place);
  }
}

export function cutOff(bytes: Uint8Array, missing: string): InputError {
  return new InputError(`the file is cut off; expected ${missing}`, { byte: bytes.length });
}

/** The `length` bytes of pixels that end the file. Any more would mean that the header misdescribes them. */
export function pixelBytes(bytes: Uint8Array, start: number, length: number): Uint8Array {
  const end = start + length;
  if (bytes.length < end) throw cutOff(bytes, `${end} bytes`);
  if (bytes.length > end) {
    throw new InputError(`the header describes ${length} bytes of pixels, but ${bytes.length - start} follow it`, {
      byte: end,
    });
  }
  return bytes.subarray(start);
}
