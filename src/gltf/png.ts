/** Channels of textures, packed into one PNG. */

import { COLOR_WEIGHTS, once, texelDecoder } from '../scene/texels.ts';
import type { Channel, ImageTexture } from '../scene/texture.ts';

/** One number for each texel. */
export type Plane = Pick<ImageTexture, 'image' | 'srgb'> & { readonly channel: Exclude<Channel, 'rgb'> };

export interface Packing {
  readonly width: number;
  readonly height: number;
  /** Red, green, blue and alpha. One that is missing is 1. */
  readonly planes: readonly (Plane | undefined)[];
  /** Whether red, green and blue are stored as sRGB. */
  readonly srgb: boolean;
}

const OFFSETS: Readonly<Partial<Record<Channel, number>>> = { r: 0, g: 1, b: 2, a: 3 };

function readerOf(plane: Plane): (texel: number) => number {
  const [valueAt, offset, [r, g, b]] = [texelDecoder(plane), OFFSETS[plane.channel], COLOR_WEIGHTS.luminance];
  if (offset !== undefined) return (texel) => valueAt(4 * texel + offset);
  return (texel) => r * valueAt(4 * texel) + g * valueAt(4 * texel + 1) + b * valueAt(4 * texel + 2);
}

/** What a plane is divided by, so that a PNG can hold it: at least 1. */
export function peakOf(plane: Plane | undefined): number {
  if (!(plane?.image.texels instanceof Float32Array)) return 1;
  return once(plane.image, `peak of ${plane.channel}`, () => {
    const read = readerOf(plane);
    let peak = 1;
    for (let texel = 0; texel < plane.image.texels.length / 4; texel++) peak = Math.max(peak, read(texel));
    return peak;
  });
}

function keepsBytes({ image, srgb, channel }: Plane, storedAsSrgb: boolean): boolean {
  return image.texels instanceof Uint8Array && channel in OFFSETS && (srgb && channel !== 'a') === storedAsSrgb;
}

function linearToSrgb(value: number): number {
  return value <= 0.0031308 ? 12.92 * value : 1.055 * value ** (1 / 2.4) - 0.055;
}

/** Bytes are copied if they all can be. Otherwise every channel has 16 bits. */
function samplesOf({ width, height, planes, srgb }: Packing): Uint8Array | Uint16Array {
  const [count, channels] = [width * height, planes[3] ? 4 : 3];
  const copied = planes.every((plane, index) => !plane || keepsBytes(plane, srgb && index < 3));
  const samples = new (copied ? Uint8Array : Uint16Array)(channels * count).fill(-1);
  for (const [index, plane] of planes.entries()) {
    if (!plane) continue;
    const [read, peak, offset] = [readerOf(plane), peakOf(plane), OFFSETS[plane.channel] ?? 0];
    const encode = srgb && index < 3 ? linearToSrgb : (value: number): number => value;
    for (let texel = 0; texel < count; texel++) {
      samples[channels * texel + index] = copied
        ? plane.image.texels[4 * texel + offset]
        : Math.round(65535 * encode(read(texel) / peak));
    }
  }
  return samples;
}

export async function encodePacking(packing: Packing): Promise<Uint8Array> {
  const { default: sharp } = await import('sharp');
  const { width, height, planes } = packing;
  const samples = samplesOf(packing);
  return sharp(samples, { raw: { width, height, channels: planes[3] ? 4 : 3 }, limitInputPixels: false })
    .toColourspace(samples instanceof Uint16Array ? 'rgb16' : 'srgb')
    .png()
    .toBuffer();
}
