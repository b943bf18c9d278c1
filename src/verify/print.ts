/** A verification as a table. */

import { percent } from '../compare/statistics/verdict.ts';
import { type CheckResult, titleOf } from './catalog.ts';
import type { Verification } from './verify.ts';

function figure(value: number): string {
  return Number.isInteger(value) && Math.abs(value) < 1e6 ? `${value}` : value.toExponential(1);
}

function rowOf(check: CheckResult): string[] {
  const { passed, name, measured, limit, smallestVisible } = check;
  const sees = smallestVisible === 0 ? 'any' : percent(smallestVisible);
  return [passed ? 'ok' : 'FAIL', name, check.figure, figure(measured), figure(limit), sees];
}

function printGroup(group: string, checks: readonly CheckResult[]): string {
  const rows = [['', group.toUpperCase(), 'figure', 'measured', 'limit', 'sees'], ...checks.map(rowOf)];
  const widths = rows[0].map((_, column) => Math.max(4, ...rows.map((row) => row[column].length)));
  const pad = (cell: string, column: number): string => cell[column < 3 ? 'padEnd' : 'padStart'](widths[column]);
  return rows.map((row) => row.map(pad).join('  ')).join('\n');
}

export function printVerification({ checks, notRun, seconds }: Verification): string {
  const groups = [...new Set(checks.map(({ group }) => group))];
  const tables = groups.map((name) =>
    printGroup(
      name,
      checks.filter(({ group }) => group === name),
    ),
  );
  const failed = checks.filter(({ passed }) => !passed);
  const failures = failed.map((check) => `FAIL  ${titleOf(check)}${check.detail ? `\n      ${check.detail}` : ''}`);
  const counts = `${checks.length - failed.length} passed, ${failed.length} failed${notRun > 0 ? `, ${notRun} not run` : ''}`;
  const legend = '"sees" is the smallest relative error that would have failed.';
  return [...tables, ...failures, `${legend}\n${counts}, in ${seconds.toFixed(1)} s`].join('\n\n');
}
