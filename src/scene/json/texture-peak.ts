/** The largest values of textures, which must stay within the range of what they vary. */

import { srgbToLinear } from '../../image/srgb.ts';
import type { Triple } from '../scene.ts';
import { fault, type Site } from '../site.ts';
import type { Channel, ImageTexture, Texture, TextureImage } from '../texture.ts';
import { dot } from '../triple.ts';

const LUMINANCE: Triple = [0.2126, 0.7152, 0.0722];
/** Allows for the rounding of texels to 32 bits. */
const SLACK = 1 + 2 ** -22;

const BYTE_VALUES: Readonly<Record<'srgb' | 'linear', Float64Array>> = {
  srgb: Float64Array.from({ length: 256 }, (_, code) => srgbToLinear(code / 255)),
  linear: Float64Array.from({ length: 256 }, (_, code) => code / 255),
};

type Peaks = Readonly<Record<Exclude<Channel, 'rgb'>, number>>;

const measured: Readonly<Record<'srgb' | 'linear', WeakMap<TextureImage, Peaks>>> = {
  srgb: new WeakMap(),
  linear: new WeakMap(),
};

export function luminance(color: Triple): number {
  return color[0] === color[1] && color[1] === color[2] ? color[0] : dot(color, LUMINANCE);
}

/** Refuses factors whose product passes `most` in any channel. */
export function checkPeak(factors: readonly Triple[], most: number, site: Site): void {
  const peak = Math.max(...[0, 1, 2].map((c) => factors.reduce((product, factor) => product * factor[c], 1)));
  if (peak <= most * SLACK) return;
  const [limit, found] = [most > 1e6 ? most.toExponential() : most, Number(peak.toPrecision(7))];
  throw fault(
    site,
    `expected values from 0 to ${limit}, but these reach ${found}; multiply them by a smaller constant`,
  );
}

export function texturePeak(texture: Texture): Triple {
  if (texture.type === 'image') return imagePeak(texture);
  if (texture.type === 'vertex-colors') return [1, 1, 1];
  const [a, b] = texture.colors;
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.max(a[2], b[2])];
}

export function imagePeak({ image, srgb, channel }: Pick<ImageTexture, 'image' | 'srgb' | 'channel'>): Triple {
  const space = srgb ? 'srgb' : 'linear';
  const peaks = measured[space].get(image) ?? measure(image, BYTE_VALUES[space]);
  measured[space].set(image, peaks);
  return channel === 'rgb' ? [peaks.r, peaks.g, peaks.b] : [peaks[channel], peaks[channel], peaks[channel]];
}

function measure({ texels }: TextureImage, byteValues: Float64Array): Peaks {
  const bytes = texels instanceof Uint8Array;
  const at = (i: number): number => (bytes ? byteValues[texels[i]] : texels[i]);
  const peaks = { r: 0, g: 0, b: 0, a: 0, luminance: 0 };
  for (let i = 0; i < texels.length; i += 4) {
    const r = at(i);
    const g = at(i + 1);
    const b = at(i + 2);
    peaks.r = Math.max(peaks.r, r);
    peaks.g = Math.max(peaks.g, g);
    peaks.b = Math.max(peaks.b, b);
    peaks.a = Math.max(peaks.a, texels[i + 3]);
    peaks.luminance = Math.max(peaks.luminance, LUMINANCE[0] * r + LUMINANCE[1] * g + LUMINANCE[2] * b);
  }
  return bytes ? { ...peaks, a: peaks.a / 255 } : peaks;
}
