/** Rough averages of textures, which only guide light sampling. */

import { SRGB_BYTES } from '../../kernel/texture/image.ts';
import type { Triple } from '../scene.ts';
import type { ImageTexture, Texture, TextureImage } from '../texture.ts';
import { add, dot, scale } from '../triple.ts';
import { BYTE_VALUES, COLOR_WEIGHTS } from './textures.ts';

/** Gives the linear value of the number at an index of an image's `texels`. */
export function texelDecoder({
  image: { texels },
  srgb,
}: Pick<ImageTexture, 'image' | 'srgb'>): (at: number) => number {
  if (texels instanceof Float32Array) return (at) => texels[at];
  return (at) => BYTE_VALUES[texels[at] + (srgb && at % 4 < 3 ? SRGB_BYTES : 0)];
}

const linearMeans: WeakMap<TextureImage, readonly number[]> = new WeakMap();
const srgbMeans: WeakMap<TextureImage, readonly number[]> = new WeakMap();

function channelMeans(texture: ImageTexture): readonly number[] {
  const { image, srgb } = texture;
  const cache = srgb ? srgbMeans : linearMeans;
  const known = cache.get(image);
  if (known) return known;
  const [sums, valueAt] = [[0, 0, 0, 0], texelDecoder(texture)];
  for (let at = 0; at < image.texels.length; at++) sums[at % 4] += valueAt(at);
  const means = sums.map((sum) => sum / (image.width * image.height));
  cache.set(image, means);
  return means;
}

function meanOf(texture: Texture): Triple {
  if (texture.type === 'vertex-colors') return [1, 1, 1];
  if (texture.type === 'checkerboard') return scale(add(...texture.colors), 0.5);
  const [r, g, b, alpha] = channelMeans(texture);
  if (texture.channel === 'rgb') return [r, g, b];
  return scale([1, 1, 1], texture.channel === 'a' ? alpha : dot([r, g, b], COLOR_WEIGHTS[texture.channel]));
}

export function meanOfMap(textures: readonly Texture[] = []): Triple {
  return textures.map(meanOf).reduce((a, b) => [a[0] * b[0], a[1] * b[1], a[2] * b[2]], [1, 1, 1]);
}
