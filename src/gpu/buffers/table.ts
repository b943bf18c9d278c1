import { type Arena, read, viewArena, write } from '../../lang/index.ts';
import { type Declared, wordsOf } from './records.ts';

/** An array of records that is filled from its start. */
export class Table<T> {
  length: number = 0;
  private readonly record: Declared<T>;
  private readonly arena: Arena;

  constructor(record: Declared<T>, capacity: number) {
    this.record = record;
    this.arena = viewArena(new Uint32Array(capacity * wordsOf(record)));
  }

  /** Adds zeroed records, and returns the index of the first. */
  reserve(count: number): number {
    this.length += count;
    return this.length - count;
  }

  get(index: number): T {
    return read(this.arena, this.record.shape, index * wordsOf(this.record), 1);
  }

  set(index: number, value: T): void {
    write(this.arena, this.record.shape, index * wordsOf(this.record), 1, value);
  }

  get bytes(): Uint8Array {
    return new Uint8Array(this.arena.u32.buffer, 0, 4 * this.length * wordsOf(this.record));
  }
}
