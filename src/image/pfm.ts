import type { Image } from './image.ts';

/** A colour Portable Float Map: rows run from the bottom, and the negative scale means little-endian. */
export function encodePfm({ width, height, pixels }: Image): Uint8Array {
  const header = new TextEncoder().encode(`PF\n${width} ${height}\n-1.0\n`);
  const bytes = new Uint8Array(header.length + pixels.byteLength);
  bytes.set(header);
  const data = new DataView(bytes.buffer, header.length);
  const row = 3 * width;
  for (let y = 0; y < height; y++) {
    for (let i = 0; i < row; i++) data.setFloat32(4 * ((height - 1 - y) * row + i), pixels[y * row + i], true);
  }
  return bytes;
}
