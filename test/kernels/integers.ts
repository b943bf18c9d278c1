/** The kernels that must be exact on every target: the samplers, scan and compaction. */

import { work } from '../../src/kernel/bindings.ts';
import { toUnit } from '../../src/kernel/sampling/pcg.ts';
import { draw, startSampler } from '../../src/kernel/sampling/sampler.ts';
import type { u32 } from '../../src/lang/index.ts';

export * from '../../src/kernel/bindings.ts';
export { scanBlocks, scatterKept, totalBlocks } from '../../src/kernel/queue/scan.ts';

const DRAWS: u32 = 3;
export const DRAW_ROW_WORDS: u32 = 2 + 5 * DRAWS;

/** A row holds a pixel and a sample. Each draw adds its four words, and the first of them as a float. */
export function drawWords(item: u32): void {
  const row = item * DRAW_ROW_WORDS;
  let sampler = startSampler(work.u32[row], work.u32[row + 1]);
  for (let slot: u32 = 0; slot < DRAWS; slot++) {
    const drawn = draw(sampler, slot);
    const at = row + 2 + 5 * slot;
    work.u32[at] = drawn.words.x;
    work.u32[at + 1] = drawn.words.y;
    work.u32[at + 2] = drawn.words.z;
    work.u32[at + 3] = drawn.words.w;
    work.f32[at + 4] = toUnit(drawn.words.x);
    sampler = drawn.next;
  }
}
