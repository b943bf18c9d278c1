import sharp from 'sharp';
import type { Image } from './image.ts';
import { toSrgbBytes } from './srgb.ts';

/** 8-bit sRGB, clipped at 1, with no tone mapping. */
export function encodePng({ width, height, pixels }: Image): Promise<Uint8Array> {
  return sharp(toSrgbBytes(pixels), { raw: { width, height, channels: 3 } })
    .png()
    .toBuffer();
}
