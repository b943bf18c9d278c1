/**
 * Floats as text, with no bit lost: the first bytes of all the floats, then the second and so on, which deflate
 * better than whole floats do, in base 64. Runs in Node and in browsers.
 */

import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';

function transpose(bytes: Uint8Array, columns: number): Uint8Array {
  const rows = bytes.length / columns;
  const turned = new Uint8Array(bytes.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) turned[column * rows + row] = bytes[row * columns + column];
  }
  return turned;
}

export function packFloats(floats: Float32Array): string {
  const bytes = new Uint8Array(floats.buffer, floats.byteOffset, floats.byteLength);
  return btoa(strFromU8(deflateSync(transpose(bytes, 4), { level: 1 }), true));
}

export function unpackFloats(text: string): Float32Array {
  const planes = inflateSync(strToU8(atob(text), true));
  return new Float32Array(transpose(planes, planes.length / 4).buffer);
}
