import sharp from 'sharp';
import { InputError } from '../../io/input-error.ts';
import type { Picture } from '../picture.ts';
import { pictureOfGrid, rgbOffsets } from './grid.ts';
import type { ReadOptions } from './options.ts';
import { samplesIn } from './samples.ts';
import { checkSize, cutOff } from './size.ts';

/** Offsets of the fields of the IHDR chunk, which comes first. */
const [WIDTH, HEIGHT, BIT_DEPTH, COLOUR_TYPE] = [16, 20, 24, 25];
const PALETTE = 3;
const SIGNATURE_BYTES = 8;
/** A chunk's length, name and checksum. */
const CHUNK_FRAME_BYTES = 12;
const IEND = 0x49454e44;

/** Takes the stored numbers as they are: profiles and gamma chunks are not applied. */
export async function decodePng(bytes: Uint8Array, { linear }: ReadOptions): Promise<Picture> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  checkChunks(bytes, view);
  const [width, height] = [view.getUint32(WIDTH), view.getUint32(HEIGHT)];
  checkSize(width, height, { byte: WIDTH });
  const depth = bytes[COLOUR_TYPE] === PALETTE ? 8 : bytes[BIT_DEPTH];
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

function checkChunks(bytes: Uint8Array, view: DataView): void {
  for (let at = SIGNATURE_BYTES; at + CHUNK_FRAME_BYTES <= bytes.length; at += CHUNK_FRAME_BYTES + view.getUint32(at)) {
    if (at > COLOUR_TYPE && view.getUint32(at + 4) === IEND) return;
  }
  throw cutOff(bytes, 'chunks up to IEND');
}
