/** Cuts the unit square into boxes that are small wherever samples are dense, so that no narrow peak is missed. */

export interface Box {
  readonly low: readonly [number, number];
  readonly size: readonly [number, number];
  /** How many samples lie in it. */
  readonly count: number;
}

/** A box holds at most this share of the samples, unless they are few. */
const MOST_SHARE: number = 2 ** -10;
const FEW_SAMPLES: number = 64;
/** Even where nothing was drawn there are boxes enough to find a density that should not be there. */
const LEAST_DEPTH: number = 8;
/** Beyond this, f32 cannot tell a box's points apart. */
const MOST_DEPTH: number = 42;

type Coordinates = readonly [Float64Array, Float64Array];

/** Whether a few samples lie so far to one side that the density must be steep. */
function isLopsided(coordinates: Coordinates, { low, size, count }: Box, first: number): boolean {
  if (count < 3) return false;
  return coordinates.some((values, axis) => {
    let sum = 0;
    for (let index = first; index < first + count; index++) sum += values[index];
    return Math.abs((sum / count - low[axis]) / size[axis] - 0.5) > 0.25;
  });
}

/** Moves the samples whose key is below `middle` to the front of the range, and returns where the others start. */
function partition(keys: Float64Array, others: Float64Array, middle: number, first: number, end: number): number {
  let next = first;
  for (let index = first; index < end; index++) {
    const key = keys[index];
    const other = others[index];
    keys[index] = keys[next];
    others[index] = others[next];
    keys[next] = key;
    others[next] = other;
    next += Number(key < middle);
  }
  return next;
}

/** Boxes that are near in the list are near in the square. The samples are reordered. */
export function boxesAbout(coordinates: Coordinates): Box[] {
  const boxes: Box[] = [];
  const most = Math.max(FEW_SAMPLES, MOST_SHARE * coordinates[0].length);
  function divide(box: Box, first: number, depth: number): void {
    const { low, count } = box;
    const coarse = depth < LEAST_DEPTH || count > most || isLopsided(coordinates, box, first);
    if (!coarse || depth === MOST_DEPTH) return void boxes.push(box);
    const axis = depth % 2;
    const size: Box['size'] = axis === 0 ? [box.size[0] / 2, box.size[1]] : [box.size[0], box.size[1] / 2];
    const middle: Box['low'] = axis === 0 ? [low[0] + size[0], low[1]] : [low[0], low[1] + size[1]];
    const split = partition(coordinates[axis], coordinates[1 - axis], middle[axis], first, first + count);
    divide({ low, size, count: split - first }, first, depth + 1);
    divide({ low: middle, size, count: first + count - split }, split, depth + 1);
  }
  divide({ low: [0, 0], size: [1, 1], count: coordinates[0].length }, 0, 0);
  return boxes;
}
