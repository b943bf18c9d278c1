/** The sky as Mitsuba's emitter. */

import type { Files } from '../gpu/folder.ts';
import type { Image } from '../image/image.ts';
import { encodePfm } from '../image/pfm.ts';
import type { Sky } from '../scene/scene.ts';
import { element, property, type Xml } from './xml.ts';

const FILE: string = 'sky.pfm';
const COLUMNS: number = 4;

/** Of each channel's radiance, in every direction. */
const RELATIVE_ERROR: number = 2.5e-4;

/** Reached only where a channel falls almost to zero. The error is then under 4e-8 of that channel's range. */
const MOST_ROWS: number = 4096;

/** Blending rows that are h radians apart misses the gradient by at most |top - bottom| h^2 / 16. */
function rowCount({ bottom, top }: Sky): number {
  const contrasts = top.map((value, channel) => Math.abs(value - bottom[channel]) / Math.min(value, bottom[channel]));
  const step = Math.sqrt((16 * RELATIVE_ERROR) / Math.max(...contrasts.filter((contrast) => contrast > 0)));
  return Math.min(MOST_ROWS, Math.ceil(Math.PI / step) + 2);
}

/** Mitsuba puts the first row of a map at the zenith itself, and the last at the nadir. */
function gradientMap(sky: Sky): Image {
  const height = rowCount(sky);
  const pixels = new Float32Array(3 * COLUMNS * height).map((_, at) => {
    const blend = (Math.cos((Math.PI * Math.floor(at / (3 * COLUMNS))) / (height - 1)) + 1) / 2;
    return (1 - blend) * sky.bottom[at % 3] + blend * sky.top[at % 3];
  });
  return { width: COLUMNS, height, pixels };
}

export function skyEmitter(sky: Sky): { readonly xml: Xml; readonly files: Files } {
  if (sky.top.some((value, channel) => value !== sky.bottom[channel])) {
    const xml = element('emitter', { type: 'envmap' }, property('string', 'filename', FILE));
    return { xml, files: { [FILE]: encodePfm(gradientMap(sky)) } };
  }
  const constant = element('emitter', { type: 'constant' }, property('rgb', 'radiance', sky.top));
  return { xml: sky.top.some(Boolean) ? constant : [], files: {} };
}
