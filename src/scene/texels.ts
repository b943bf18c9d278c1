/** Reads the texels of textures on the host, as the kernels decode them. */

import { LUMINANCE } from '../image/luminance.ts';
import { srgbToLinear } from '../image/srgb.ts';
import { LINEAR_BYTES, SRGB_BYTES } from '../kernel/texture/image.ts';
import type { Triple } from './scene.ts';
import type { Channel, ImageTexture, TextureImage } from './texture.ts';
import { dot } from './triple.ts';

/** The value of each byte, as at the start of the arena `texels`. */
export const BYTE_VALUES: Float32Array = Float32Array.from({ length: SRGB_BYTES + 256 }, (_, at) =>
  at < SRGB_BYTES ? (at - LINEAR_BYTES) / 255 : srgbToLinear((at - SRGB_BYTES) / 255),
);

/** What red, green and blue add to a texture's grey. A bump map takes a colour's luminance. */
export const COLOR_WEIGHTS: Readonly<Record<Channel, Triple>> = {
  rgb: LUMINANCE,
  r: [1, 0, 0],
  g: [0, 1, 0],
  b: [0, 0, 1],
  a: [0, 0, 0],
  luminance: LUMINANCE,
};

type Encoded = Pick<ImageTexture, 'image' | 'srgb'>;

/** Gives the linear value of the number at an index of an image's `texels`. */
export function texelDecoder({ image: { texels }, srgb }: Encoded): (at: number) => number {
  if (texels instanceof Float32Array) return (at) => texels[at];
  return (at) => BYTE_VALUES[texels[at] + (srgb && at % 4 < 3 ? SRGB_BYTES : LINEAR_BYTES)];
}

/** Linear red, green, blue and alpha. */
export function texelOf(texture: Encoded, x: number, y: number): number[] {
  const [at, valueAt] = [4 * (y * texture.image.width + x), texelDecoder(texture)];
  return [valueAt(at), valueAt(at + 1), valueAt(at + 2), valueAt(at + 3)];
}

export function channelOf([r, g, b, a]: readonly number[], channel: Channel): Triple {
  if (channel === 'rgb') return [r, g, b];
  const grey = channel === 'a' ? a : dot(COLOR_WEIGHTS[channel], [r, g, b]);
  return [grey, grey, grey];
}

const answers: WeakMap<TextureImage, Map<string, unknown>> = new WeakMap();

/** Many materials may ask the same of one image. */
export function once<Result>(image: TextureImage, question: string, answer: () => Result): Result {
  const known = answers.get(image) ?? new Map<string, unknown>();
  answers.set(image, known);
  if (!known.has(question)) known.set(question, answer());
  return known.get(question) as Result;
}
