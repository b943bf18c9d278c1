/** Textures redrawn for formats that cannot multiply, cut or wrap them as Etalon does. */

import type { Image } from '../image/image.ts';
import type { Triple } from '../scene/scene.ts';
import { channelOf, texelOf } from '../scene/texels.ts';
import type { Checkerboard, ImageTexture, Texture, TextureImage } from '../scene/texture.ts';

/** Takes a texture's value to `gain` times it, plus `offset`. That commutes with filtering. */
export interface Levels {
  readonly gain: Triple;
  readonly offset?: Triple;
}

export function grey(value: number): Triple {
  return [value, value, value];
}

export function leveled([r, g, b]: Triple, { gain, offset = [0, 0, 0] }: Levels): Triple {
  return [gain[0] * r + offset[0], gain[1] * g + offset[1], gain[2] * b + offset[2]];
}

export function paint(width: number, height: number, colorAt: (x: number, y: number) => Triple): Image {
  const pixels = new Float32Array(3 * width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) pixels.set(colorAt(x, y), 3 * (y * width + x));
  }
  return { width, height, pixels };
}

/** Mitsuba wants at least two texels each way. */
export function bake(texture: ImageTexture, levels: Levels): Image {
  const { width, height } = texture.image;
  return paint(Math.max(2, width), Math.max(2, height), (x, y) =>
    leveled(channelOf(texelOf(texture, x % width, y % height), texture.channel), levels),
  );
}

function redrawn(width: number, height: number, texelAt: (x: number, y: number) => readonly number[]): TextureImage {
  const texels = new Float32Array(4 * width * height);
  for (let at = 0; at < width * height; at++) texels.set(texelAt(at % width, Math.floor(at / width)), 4 * at);
  return { width, height, texels };
}

export function checkerboardImage({ colors, transform, uvSet }: Checkerboard): ImageTexture {
  const image = redrawn(2, 2, (x, y) => colors[x ^ y]);
  const wrap = ['repeat', 'repeat'] as const;
  return { type: 'image', image, srgb: false, wrap, filter: 'nearest', channel: 'rgb', transform, uvSet };
}

/** The same texture, repeating along each axis on which it was mirrored. */
export function unfolded(texture: ImageTexture): ImageTexture {
  const { width, height } = texture.image;
  const [across, down] = texture.wrap.map((wrap) => (wrap === 'mirror' ? 2 : 1));
  const [u, v] = texture.wrap.map((wrap) => (wrap === 'mirror' ? 'repeat' : wrap));
  const image = redrawn(across * width, down * height, (x, y) =>
    texelOf(texture, Math.min(x, 2 * width - 1 - x), Math.min(y, 2 * height - 1 - y)),
  );
  const [a, b, c, d, e, f] = texture.transform;
  const transform = [a / across, b / across, c / across, d / down, e / down, f / down] as const;
  return { ...texture, image, transform, wrap: [u, v] };
}

/** A texture that gives this one's red or green, as a grey. */
export function component(texture: Texture, index: 0 | 1): Texture {
  if (texture.type !== 'checkerboard') {
    return texture.channel === 'rgb' ? { ...texture, channel: index === 0 ? 'r' : 'g' } : texture;
  }
  return { ...texture, colors: [grey(texture.colors[0][index]), grey(texture.colors[1][index])] };
}

/** 1 for each texel whose red, times `gain`, is at least `cutoff`, and 0 for the others. */
export function cutOut(texture: ImageTexture | Checkerboard, gain: number, cutoff: number): Texture {
  const cut = ([red]: Triple): Triple => grey(Math.fround(gain * red) >= Math.fround(cutoff) ? 1 : 0);
  if (texture.type === 'checkerboard') return { ...texture, colors: [cut(texture.colors[0]), cut(texture.colors[1])] };
  const { width, height } = texture.image;
  const image = redrawn(width, height, (x, y) => cut(channelOf(texelOf(texture, x, y), texture.channel)));
  return { ...texture, image, channel: 'rgb' };
}
