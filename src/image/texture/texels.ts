/** What the decoders of textures return. */

import { InputError } from '../../io/input-error.ts';
import type { TextureImage } from '../../scene/texture.ts';
import type { Image } from '../image.ts';

export interface TextureFile extends TextureImage {
  /** Whether the file stores alpha, even if all of it is 1. */
  readonly hasAlpha: boolean;
  /** The floats are 16-bit codes over 65535, and have not been decoded from sRGB. */
  readonly sixteenBit?: boolean;
}

export function textureOfImageData({ width, height, data }: ImageData, hasAlpha: boolean): TextureFile {
  return { width, height, texels: new Uint8Array(data.buffer, data.byteOffset, data.length), hasAlpha };
}

/** `alpha` is a grey image. */
export function textureOfPicture({ width, height, pixels }: Image, alpha?: Image): TextureFile {
  const texels = new Float32Array(4 * width * height);
  for (let i = 0; i < width * height; i++) {
    for (let c = 0; c < 4; c++) {
      const value = c < 3 ? pixels[3 * i + c] : (alpha?.pixels[3 * i] ?? 1);
      if (!(value >= 0 && value < Infinity)) {
        const texel = `(${i % width}, ${Math.floor(i / width)})`;
        throw new InputError(`expected finite texels of at least 0, but found ${value} at ${texel}`);
      }
      texels[4 * i + c] = value;
    }
  }
  return { width, height, texels, hasAlpha: alpha !== undefined };
}

export function damaged(format: string, cause: unknown): InputError {
  const detail = cause instanceof Error ? cause.message : String(cause);
  return new InputError(`the ${format} data is damaged or not supported (${detail.split('\n')[0]})`);
}
