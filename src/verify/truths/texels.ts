/** Image lookup, as OpenGL's specification defines it. */

import type { Triple } from '../../scene/scene.ts';
import type { TextureFilter, Wrap } from '../../scene/texture.ts';
import { plus, times } from './vectors.ts';

/** Linear colours, row by row from the top. */
export type Texels = readonly (readonly Triple[])[];

function wrapped(index: number, size: number, wrap: Wrap): number {
  if (wrap === 'clamp') return Math.max(0, Math.min(size - 1, index));
  const lap = Math.floor(index / size);
  const within = index - lap * size;
  return wrap === 'mirror' && lap % 2 !== 0 ? size - 1 - within : within;
}

export function lookUp(rows: Texels, u: number, v: number, filter: TextureFilter, wrap: readonly [Wrap, Wrap]): Triple {
  const [width, height] = [rows[0].length, rows.length];
  const texel = (i: number, j: number): Triple => rows[wrapped(j, height, wrap[1])][wrapped(i, width, wrap[0])];
  if (filter === 'nearest') return texel(Math.floor(u * width), Math.floor(v * height));
  const [x, y] = [u * width - 0.5, v * height - 0.5];
  const [i, j] = [Math.floor(x), Math.floor(y)];
  const mix = (a: Triple, b: Triple, share: number): Triple => plus(times(a, 1 - share), b, share);
  const along = (row: number): Triple => mix(texel(i, row), texel(i + 1, row), x - i);
  return mix(along(j), along(j + 1), y - j);
}

/** IEC 61966-2-1, for a code from 0 to 255. */
export function decodeSrgb(code: number): number {
  const value = code / 255;
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}
