import type { Image } from '../image/image.ts';
import { InputError } from '../io/input-error.ts';

/** Refuses two images that cannot be measured against each other. */
export function checkPair(reference: Image, candidate: Image): void {
  for (const [name, { width, height, pixels }] of Object.entries({ reference, candidate })) {
    if (![width, height].every((side) => Number.isInteger(side) && side > 0)) {
      throw new InputError(`the ${name} is ${width}x${height}; its sides must be whole numbers from 1`);
    }
    if (pixels.length !== 3 * width * height) {
      throw new InputError(
        `the ${name} has ${pixels.length} values, but ${width}x${height} RGB needs ${3 * width * height}`,
      );
    }
  }
  if (reference.width !== candidate.width || reference.height !== candidate.height) {
    throw new InputError(
      `the reference is ${reference.width}x${reference.height}, but the candidate is ${candidate.width}x${candidate.height}`,
    );
  }
}
