import { InputError } from '../../../io/input-error.ts';

/** Reads little-endian fields in turn, and refuses to read past the end. */
export class Cursor {
  at: number = 0;
  private readonly bytes: Uint8Array;
  private readonly overrun: () => InputError;

  constructor(bytes: Uint8Array, overrun: () => InputError = damaged) {
    this.bytes = bytes;
    this.overrun = overrun;
  }

  get left(): number {
    return this.bytes.length - this.at;
  }

  take(length: number): Uint8Array {
    if (!(length >= 0 && length <= this.left)) throw this.overrun();
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  unsigned(size: number): number {
    return this.take(size).reduceRight((value, byte) => 256 * value + byte, 0);
  }

  int32(): number {
    return this.unsigned(4) | 0;
  }

  float32(): number {
    return new Float32Array(Int32Array.of(this.int32()).buffer)[0];
  }

  /** Text that ends with a zero byte. */
  text(): string {
    const text = new TextDecoder().decode(this.take(this.bytes.indexOf(0, this.at) - this.at));
    this.at++;
    return text;
  }

  /** Whether a zero byte ends a list here. If so, it is passed. */
  endsList(): boolean {
    if (this.unsigned(1) === 0) return true;
    this.at--;
    return false;
  }
}

/** The loop over chunks adds the place. */
export function damaged(): InputError {
  return new InputError('the pixels of this chunk are damaged');
}
