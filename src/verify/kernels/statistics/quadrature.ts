/** Integrals over boxes, by one jittered point in each of their strata: unbiased, and with an estimate of the error. */

import { emptyPoints, type Points, type RandomColumns } from '../columns.ts';
import { type Box, boxesAbout } from './boxes.ts';
import type { Chart } from './chart.ts';

/** Along each side of a box. It is even, since neighbours are paired. */
const STRATA: number = 6;
const NODES: number = STRATA * STRATA;

export interface Integral {
  readonly value: number;
  /** From the differences of neighbouring strata, so it errs on the high side. */
  readonly variance: number;
}

export interface Quadrature {
  readonly boxes: readonly Box[];
  /** Where the integrand is needed. */
  readonly nodes: Points;
  readonly weights: Float64Array;
}

function flatten(chart: Chart, { x, y, z }: Points): [Float64Array, Float64Array] {
  const [s, t] = [new Float64Array(x.length), new Float64Array(x.length)];
  for (let index = 0; index < x.length; index++) {
    const flat = chart.flatten(x[index], y[index], z[index]);
    s[index] = flat.x;
    t[index] = flat.y;
  }
  return [s, t];
}

/** The samples decide only how fine the rule is in each place, so wrong samples cannot bias it. */
export function quadratureAbout(chart: Chart, samples: Points, random: RandomColumns): Quadrature {
  const boxes = boxesAbout(flatten(chart, samples));
  const nodes = emptyPoints(boxes.length * NODES);
  const weights = new Float64Array(boxes.length * NODES);
  const jitter = random.units(2 * weights.length);
  let at = 0;
  for (const { low, size } of boxes) {
    const [width, height] = [size[0] / STRATA, size[1] / STRATA];
    for (let row = 0; row < STRATA; row++) {
      for (let column = 0; column < STRATA; column++, at++) {
        const node = chart.lift(
          low[0] + (column + jitter[2 * at]) * width,
          low[1] + (row + jitter[2 * at + 1]) * height,
        );
        nodes.x[at] = node.x;
        nodes.y[at] = node.y;
        nodes.z[at] = node.z;
        weights[at] = node.measure * width * height;
      }
    }
  }
  return { boxes, nodes, weights };
}

/** `values` are the integrand's at the nodes. */
export function integrateBoxes({ boxes, weights }: Quadrature, values: ArrayLike<number>): Integral[] {
  return boxes.map((_, box) => {
    let value = 0;
    let variance = 0;
    for (let row = 0; row < STRATA; row += 2) {
      // Pairs are diagonal neighbours, which an edge along either axis parts.
      for (let column = 0; column < STRATA; column++) {
        const first = box * NODES + row * STRATA + column;
        const second = first + STRATA + (column % 2 === 0 ? 1 : -1);
        const a = values[first] * weights[first];
        const b = values[second] * weights[second];
        value += a + b;
        variance += (a - b) * (a - b);
      }
    }
    return { value, variance };
  });
}

export function sumOf(integrals: readonly Integral[]): Integral {
  return {
    value: integrals.reduce((sum, { value }) => sum + value, 0),
    variance: integrals.reduce((sum, { variance }) => sum + variance, 0),
  };
}
