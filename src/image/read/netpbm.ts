/** Reads PFM, PPM and PGM, which share a header: a magic word, the width, the height and one more number. */

import { InputError } from '../../io/input-error.ts';
import type { Picture } from '../picture.ts';
import { pictureOfGrid, rgbOffsets } from './grid.ts';
import type { ReadOptions } from './options.ts';
import { bytesPerSample, type Samples, samplesIn } from './samples.ts';
import { checkSize, cutOff, pixelBytes } from './size.ts';

const [LINE_FEED, RETURN, SPACE, HASH] = [0x0a, 0x0d, 0x20, 0x23];
const LONGEST_WORD = 64;

export function decodePfm(bytes: Uint8Array): Picture {
  const words = new Words(bytes);
  const { width, height, channels } = readShape(words, bytes[1] === 'F'.charCodeAt(0));
  // Only the sign counts: programs disagree on what the magnitude means, and nearly all write 1.
  const scale = words.number('a scale such as -1.0', (value) => Number.isFinite(value) && value !== 0);
  const row = channels * width;
  const samples = samplesIn(words.binary(4 * row * height), 'f32', scale > 0);
  const rgb = rgbOffsets(channels).map((offset) => offset + (height - 1) * row);
  return pictureOfGrid({ width, height, samples, type: 'f32', rgb, xStride: channels, yStride: -row });
}

export function decodePpm(bytes: Uint8Array, { linear }: ReadOptions): Picture {
  const variant = String.fromCharCode(bytes[1]);
  const words = new Words(bytes);
  const { width, height, channels } = readShape(words, '36'.includes(variant));
  const white = words.number('a largest value from 1 to 65535', wholeBetween(1, 0xffff));
  const type = white > 0xff ? 'u16' : 'u8';
  const count = channels * width * height;
  const samples = '23'.includes(variant)
    ? readText(words, count, white)
    : samplesIn(words.binary(count * bytesPerSample(type)), type, true);
  for (let i = 0; i < count; i++) {
    if (samples[i] <= white) continue;
    const byte = bytes.length - (count - i) * bytesPerSample(type);
    throw new InputError(`expected a value from 0 to ${white}, found ${samples[i]}`, { byte });
  }
  return pictureOfGrid({ width, height, samples, type, white, rgb: rgbOffsets(channels), xStride: channels }, linear);
}

function readShape(words: Words, colour: boolean): { width: number; height: number; channels: number } {
  const width = words.number('the width', Number.isInteger);
  const height = words.number('the height', Number.isInteger);
  checkSize(width, height, { byte: 3 });
  return { width, height, channels: colour ? 3 : 1 };
}

function readText(words: Words, count: number, white: number): Samples {
  if (words.bytes.length < 2 * count) throw cutOff(words.bytes, `${count} values`);
  const [what, isValid] = [`a value from 0 to ${white}`, wholeBetween(0, white)];
  const samples = new Uint16Array(count);
  for (let i = 0; i < count; i++) samples[i] = words.number(what, isValid);
  words.expectEnd(`${count} values`);
  return samples;
}

function wholeBetween(least: number, most: number): (value: number) => boolean {
  return (value) => Number.isInteger(value) && value >= least && value <= most;
}

/** The numbers after the magic word, between blanks and comments. */
class Words {
  readonly bytes: Uint8Array;
  private at: number = 2;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  number(what: string, isValid: (value: number) => boolean): number {
    const { bytes } = this;
    if (!this.findWord()) throw cutOff(bytes, what);
    const byte = this.at;
    let word = '';
    while (bytes[this.at] > SPACE && bytes[this.at] !== HASH && word.length < LONGEST_WORD) {
      word += String.fromCharCode(bytes[this.at++]);
    }
    const value = word === '' ? NaN : Number(word);
    if (!isValid(value)) throw new InputError(`expected ${what}, found ${JSON.stringify(word)}`, { byte });
    return value;
  }

  expectEnd(after: string): void {
    if (this.findWord()) throw new InputError(`the header describes ${after}, but more follow`, { byte: this.at });
  }

  /** One blank ends the header, or a whole line ending with blanks before it where the length shows that. */
  binary(length: number): Uint8Array {
    const { bytes, at } = this;
    const gap = bytes.subarray(at, Math.max(at, bytes.length - length));
    const isLineEnd = gap.length > 0 && gap.indexOf(LINE_FEED) === gap.length - 1 && gap.every(isBlank);
    const start = isLineEnd ? at + gap.length : at + 1;
    const endsInNewline = bytes[at] === LINE_FEED && bytes.length === start + length + 1 && bytes.at(-1) === LINE_FEED;
    return pixelBytes(endsInNewline ? bytes.subarray(0, -1) : bytes, start, length);
  }

  private findWord(): boolean {
    for (let inComment = false; this.at < this.bytes.length; this.at++) {
      const byte = this.bytes[this.at];
      inComment = byte === HASH || (inComment && byte !== LINE_FEED && byte !== RETURN);
      if (!inComment && !isBlank(byte)) return true;
    }
    return false;
  }
}

function isBlank(byte: number): boolean {
  return byte === SPACE || (byte >= 0x09 && byte <= RETURN);
}
