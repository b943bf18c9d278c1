/** Writes OpenEXR: one part, scan lines, 32-bit float channels, lossless ZIP compression. */

import { zlibSync } from 'fflate';
import type { Image } from './image.ts';

const MAGIC = 20000630;
const FORMAT_VERSION = 2;
const FLOAT_PIXELS = 2;
const ZIP_COMPRESSION = 3;
const INCREASING_Y = 0;
/** Fixed by the choice of compression. */
const LINES_PER_CHUNK = 16;

/** Each with its offset in a pixel. The format wants them in alphabetical order. */
const CHANNELS: readonly (readonly [string, number])[] = [
  ['B', 2],
  ['G', 1],
  ['R', 0],
];

export function encodeExr(image: Image): Uint8Array {
  const head = header(image);
  const chunks = Array.from({ length: Math.ceil(image.height / LINES_PER_CHUNK) }, (_, i) =>
    chunk(image, i * LINES_PER_CHUNK),
  );
  const offsets = new DataView(new ArrayBuffer(8 * chunks.length));
  let offset = head.length + offsets.byteLength;
  chunks.forEach(({ length }, i) => {
    offsets.setBigUint64(8 * i, BigInt(offset), true);
    offset += length;
  });
  return join([head, new Uint8Array(offsets.buffer), ...chunks]);
}

function header({ width, height }: Image): Uint8Array {
  const window = integers(0, 0, width - 1, height - 1);
  // After the type come a word of flags, and the sampling in x and in y.
  const channels = CHANNELS.flatMap(([name]) => [text(name), integers(FLOAT_PIXELS, 0, 1, 1)]);
  const endOfList = text('');
  return join([
    integers(MAGIC, FORMAT_VERSION),
    attribute('channels', 'chlist', join([...channels, endOfList])),
    attribute('compression', 'compression', Uint8Array.of(ZIP_COMPRESSION)),
    attribute('dataWindow', 'box2i', window),
    attribute('displayWindow', 'box2i', window),
    attribute('lineOrder', 'lineOrder', Uint8Array.of(INCREASING_Y)),
    attribute('pixelAspectRatio', 'float', floats(1)),
    attribute('screenWindowCenter', 'v2f', floats(0, 0)),
    attribute('screenWindowWidth', 'float', floats(1)),
    endOfList,
  ]);
}

function attribute(name: string, type: string, value: Uint8Array): Uint8Array {
  return join([text(name), text(type), integers(value.length), value]);
}

function chunk({ width, height, pixels }: Image, top: number): Uint8Array {
  const bottom = Math.min(top + LINES_PER_CHUNK, height);
  const raw = new Uint8Array(4 * CHANNELS.length * width * (bottom - top));
  const view = new DataView(raw.buffer);
  let at = 0;
  for (let y = top; y < bottom; y++) {
    for (const [, channel] of CHANNELS) {
      for (let x = 0; x < width; x++, at += 4) view.setFloat32(at, pixels[3 * (y * width + x) + channel], true);
    }
  }
  const packed = zlibSync(predict(raw), { level: 4 });
  // Readers take a chunk that is no smaller than its pixels to be uncompressed.
  const data = packed.length < raw.length ? packed : raw;
  return join([integers(top, data.length), data]);
}

/** The even bytes and then the odd ones, each as its difference from the one before, plus 128. */
function predict(raw: Uint8Array): Uint8Array {
  const deltas = new Uint8Array(raw.length);
  let previous = 128;
  let at = 0;
  for (const first of [0, 1]) {
    for (let i = first; i < raw.length; i += 2) {
      deltas[at++] = raw[i] - previous + 128;
      previous = raw[i];
    }
  }
  return deltas;
}

function text(value: string): Uint8Array {
  return new TextEncoder().encode(`${value}\0`);
}

function integers(...values: number[]): Uint8Array {
  return words('setInt32', values);
}

function floats(...values: number[]): Uint8Array {
  return words('setFloat32', values);
}

function words(setter: 'setInt32' | 'setFloat32', values: readonly number[]): Uint8Array {
  const view = new DataView(new ArrayBuffer(4 * values.length));
  for (const [i, value] of values.entries()) view[setter](4 * i, value, true);
  return new Uint8Array(view.buffer);
}

function join(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
