/** What a PNG file says of itself, checked before it is decoded. */

import { checkSize, cutOff } from './size.ts';

/** Offsets of the fields of the IHDR chunk, which comes first. */
const [WIDTH, HEIGHT, BIT_DEPTH, COLOUR_TYPE] = [16, 20, 24, 25];
const [PALETTE, ALPHA_BIT] = [3, 4];
export const SIGNATURE_BYTES: number = 8;
/** A chunk's length, name and checksum. */
const CHUNK_FRAME_BYTES = 12;

export interface PngHeader {
  readonly width: number;
  readonly height: number;
  /** Of a sample, or of a palette's colours. */
  readonly depth: number;
  readonly hasAlpha: boolean;
}

export function readPngHeader(bytes: Uint8Array): PngHeader {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const hasAlpha = chunkNames(bytes, view).has('tRNS') || (bytes[COLOUR_TYPE] & ALPHA_BIT) !== 0;
  const [width, height] = [view.getUint32(WIDTH), view.getUint32(HEIGHT)];
  checkSize(width, height, { byte: WIDTH });
  return { width, height, depth: bytes[COLOUR_TYPE] === PALETTE ? 8 : bytes[BIT_DEPTH], hasAlpha };
}

function chunkNames(bytes: Uint8Array, view: DataView): Set<string> {
  const names = new Set<string>();
  for (let at = SIGNATURE_BYTES; at + CHUNK_FRAME_BYTES <= bytes.length; at += CHUNK_FRAME_BYTES + view.getUint32(at)) {
    const name = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    if (at > COLOUR_TYPE && name === 'IEND') return names;
    names.add(name);
  }
  throw cutOff(bytes, 'chunks up to IEND');
}
