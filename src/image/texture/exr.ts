/** Takes an EXR's colours and alpha as they are stored. */

import { Cursor } from '../read/exr/cursor.ts';
import { decodeExr } from '../read/exr/decode.ts';
import { readParts } from '../read/exr/header.ts';
import { cutOff } from '../read/size.ts';
import { type TextureFile, textureOfPicture } from './texels.ts';

export async function decodeExrTexture(bytes: Uint8Array): Promise<TextureFile> {
  const colors = await decodeExr(bytes, {});
  const parts = readParts(new Cursor(bytes, () => cutOff(bytes, 'more headers')));
  const hasAlpha = parts.flatMap(({ channels }) => channels.filter(({ name }) => name === 'A')).length === 1;
  return textureOfPicture(colors, hasAlpha ? await decodeExr(bytes, { layer: 'A' }) : undefined);
}
