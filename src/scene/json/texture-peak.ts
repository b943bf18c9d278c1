/** The largest values of textures, which must stay within the range of what they vary. */

import { luminanceOf } from '../../image/luminance.ts';
import type { Triple } from '../scene.ts';
import { fault, type Site } from '../site.ts';
import { once, texelDecoder } from '../texels.ts';
import type { Channel, ImageTexture, Texture } from '../texture.ts';

/** Allows for the rounding of texels to 32 bits. */
const SLACK = 1 + 2 ** -22;

type Peaks = Readonly<Record<Exclude<Channel, 'rgb'>, number>>;

export function luminance(color: Triple): number {
  return color[0] === color[1] && color[1] === color[2] ? color[0] : luminanceOf(...color);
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
  const peaks = once(image, `peaks ${srgb}`, () => measure(image.texels.length, texelDecoder({ image, srgb })));
  return channel === 'rgb' ? [peaks.r, peaks.g, peaks.b] : [peaks[channel], peaks[channel], peaks[channel]];
}

function measure(length: number, at: (index: number) => number): Peaks {
  const peaks = { r: 0, g: 0, b: 0, a: 0, luminance: 0 };
  for (let i = 0; i < length; i += 4) {
    const r = at(i);
    const g = at(i + 1);
    const b = at(i + 2);
    peaks.r = Math.max(peaks.r, r);
    peaks.g = Math.max(peaks.g, g);
    peaks.b = Math.max(peaks.b, b);
    peaks.a = Math.max(peaks.a, at(i + 3));
    peaks.luminance = Math.max(peaks.luminance, luminanceOf(r, g, b));
  }
  return peaks;
}
