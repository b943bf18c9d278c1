/** Pearson's test of samples against a density, in two parts: where they land, and how many land at all. */

import { type Integral, integrateBoxes, type Quadrature, sumOf } from './quadrature.ts';

/** If all is well, `value` has the chi-square distribution, or is smaller. */
export interface Statistic {
  readonly value: number;
  readonly freedom: number;
  /** A relative error e in every cell would add this times e^2 to `value`. */
  readonly leverage: number;
}

/** A difference from what was expected, in samples. */
export interface Surplus {
  readonly surplus: number;
  readonly variance: number;
  readonly expected: number;
}

export interface Cell {
  readonly count: number;
  /** The chance that one sample lands in it. */
  readonly chance: Integral;
}

export interface Fit {
  readonly shape: Statistic;
  readonly share: Surplus;
}

const CELLS: number = 64;
/** With fewer, the far tail of the statistic is not that of chi-square. */
const LEAST_EXPECTED: number = 200;
/** In samples: what quadrature may overlook in the corners of large boxes, and what a count near 0 needs. */
const OVERLOOKED: number = 8;

/** Joins neighbours until each has at least the chance `least`. */
function pool(parts: readonly Cell[], least: number): Cell[] {
  const groups: Cell[][] = [[]];
  let filled = 0;
  let left = sumOf(parts.map(({ chance }) => chance)).value;
  for (const part of parts) {
    if (filled >= least && left >= least) {
      groups.push([]);
      filled = 0;
    }
    groups[groups.length - 1].push(part);
    filled += part.chance.value;
    left -= part.chance.value;
  }
  return groups.map((group) => ({
    count: group.reduce((sum, { count }) => sum + count, 0),
    chance: sumOf(group.map(({ chance }) => chance)),
  }));
}

/** Given how many samples landed, so that it is independent of the share. */
function shapeOf(parts: readonly Cell[], landed: number, total: number): Statistic {
  if (total === 0 || landed < 2 * LEAST_EXPECTED) return { value: 0, freedom: 0, leverage: 0 };
  const scale = landed / total;
  const cells = pool(parts, Math.max(total / CELLS, LEAST_EXPECTED / scale));
  let value = 0;
  let leverage = 0;
  for (const { count, chance } of cells) {
    const expected = scale * chance.value;
    const variance = expected + scale * scale * chance.variance;
    value += (count - expected) ** 2 / variance;
    leverage += expected ** 2 / variance;
  }
  return { value, freedom: cells.length - 1, leverage };
}

/** `drawn` also counts the samples that landed nowhere: those that were absorbed, or came from a delta lobe. */
export function fitCells(parts: readonly Cell[], drawn: number): Fit {
  const landed = parts.reduce((sum, { count }) => sum + count, 0);
  const total = sumOf(parts.map(({ chance }) => chance));
  const expected = drawn * total.value;
  const binomial = Math.max(expected * (1 - total.value), landed * (1 - landed / drawn));
  const variance = binomial + drawn * drawn * total.variance + OVERLOOKED ** 2;
  return { shape: shapeOf(parts, landed, total.value), share: { surplus: landed - expected, variance, expected } };
}

/** `densities` are those at the quadrature's nodes. */
export function fitDensity(quadrature: Quadrature, densities: ArrayLike<number>, drawn: number): Fit {
  const chances = integrateBoxes(quadrature, densities);
  return fitCells(
    quadrature.boxes.map(({ count }, box) => ({ count, chance: chances[box] })),
    drawn,
  );
}

/** Of independent surpluses together. */
export function surplusStatistic(parts: readonly Surplus[]): Statistic {
  const sum = (key: keyof Surplus): number => parts.reduce((total, part) => total + part[key], 0);
  const variance = sum('variance');
  return { value: sum('surplus') ** 2 / variance, freedom: 1, leverage: sum('expected') ** 2 / variance };
}

/** Of independent statistics together. */
export function jointStatistic(parts: readonly Statistic[]): Statistic {
  const sum = (key: keyof Statistic): number => parts.reduce((total, part) => total + part[key], 0);
  return { value: sum('value'), freedom: sum('freedom'), leverage: sum('leverage') };
}
