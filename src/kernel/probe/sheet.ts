/** Questions lie at the start of `work`, and answers from `ANSWERS` on. Both are structures of arrays. */

import { F32, type Layout, layout, type u32 } from '../../lang/index.ts';
import type { Vec2 } from '../math/vector.ts';

/** The most items in a run. It is no power of two, so that the arrays do not share a set of the cache. */
export const PROBE_BATCH: u32 = 1040;

export const ANSWERS: u32 = 32 * PROBE_BATCH;

export const UNIT_PAIR: Layout<Vec2> = layout({ x: F32, y: F32 });
