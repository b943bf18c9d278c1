/** The tokens of a pbrt file: words, numbers, quoted strings and brackets. Line breaks mean nothing. */

import { GrowingArray } from '../growing-array.ts';
import { TextScanner } from '../text-scanner.ts';

const [LF, QUOTE, OPEN, BACKSLASH, CLOSE, LOWER_F, LOWER_T] = [...'\n"[\\]ft'].map((letter) => letter.charCodeAt(0));
const ESCAPES: Readonly<Record<string, string>> = { '\\': '\\', '"': '"', "'": "'" };
const LONGEST_STRING: number = 65_536;
const decoder = new TextDecoder();

/** `true` and `false` count as strings, whether or not they are quoted. */
export type Values = Float64Array | readonly string[];

export class Scanner extends TextScanner {
  private readonly buffer: GrowingArray<Float64Array> = new GrowingArray(Float64Array);

  override endsWord(offset: number = this.at): boolean {
    const byte = this.bytes[offset];
    return byte === CLOSE || byte === OPEN || byte === QUOTE || super.endsWord(offset);
  }

  /** A stray bracket or quote is a word by itself, so that a message can show it. */
  override word(): string {
    return super.word() || (this.hasWord() ? String.fromCharCode(this.bytes[this.at++]) : '');
  }

  hasString(): boolean {
    return this.findWord() && this.bytes[this.at] === QUOTE;
  }

  /** A backslash that escapes no quote or backslash is kept, since Windows paths are written so. */
  string(): string {
    if (!this.hasString()) this.expected('a quoted string');
    const { bytes, start } = this;
    let end = start + 1;
    for (; bytes[end] !== QUOTE; end += bytes[end] === BACKSLASH ? 2 : 1) {
      if (end >= bytes.length || bytes[end] === LF) this.fail('this string has no closing quote on its line');
      if (end - start > LONGEST_STRING) this.fail(`this string is longer than ${LONGEST_STRING} bytes`);
    }
    this.at = end + 1;
    return decoder.decode(bytes.subarray(start + 1, end)).replace(/\\(.)/g, (all, next) => ESCAPES[next] ?? all);
  }

  /** The arguments of a directive, which may stand in brackets. */
  numbers(count: number): number[] {
    const bracketed = this.takeBracket(OPEN);
    const numbers = Array.from({ length: count }, () => this.float());
    if (bracketed && !this.takeBracket(CLOSE)) this.expected(`"]" after ${count} numbers`);
    return numbers;
  }

  /** One value, or a list of them in brackets. */
  values(): Values {
    const bracketed = this.takeBracket(OPEN);
    const isText = this.findWord() && [QUOTE, LOWER_F, LOWER_T].includes(this.bytes[this.at]);
    const strings: string[] = [];
    this.buffer.length = 0;
    for (let count = 0; bracketed ? !this.takeBracket(CLOSE) : count < 1; count++) {
      if (isText) strings.push(this.stringOrBool());
      else this.buffer.push(this.float());
    }
    return isText ? strings : this.buffer.toArray();
  }

  private stringOrBool(): string {
    this.findWord();
    return ['true', 'false'].find((word) => this.takeWord(word)) ?? this.string();
  }

  private float(): number {
    this.findWord();
    const value = this.number();
    if (!Number.isFinite(Math.fround(value))) this.expected('a number within 3.4e38 of zero');
    return value;
  }

  private takeBracket(bracket: number): boolean {
    return this.findWord() && this.take(bracket);
  }
}
