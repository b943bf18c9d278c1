/** Questions lie at the start of `work`, and answers from `ANSWERS` on. Both are structures of arrays. */

import type { u32 } from '../../lang/index.ts';

/** The most items in a run. It is no power of two, so that the arrays do not share a set of the cache. */
export const PROBE_BATCH: u32 = 1040;

export const ANSWERS: u32 = 32 * 1040;
