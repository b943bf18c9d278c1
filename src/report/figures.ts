/** A comparison's numbers as people read them, on the terminal and in the report. */

import type { Exactness } from '../compare/comparison.ts';
import type { Metrics } from './measure.ts';

export function printFigure(value: number): string {
  const rounded = Number(value.toPrecision(3));
  return rounded !== 0 && Math.abs(rounded) < 1e-4 ? rounded.toExponential() : String(rounded);
}

export function printPercent(fraction: number): string {
  return `${printFigure(100 * fraction)}%`;
}

export function printBias(fraction: number): string {
  return `${fraction > 0 ? '+' : ''}${printPercent(fraction)}`;
}

export function metricRows({ mse, relativeMse, psnr, flip }: Metrics): [name: string, value: string][] {
  const rows: [string, string][] = [
    ['MSE', printFigure(mse)],
    ['relative MSE', printFigure(relativeMse)],
    ['PSNR', `${printFigure(psnr)} dB`],
  ];
  return flip ? [...rows, [`${flip.range.toUpperCase()} FLIP`, printFigure(flip.mean)]] : rows;
}

export function histogramRows({ histogram }: Exactness): [ulps: string, pixels: number][] {
  return histogram.map(({ ulps, pixels }, bin) => {
    const least = bin === 0 ? 0 : histogram[bin - 1].ulps + 1;
    return [least === ulps ? String(ulps) : `${least} to ${ulps}`, pixels];
  });
}
