/** Splits a run of primitives in two by the surface area heuristic, over bins (Wald, 2007). */

import { type f32, type Lanes, lanes, max, min, toF32, toI32, u32 } from '../../lang/index.ts';
import { NONE, work } from '../bindings.ts';
import { FAR } from '../geometry/ray.ts';
import { tree } from './bindings.ts';
import { BOX_WORDS, type Box, boxOf, centroid, emptyBox, halfArea, loadBox, storeBox, unite } from './box.ts';

const MAX_BINS: u32 = 32;

/** A bin is a box, then how many primitives it holds, then the cost of all bins from it upwards. */
const BIN_COUNT: u32 = BOX_WORDS;
const BIN_COST: u32 = BOX_WORDS + 1;
const BIN_WORDS: u32 = BOX_WORDS + 4;
export const BINS_WORDS: u32 = 3 * MAX_BINS * BIN_WORDS;

/** Maps centroids to bins, along each axis. */
interface Binning {
  readonly low: Lanes<f32>;
  readonly perUnit: Lanes<f32>;
  readonly bins: u32;
}

/** The plane below bin `bin` of an axis. */
interface Cut {
  readonly axis: u32;
  readonly bin: u32;
}

function binAt(axis: u32, bin: u32): u32 {
  return tree.bins + (axis * MAX_BINS + bin) * BIN_WORDS;
}

/** Fractional: the whole part is the bin. Run as written, a centroid may lie outside its stored, rounded bounds. */
function binsOf(box: Box, binning: Binning): Lanes<f32> {
  const center = centroid(box);
  const last = toF32(binning.bins - 1);
  return lanes((i) => min(max((center[i] - binning.low[i]) * binning.perUnit[i], 0), last));
}

function addToBin(at: u32, box: Box): void {
  storeBox(at, unite(loadBox(at), box));
  work.u32[at + BIN_COUNT] += 1;
}

function fillBins(begin: u32, end: u32, binning: Binning): void {
  for (let axis: u32 = 0; axis < 3; axis++) {
    for (let bin: u32 = 0; bin < binning.bins; bin++) {
      storeBox(binAt(axis, bin), emptyBox());
      work.u32[binAt(axis, bin) + BIN_COUNT] = 0;
    }
  }
  for (let primitive = begin; primitive < end; primitive++) {
    const box = loadBox(boxOf(primitive));
    const place = binsOf(box, binning);
    const bin = lanes((i) => u32(toI32(place[i])));
    addToBin(binAt(0, bin[0]), box);
    addToBin(binAt(1, bin[1]), box);
    addToBin(binAt(2, bin[2]), box);
  }
}

/**
 * A leaf costs the same however full it is, and so does a node. So a side is counted in whole leaves and nodes.
 * The last small term keeps a large primitive from filling its leaf with small ones.
 */
function sideCost(box: Box, count: u32): f32 {
  const leaves = tree.leafSize === 1 ? count : (count + 3) >>> 2;
  const inner = leaves <= 1 ? 0 : leaves <= 4 ? 1 : 1 + ((leaves + 3) >>> 2);
  return halfArea(box) * toF32(32 * (leaves + inner) + count);
}

/** Its axis is `NONE` if no plane has primitives on both sides. */
function cheapestCut(bins: u32, total: u32): Cut {
  let best: Cut = { axis: NONE, bin: 0 };
  let bestCost = FAR;
  for (let axis: u32 = 0; axis < 3; axis++) {
    let box = emptyBox();
    let count: u32 = 0;
    for (let bin = bins - 1; bin > 0; bin--) {
      box = unite(box, loadBox(binAt(axis, bin)));
      count += work.u32[binAt(axis, bin) + BIN_COUNT];
      work.f32[binAt(axis, bin) + BIN_COST] = sideCost(box, count);
    }
    box = emptyBox();
    count = 0;
    for (let bin: u32 = 1; bin < bins; bin++) {
      box = unite(box, loadBox(binAt(axis, bin - 1)));
      count += work.u32[binAt(axis, bin - 1) + BIN_COUNT];
      const cost = sideCost(box, count) + work.f32[binAt(axis, bin) + BIN_COST];
      if (cost < bestCost && count > 0 && count < total) {
        bestCost = cost;
        best = { axis, bin };
      }
    }
  }
  return best;
}

/** Every primitive is swapped, whichever side it is on: that is quicker than a branch that cannot be predicted. */
function partition(begin: u32, end: u32, binning: Binning, cut: Cut): u32 {
  const plane = toF32(cut.bin);
  let middle = begin;
  for (let primitive = begin; primitive < end; primitive++) {
    const box = loadBox(boxOf(primitive));
    const id = work.u32[tree.ids + primitive];
    storeBox(boxOf(primitive), loadBox(boxOf(middle)));
    work.u32[tree.ids + primitive] = work.u32[tree.ids + middle];
    storeBox(boxOf(middle), box);
    work.u32[tree.ids + middle] = id;
    middle += binsOf(box, binning)[cut.axis] < plane ? 1 : 0;
  }
  return middle;
}

/**
 * Reorders two or more primitives, and returns where the second part begins. Neither part is empty.
 * @outlined
 */
export function splitRun(begin: u32, end: u32, centroids: Box): u32 {
  const bins = min(MAX_BINS, 4 + ((end - begin) >>> 1));
  const extent = lanes((i) => centroids.high[i] - centroids.low[i]);
  const perUnit = lanes((i) => (0.999 * toF32(bins)) / max(extent[i], 2 ** -100));
  const binning: Binning = { low: centroids.low, perUnit, bins };
  fillBins(begin, end, binning);
  const cut = cheapestCut(bins, end - begin);
  if (cut.axis === NONE) return (begin + end) >>> 1;
  return partition(begin, end, binning, cut);
}
