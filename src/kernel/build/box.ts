import { abs, type f32, type Lanes, lanes, loadLanes, max, min, storeLanes, type u32 } from '../../lang/index.ts';
import { work } from '../bindings.ts';
import { FAR } from '../geometry/ray.ts';
import { ROUNDOFF } from '../math/vector.ts';
import { tree } from './bindings.ts';

/** The lanes are x, y, z and one that means nothing. */
export interface Box {
  readonly low: Lanes<f32>;
  readonly high: Lanes<f32>;
}

export const BOX_WORDS: u32 = 8;

export function emptyBox(): Box {
  return { low: lanes((_) => FAR), high: lanes((_) => -FAR) };
}

export function loadBox(at: u32): Box {
  return { low: loadLanes(work.f32, at), high: loadLanes(work.f32, at + 4) };
}

export function storeBox(at: u32, box: Box): void {
  storeLanes(work.f32, at, box.low);
  storeLanes(work.f32, at + 4, box.high);
}

export function boxOf(primitive: u32): u32 {
  return tree.boxes + primitive * BOX_WORDS;
}

export function unite(a: Box, b: Box): Box {
  return { low: lanes((i) => min(a.low[i], b.low[i])), high: lanes((i) => max(a.high[i], b.high[i])) };
}

/** Twice the centre. */
export function centroid(box: Box): Lanes<f32> {
  return lanes((i) => box.low[i] + box.high[i]);
}

/** Half the surface area, or 0 for an empty box. */
export function halfArea(box: Box): f32 {
  const size = lanes((i) => max(0, box.high[i] - box.low[i]));
  return size[0] * (size[1] + size[2]) + size[1] * size[2];
}

/**
 * Stage, over the primitives: widens a box by the rounding of its corners and of the tests on what it holds. The
 * padding of two axes also covers an error along the third, so a flat box stays flat, and a ray that leaves a
 * floor does not test that floor again.
 */
export function padBoxes(item: u32): void {
  const box = loadBox(boxOf(item));
  const size = lanes((i) => box.high[i] - box.low[i]);
  const longest = max(max(size[0], size[1]), size[2]);
  const middling = max(min(size[0], size[1]), min(max(size[0], size[1]), size[2]));
  const rounding = lanes((i) => 4 * ROUNDOFF * max(abs(box.low[i]), abs(box.high[i])));
  const pad = lanes((i) =>
    size[i] < middling
      ? 16 * ROUNDOFF * size[i] + min(rounding[i], 4 * size[i])
      : 24 * ROUNDOFF * longest + rounding[i],
  );
  storeBox(boxOf(item), { low: lanes((i) => box.low[i] - pad[i]), high: lanes((i) => box.high[i] + pad[i]) });
  work.u32[tree.ids + item] = item;
}
