import { InputError, type Place } from '../../io/input-error.ts';

const [TAB, LF, CR, SPACE, HASH, PLUS, MINUS, DOT, ZERO, BACKSLASH, LOWER_E] = [...'\t\n\r #+-.0\\e'].map((letter) =>
  letter.charCodeAt(0),
);
/** Every power of ten that a double holds exactly. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));
const decoder = new TextDecoder();

/** A user's text, made short and printable for a message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}...` : text).replaceAll('\u00a0', '\\u00a0');
}

/** Reads lines of words and numbers straight from bytes. `#` starts a comment, and a final `\` continues a line. */
export class TextScanner {
  readonly bytes: Uint8Array;
  readonly file: string;
  /** The next byte to read. */
  at: number;
  /** Where the latest word or number began. */
  start: number;
  private readonly origin: number;
  private counted: { at: number; line: number; lineStart: number };

  constructor(bytes: Uint8Array, file: string) {
    // One kind of view, whatever the caller's: Node's Buffer is slower to slice.
    this.bytes = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    this.file = file;
    this.origin = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;
    this.at = this.origin;
    this.start = this.origin;
    this.counted = { at: this.origin, line: 1, lineStart: this.origin };
  }

  /** Lines are counted on demand, going on from the last place asked for. Columns count bytes. */
  place(offset: number = this.start): Place {
    let { at, line, lineStart } = this.counted;
    if (offset < at) [at, line, lineStart] = [this.origin, 1, this.origin];
    for (; at < offset; at++) {
      if (this.bytes[at] === LF || (this.bytes[at] === CR && this.bytes[at + 1] !== LF)) {
        line++;
        lineStart = at + 1;
      }
    }
    this.counted = { at, line, lineStart };
    return { file: this.file, line, column: offset - lineStart + 1 };
  }

  fail(reason: string, offset: number = this.start): never {
    throw new InputError(reason, this.place(offset));
  }

  /** Refuses the latest word or number. */
  expected(what: string): never {
    this.at = this.start;
    const word = this.word();
    const end = this.at < this.bytes.length ? 'the end of the line' : 'the end of the file; is it cut off?';
    return this.fail(`expected ${what}, found ${word === '' ? end : quote(word)}`);
  }

  /** Moves to the line's next word, if it has one. */
  hasWord(): boolean {
    for (;;) {
      let byte = this.peek();
      while (byte === SPACE || byte === TAB) byte = this.peek(++this.at);
      if (byte !== BACKSLASH || !this.continuesLine(this.at)) {
        this.start = this.at;
        return byte !== LF && byte !== CR && byte !== HASH;
      }
      this.skipLine();
    }
  }

  /** Moves to the next word, past empty lines and comments, if the file has one. */
  findWord(): boolean {
    while (!this.hasWord()) {
      if (this.at >= this.bytes.length) return false;
      this.skipLine();
    }
    return true;
  }

  /** Moves past the next line break, whatever comes before it. */
  skipLine(): void {
    let byte = this.peek();
    while (byte !== LF && byte !== CR) byte = this.peek(++this.at);
    this.at = Math.min(this.at + (byte === CR && this.peek(this.at + 1) === LF ? 2 : 1), this.bytes.length);
  }

  skipWords(): void {
    while (this.hasWord()) this.skipWord();
  }

  endLine(): void {
    if (this.hasWord()) this.expected('the end of the line');
  }

  /** Moves past the given byte, if it is next. */
  take(byte: number): boolean {
    if (this.peek() !== byte) return false;
    this.at++;
    return true;
  }

  /** Moves past the given ASCII word, if it is next. */
  takeWord(word: string): boolean {
    for (let i = 0; i < word.length; i++) if (this.peek(this.at + i) !== word.charCodeAt(i)) return false;
    if (!this.endsWord(this.at + word.length)) return false;
    this.at += word.length;
    return true;
  }

  /** Empty at the end of a line. */
  word(): string {
    if (this.hasWord()) this.skipWord();
    return this.text(this.start);
  }

  /** The rest of the line, spaces included. Only a `#` that stands alone starts a comment: `Material #2` is a name. */
  name(): string {
    const words: string[] = [];
    while (this.hasWord() || (this.peek() === HASH && !this.endsWord(this.at + 1))) {
      do this.skipWord();
      while (this.take(HASH));
      const word = this.text(this.start);
      const gap = this.at;
      while (this.take(SPACE) || this.take(TAB));
      words.push(word, this.text(gap) || ' ');
    }
    return words.slice(0, -1).join('');
  }

  /** A signed whole number that starts at the very next byte, or NaN. */
  integer(): number {
    const sign = this.sign();
    const first = this.at;
    const value = this.digits(0);
    return this.at > first ? sign * value : Number.NaN;
  }

  /** The next word as a correctly rounded decimal number. */
  number(): number {
    this.hasWord();
    const sign = this.sign();
    const first = this.at;
    let mantissa = this.digits(0);
    let exponent = 0;
    let isValid = this.at > first;
    if (this.take(DOT)) {
      const fraction = this.at;
      mantissa = this.digits(mantissa);
      exponent = fraction - this.at;
      // Microsoft's C library prints NaN as 1.#IND, which is not 1 and a comment.
      isValid = exponent < 0 || (isValid && this.peek() !== HASH);
    }
    if ((this.peek() | 0x20) === LOWER_E) {
      this.at++;
      exponent += this.integer();
    }
    if (!isValid || Number.isNaN(exponent) || !this.endsWord()) this.expected('a finite number such as -1.5');
    // With both operands exact, one operation rounds once (Clinger, "How to read floating point numbers accurately").
    if (mantissa > Number.MAX_SAFE_INTEGER || Math.abs(exponent) >= POWERS_OF_TEN.length) {
      return Number(this.text(this.start));
    }
    return sign * (exponent < 0 ? mantissa / POWERS_OF_TEN[-exponent] : mantissa * POWERS_OF_TEN[exponent]);
  }

  endsWord(offset: number = this.at): boolean {
    const byte = this.peek(offset);
    if (byte > HASH) return byte === BACKSLASH && this.continuesLine(offset);
    return byte === SPACE || byte === LF || byte === CR || byte === TAB || byte === HASH;
  }

  skipWord(): void {
    while (!this.endsWord()) this.at++;
  }

  /** The file ends as if with a line break. */
  private peek(offset: number = this.at): number {
    return offset < this.bytes.length ? this.bytes[offset] : LF;
  }

  private continuesLine(backslash: number): boolean {
    let next = backslash + 1;
    while (this.peek(next) === SPACE || this.peek(next) === TAB) next++;
    return this.peek(next) === LF || this.peek(next) === CR;
  }

  private sign(): number {
    if (this.take(MINUS)) return -1;
    this.take(PLUS);
    return 1;
  }

  /** Appends the next digits to `value`. */
  private digits(value: number): number {
    let sum = value;
    let at = this.at;
    for (let digit = this.peek(at) - ZERO; digit >= 0 && digit <= 9; digit = this.peek(++at) - ZERO) {
      sum = sum * 10 + digit;
    }
    this.at = at;
    return sum;
  }

  private text(from: number): string {
    if (this.at - from > 65_536) this.fail('this word is longer than 65536 bytes; is this a text file?', from);
    return decoder.decode(this.bytes.subarray(from, this.at));
  }
}
