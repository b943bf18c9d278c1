/**
 * Exclusive scan and compaction with no barriers or atomics, so that workers and GPUs run the same code.
 * Level 0 is the values. Each higher level holds the totals of the blocks of the level below. `totalBlocks` runs
 * on levels 1 to `SCAN_LEVELS`, then `scanBlocks` on the same levels downwards, each over that level's entries.
 */

import { min, u32 } from '../../lang/index.ts';
import { queue, work } from '../bindings.ts';

const SCAN_BLOCK_BITS: u32 = 7;
export const SCAN_BLOCK: u32 = 2 ** SCAN_BLOCK_BITS;
export const SCAN_LEVELS: u32 = 3;

/** The most values that one scan takes. */
export const SCAN_CAPACITY: u32 = SCAN_BLOCK ** SCAN_LEVELS;
export const SCAN_TOTALS: u32 = 1 + SCAN_BLOCK + SCAN_BLOCK ** 2;

function levelStart(level: u32): u32 {
  return level === 0 ? queue.values : queue.totals + (level === 3 ? 0 : level === 2 ? 1 : 1 + SCAN_BLOCK);
}

/** The end of a block of the level below the current one. */
function blockEnd(block: u32): u32 {
  const bits = SCAN_BLOCK_BITS * (queue.level - 1);
  return min((block + 1) * SCAN_BLOCK, (queue.count + u32(1 << bits) - 1) >>> bits);
}

/** Stage. Sums wrap. */
export function totalBlocks(block: u32): void {
  const below = levelStart(queue.level - 1);
  const end = blockEnd(block);
  let total: u32 = 0;
  for (let i = block * SCAN_BLOCK; i < end; i++) total = u32(total + work.u32[below + i]);
  work.u32[levelStart(queue.level) + block] = total;
}

/** Stage. Totals are scanned in place, and the values into `offsets`. */
export function scanBlocks(block: u32): void {
  const below = levelStart(queue.level - 1);
  const scanned = queue.level === 1 ? queue.offsets : below;
  const end = blockEnd(block);
  let before: u32 = 0;
  if (queue.level < SCAN_LEVELS) before = work.u32[levelStart(queue.level) + block];
  for (let i = block * SCAN_BLOCK; i < end; i++) {
    const value = work.u32[below + i];
    work.u32[scanned + i] = before;
    before = u32(before + value);
  }
}

/** Stage, over the queue, after a scan. The kept items stay in order. */
export function scatterKept(item: u32): void {
  if (work.u32[queue.values + item] !== 0) {
    work.u32[queue.kept + work.u32[queue.offsets + item]] = work.u32[queue.items + item];
  }
}
