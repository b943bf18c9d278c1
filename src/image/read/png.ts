import sharp from 'sharp';
import { InputError } from '../../io/input-error.ts';
import type { Picture } from '../picture.ts';
import { pictureOfGrid, rgbOffsets } from './grid.ts';
import type { ReadOptions } from './options.ts';
import { readPngHeader, SIGNATURE_BYTES } from './png-header.ts';
import { samplesIn } from './samples.ts';

/** Takes the stored numbers as they are: profiles and gamma chunks are not applied. */
export async function decodePng(bytes: Uint8Array, { linear }: ReadOptions): Promise<Picture> {
  const { width, height, depth } = readPngHeader(bytes);
  const type = depth === 16 ? 'u16' : 'u8';
  const { data, info } = await sharp(bytes, { ignoreIcc: true })
    .toColourspace(type === 'u16' ? 'rgb16' : 'srgb')
    .raw({ depth: type === 'u16' ? 'ushort' : 'uchar' })
    .toBuffer({ resolveWithObject: true })
    .catch((error: Error) => {
      throw new InputError(`the PNG data is damaged (${error.message.split('\n')[0]})`, { byte: SIGNATURE_BYTES });
    });
  // sharp stretches 1, 2 and 4 bits to 8, which would hide how coarse they are.
  const samples = depth < 8 ? data.map((code) => code >> (8 - depth)) : samplesIn(data, type);
  const [rgb, white] = [rgbOffsets(info.channels), (1 << depth) - 1];
  return pictureOfGrid({ width, height, samples, type, white, rgb, xStride: info.channels }, linear);
}
