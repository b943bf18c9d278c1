import { imageIn, readTextureImage } from '../image/texture-file.ts';
import { InputError } from '../io/input-error.ts';
import { IDENTITY } from './affine.ts';
import { imagePeak } from './json/texture-peak.ts';
import { LIMITS } from './limits.ts';
import type { Sky } from './scene.ts';

/** A latitude-longitude image as the whole sky, as it would be in a scene file that gave only its name. */
export async function readEnvironment(path: string): Promise<Sky> {
  const image = imageIn(await readTextureImage(path), true);
  if (Math.max(...imagePeak({ image, srgb: true, channel: 'rgb' })) > LIMITS.radiance) {
    throw new InputError(`a texel is brighter than the limit of ${LIMITS.radiance.toExponential()}`, { file: path });
  }
  const map = { image, srgb: true, filter: 'bilinear', scale: [1, 1, 1], orientation: IDENTITY } as const;
  return { bottom: [0, 0, 0], top: [0, 0, 0], map };
}
