/** Image files as textures, decoded as pbrt decodes them. */

import { srgbToLinear } from '../../../image/srgb.ts';
import { imageIn, type TextureFile } from '../../../image/texture-file.ts';
import { pow } from '../../../kernel/math/exponential.ts';
import { once, texelDecoder } from '../../texels.ts';
import { type ImageTexture, SAME_UV, type TextureImage } from '../../texture.ts';
import { curved, hasTransparency } from '../texels.ts';
import type { Assets } from './assets.ts';
import type { Entity } from './entity.ts';
import type { Parameter } from './parameters.ts';

export function requireFilename(entity: Entity, name: string = 'filename'): Parameter {
  const filename = entity.take(name, ['string'], 1);
  if (filename === undefined) throw entity.fault(`needs a "string ${name}"`);
  return filename;
}

function isPng({ values }: Parameter): boolean {
  return /\.png$/i.test(String(values[0]));
}

function holdsCodes(file: TextureFile): boolean {
  return file.texels instanceof Uint8Array || file.sixteenBit === true;
}

/** `encoding` is that of a PNG file. pbrt takes other 8-bit files as sRGB, and floats as linear. */
export function imageTexture(filename: Parameter, encoding: 'sRGB' | 'linear', assets: Assets): ImageTexture {
  const file = assets.image(filename);
  const srgb = holdsCodes(file) && (encoding === 'sRGB' || !isPng(filename));
  const mapping = { transform: SAME_UV, uvSet: 0, wrap: ['repeat', 'repeat'] } as const;
  return { type: 'image', image: imageIn(file, srgb), srgb, filter: 'bilinear', channel: 'rgb', ...mapping };
}

/** The image of an `imagemap`. As one number, a texel is its alpha if any is below 1, and else the mean of its colour. */
export function decodedImage(entity: Entity, asNumber: boolean, assets: Assets): ImageTexture {
  const filename = requireFilename(entity);
  const encoding = entity.string('encoding', 'sRGB');
  const gamma = Number(/^gamma\s+(\S+)$/.exec(encoding)?.[1]);
  if (encoding !== 'sRGB' && encoding !== 'linear' && !(gamma > 0 && gamma < 100)) {
    throw entity.fault('must be "sRGB", "linear", or such as "gamma 2.2"', 'encoding');
  }
  if (entity.peek('encoding') && !isPng(filename)) entity.hint('counts only for PNG files, as in pbrt', 'encoding');
  const stored = imageTexture(filename, encoding === 'sRGB' ? 'sRGB' : 'linear', assets);
  const file = assets.image(filename);
  const hasAlpha = file.hasAlpha && (isPng(filename) || !holdsCodes(file));
  const takesAlpha = asNumber && hasAlpha && hasTransparency(file);
  const chosen: ImageTexture = takesAlpha ? { ...stored, channel: 'a' } : stored;
  // pbrt decodes alpha as it does colour.
  if (takesAlpha && stored.srgb) return curved(chosen, 'sRGB', srgbToLinear);
  const decoded = gamma > 0 && isPng(filename) ? curved(chosen, encoding, (value) => pow(value, gamma)) : chosen;
  return asNumber && !takesAlpha ? meanOfChannels(decoded) : decoded;
}

function meanOfChannels(texture: ImageTexture): ImageTexture {
  if (isGrey(texture.image)) return texture;
  return { ...texture, image: once(texture.image, `mean ${texture.srgb}`, () => meanImage(texture)), srgb: false };
}

function isGrey(image: TextureImage): boolean {
  const { texels } = image;
  return once(image, 'grey', () => texels.every((value, at) => at % 4 > 1 || value === texels[at + 1]));
}

function meanImage(texture: ImageTexture): TextureImage {
  const [{ width, height }, valueAt] = [texture.image, texelDecoder(texture)];
  const texels = new Float32Array(4 * width * height).fill(1);
  for (let at = 0; at < texels.length; at += 4) {
    texels.fill((valueAt(at) + valueAt(at + 1) + valueAt(at + 2)) / 3, at, at + 3);
  }
  return { width, height, texels };
}
