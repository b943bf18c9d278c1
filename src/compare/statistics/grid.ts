/** Sums of a pair's differences under tents, which are centred on every fourth pixel and add up to 1 everywhere. */

import type { Losses, Pair } from './pair.ts';

export const SPACING: number = 4;

/**
 * A pixel that an edge barely touches can miss the far side in all its samples, and so can its neighbours along the
 * edge. This share of the edge's height, times the difference, stands in for the variance that they do not show.
 */
const EDGE_SHARE: number = 1 / 8;

/** Each array has three channels for each point. */
export interface Grid {
  readonly width: number;
  readonly height: number;
  readonly difference: Float64Array;
  /** Of squared differences. Where there is no bias, that is an estimate of the variance. */
  readonly variance: Float64Array;
  readonly reference: Float64Array;
  readonly deficit?: Float64Array;
  readonly excess?: Float64Array;
}

export function varianceOf(difference: number, edge: number): number {
  return difference * difference + EDGE_SHARE * Math.abs(difference) * edge;
}

/** Adds one row of pixels to the two rows of points that it lies between. */
function addRow(sums: Float64Array, gridWidth: number, y: number, row: Float32Array | Float64Array): void {
  const lower = (y % SPACING) / SPACING;
  const above = 3 * gridWidth * Math.floor(y / SPACING);
  const below = above + 3 * gridWidth;
  for (let channel = 0; channel < 3; channel++) {
    let carried = 0;
    for (let point = channel, at = channel; point < 3 * gridWidth; point += 3, at += 3 * SPACING) {
      const right = 0.25 * row[at + 3] + 0.5 * row[at + 6] + 0.75 * row[at + 9];
      const sum = carried + row[at] + row[at + 3] + row[at + 6] + row[at + 9] - right;
      carried = right;
      sums[above + point] += sum - lower * sum;
      sums[below + point] += lower * sum;
    }
  }
}

export function gridOf({ reference, candidate }: Pair, { skipped, deficit, excess }: Losses): Grid {
  const [width, height] = [candidate.width, candidate.height].map((side) => Math.floor((side - 1) / SPACING) + 2);
  const sums = (): Float64Array => new Float64Array(3 * width * height);
  const grid = {
    width,
    height,
    difference: sums(),
    variance: sums(),
    reference: sums(),
    deficit: deficit && sums(),
    excess: excess && sums(),
  };
  const [differences, variances, values] = [0, 1, 2].map(() => new Float64Array(3 * SPACING * width));
  const [known, tested, length] = [reference.pixels, candidate.pixels, 3 * candidate.width];

  function addLoss(to: Float64Array | undefined, loss: Float32Array | undefined, y: number): void {
    if (!to || !loss) return;
    for (let i = 0, at = y * length; i < length; i++, at++) values[i] = skipped?.[at] ? 0 : loss[at];
    addRow(to, width, y, values);
  }

  for (let y = 0; y < candidate.height; y++) {
    const up = y > 0 ? length : 0;
    const down = y < candidate.height - 1 ? length : 0;
    for (let i = 0, at = y * length; i < length; i++, at++) {
      const counts = skipped === undefined ? 1 : 1 - skipped[at];
      const across = known[i + 3 < length ? at + 3 : at] - known[i >= 3 ? at - 3 : at];
      const difference = counts * (tested[at] - known[at]);
      differences[i] = difference;
      variances[i] = varianceOf(difference, Math.abs(across) + Math.abs(known[at + down] - known[at - up]));
      values[i] = counts * Math.abs(known[at]);
    }
    addRow(grid.difference, width, y, differences);
    addRow(grid.variance, width, y, variances);
    addRow(grid.reference, width, y, values);
    addLoss(grid.deficit, deficit, y);
    addLoss(grid.excess, excess, y);
  }
  return grid;
}

/** Along one axis: the sums under tents that reach `reach` points each way, centred on every `reach`th point. */
function widenAxis(
  sums: Float64Array,
  lines: number,
  points: number,
  size: number,
  reach: number,
  squared: boolean,
): Float64Array {
  const kept = Math.floor((points - 1) / reach) + 2;
  const wide = new Float64Array(lines * kept * size);
  for (let line = 0, from = 0; line < lines; line++) {
    for (let point = 0; point < points; point++) {
      const share = (point % reach) / reach;
      const near = squared ? (1 - share) * (1 - share) : 1 - share;
      const far = squared ? share * share : share;
      for (let to = (line * kept + Math.floor(point / reach)) * size, end = to + size; to < end; to++, from++) {
        wide[to] += near * sums[from];
        wide[to + size] += far * sums[from];
      }
    }
  }
  return wide;
}

/** The same sums under tents `reach` times as wide. Variances take the squares of the weights, or a little more. */
export function widen(grid: Grid, reach: number): Grid {
  const [width, height] = [grid.width, grid.height].map((side) => Math.floor((side - 1) / reach) + 2);
  const both = (sums: Float64Array, squared: boolean = false): Float64Array =>
    widenAxis(widenAxis(sums, 1, grid.height, 3 * grid.width, reach, squared), height, grid.width, 3, reach, squared);
  return {
    width,
    height,
    difference: both(grid.difference),
    variance: both(grid.variance, true),
    reference: both(grid.reference),
    deficit: grid.deficit && both(grid.deficit),
    excess: grid.excess && both(grid.excess),
  };
}

/** A grid of one point, which holds the whole image. */
export function total(grid: Grid): Grid {
  const all = (sums: Float64Array): Float64Array => {
    const channels = new Float64Array(3);
    for (let at = 0; at < sums.length; at++) channels[at % 3] += sums[at];
    return channels;
  };
  const { difference, variance, reference, deficit, excess } = grid;
  return {
    width: 1,
    height: 1,
    difference: all(difference),
    variance: all(variance),
    reference: all(reference),
    deficit: deficit && all(deficit),
    excess: excess && all(excess),
  };
}
