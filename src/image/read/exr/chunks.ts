/** Finds the chunks of a part's largest level, whatever order the file keeps them in. */

import { InputError } from '../../../io/input-error.ts';
import type { Cursor } from './cursor.ts';
import type { Box, Part } from './header.ts';

/** Its box is in the coordinates of the data and display windows. */
export interface Chunk extends Box {
  readonly byte: number;
  readonly data: Uint8Array;
}

/** `file` is at the first table of offsets. `lines` is the height of a chunk where there are no tiles. */
export function findChunks(file: Cursor, parts: readonly Part[], part: Part, lines: number): Chunk[] {
  const { dataWindow: window, tile } = part;
  const { width, height } = tile ?? { width: window.width, height: lines };
  if (width === 0 || height === 0) throw new InputError(`the tiles are ${width}x${height}`, { byte: part.byte });
  const index = parts.indexOf(part);
  for (const { chunkCount = 0 } of parts.slice(0, index)) file.take(8 * chunkCount);
  const across = Math.ceil(window.width / width);
  const count = across * Math.ceil(window.height / height);
  const table = file.at;
  file.take(8 * count);
  return Array.from({ length: count }, (_, i) => {
    file.at = table + 8 * i;
    const byte = file.unsigned(8);
    const [column, row] = [i % across, Math.floor(i / across)];
    const [x, y] = [window.x + column * width, window.y + row * height];
    const label = [...(part.chunkCount === undefined ? [] : [index]), ...(tile ? [column, row, 0, 0] : [y])];
    file.at = byte;
    if (label.some((field) => field !== file.int32())) {
      const reason = `the pixels at (${x}, ${y}) are not where the table of chunks says; was the file finished?`;
      throw new InputError(reason, { byte: table + 8 * i });
    }
    return {
      byte,
      data: file.take(file.unsigned(4)),
      x,
      y,
      width: Math.min(width, window.width - column * width),
      height: Math.min(height, window.height - row * height),
    };
  });
}
