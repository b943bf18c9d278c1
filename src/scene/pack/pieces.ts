import { type Arena, viewArena } from '../../lang/index.ts';

/** An arena in the making. Its size is known only once every piece has been added. */
export class Pieces {
  words: number = 0;
  private readonly pieces: { readonly at: number; readonly data: Uint32Array }[] = [];

  /** Adds zeros at offset `words`, and returns them to be filled. Each piece starts on a cache line. */
  add(words: number): Arena {
    const data = new Uint32Array(words);
    this.pieces.push({ at: this.words, data });
    this.words += Math.ceil(words / 16) * 16;
    return viewArena(data);
  }

  copyTo(target: Uint32Array): void {
    for (const { at, data } of this.pieces) target.set(data, at);
  }
}
