/** Comparisons as plain text. */

import type { Comparison, Exactness } from '../compare/comparison.ts';
import type { Climb } from '../compare/ladder.ts';
import { histogramRows, metricRows } from './figures.ts';
import type { Metrics } from './measure.ts';

function causeLines({ causes }: Pick<Comparison, 'causes'>): string[] {
  return causes.map(({ id, message }) => `cause ${id}: ${message}`);
}

function metricLines(metrics: Metrics | undefined): string[] {
  const figures = metrics && metricRows(metrics).map((row) => row.join(' '));
  return figures ? [figures.join(', ')] : [];
}

function exactLines(exactness: Exactness): string[] {
  if (exactness.differing === 0) return [];
  const rows = [['ULPs', 'pixels'], ...histogramRows(exactness).filter(([, pixels]) => pixels > 0)];
  return rows.map(([ulps, pixels]) => `${String(ulps).padStart(24)}${String(pixels).padStart(10)}`);
}

export function printComparison(comparison: Comparison, metrics?: Metrics): string {
  const { verdict, summary, exactness } = comparison;
  return [
    verdict.toUpperCase(),
    ...summary,
    ...causeLines(comparison),
    ...(exactness ? exactLines(exactness) : []),
    ...metricLines(metrics),
  ].join('\n');
}

export function printClimb(climb: Climb, metrics?: Metrics): string {
  const width = Math.max(...climb.rungs.map(({ name }) => name.length));
  const table = climb.rungs.map(({ name, outcome }) => `${name.padEnd(width)}  ${outcome}`);
  return [
    ...table,
    '',
    climb.verdict.toUpperCase(),
    ...climb.summary,
    ...causeLines(climb),
    ...metricLines(metrics),
  ].join('\n');
}
