/** Looks into the texels of a material's image, and makes new images of them. */

import { srgbToLinear } from '../../image/srgb.ts';
import type { Channel, ImageTexture, TextureImage } from '../texture.ts';

const GREY_WEIGHTS: Readonly<Record<Exclude<Channel, 'rgb'>, readonly number[]>> = {
  r: [1, 0, 0, 0],
  g: [0, 1, 0, 0],
  b: [0, 0, 1, 0],
  a: [0, 0, 0, 1],
  luminance: [0.2126, 0.7152, 0.0722, 0],
};

/** Many materials may ask the same of one image. */
const derived: WeakMap<TextureImage, Map<string, unknown>> = new WeakMap();

function once<Result>(image: TextureImage, question: string, answer: () => Result): Result {
  const known = derived.get(image) ?? new Map<string, unknown>();
  derived.set(image, known);
  if (!known.has(question)) known.set(question, answer());
  return known.get(question) as Result;
}

function fullValue({ texels }: TextureImage): number {
  return texels instanceof Uint8Array ? 255 : 1;
}

export function hasTransparency(image: TextureImage): boolean {
  const full = fullValue(image);
  return once(image, 'transparency', () => image.texels.some((value, at) => at % 4 === 3 && value < full));
}

export function passesOne(image: TextureImage): boolean {
  return fullValue(image) === 1 && once(image, 'passes one', () => image.texels.some((value) => value > 1));
}

/** Whether over a quarter of the texels, read as directions, are near unit length and near +z. No grey is. An atlas may leave the rest empty. */
export function holdsNormals(image: TextureImage): boolean {
  return once(image, 'normals', () => {
    const { texels } = image;
    const scale = 2 / fullValue(image);
    let normals = 0;
    for (let at = 0; at < texels.length; at += 4) {
      const x = scale * texels[at] - 1;
      const y = scale * texels[at + 1] - 1;
      const z = scale * texels[at + 2] - 1;
      if (z > Math.abs(x) + Math.abs(y) && Math.abs(x * x + y * y + z * z - 1) < 0.5) normals++;
    }
    return 4 * normals > texels.length / 4;
  });
}

/** The texture that holds `curve` of each value of this one. Curves with one `name` must be the same. */
export function curved(texture: ImageTexture, name: string, curve: (value: number) => number): ImageTexture {
  const image = once(texture.image, `${texture.srgb} ${texture.channel} ${name}`, () => curvedImage(texture, curve));
  return { ...texture, image, srgb: false, channel: 'rgb' };
}

function curvedImage({ image, srgb, channel }: ImageTexture, curve: (value: number) => number): TextureImage {
  const { width, height, texels: source } = image;
  const full = fullValue(image);
  const bytes = Float64Array.from({ length: 256 }, (_, code) => (srgb ? srgbToLinear(code / 255) : code / 255));
  const decode = (at: number): number => (full === 255 && at % 4 < 3 ? bytes[source[at]] : source[at] / full);
  const texels = new Float32Array(source.length).fill(1);
  for (let at = 0; at < source.length; at += 4) {
    if (channel === 'rgb') {
      for (let i = at; i < at + 3; i++) texels[i] = curve(decode(i));
    } else {
      let grey = 0;
      for (let i = 0; i < 4; i++) grey += GREY_WEIGHTS[channel][i] * decode(at + i);
      texels.fill(curve(grey), at, at + 3);
    }
  }
  return { width, height, texels };
}
