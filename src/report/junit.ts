/** Verdicts as JUnit XML, which CI systems display. */

import type { Comparison } from '../compare/comparison.ts';
import { type Markup, markup } from './markup.ts';
import { printComparison } from './text.ts';

export interface TestCase {
  readonly name: string;
  /** Without one the case counts as skipped, and `outcome` says why. */
  readonly comparison?: Comparison;
  readonly outcome?: string;
}

function resultOf({ comparison, outcome }: TestCase): Markup {
  if (comparison === undefined) return markup`<skipped message="${outcome}"/>`;
  const { verdict, causes, summary } = comparison;
  const text = printComparison(comparison);
  if (verdict === 'pass') return markup`<system-out>${text}</system-out>`;
  const tag = verdict === 'fail' ? 'failure' : 'error';
  const message = causes[0]?.message ?? summary[0];
  return markup`<${tag} type="${causes[0]?.id ?? verdict}" message="${message}">${text}</${tag}>`;
}

/** An inconclusive case is an error, since CI systems take a skipped one for a success. */
export function printJunit(suite: string, cases: readonly TestCase[]): string {
  const count = (verdict?: string): number => cases.filter(({ comparison }) => comparison?.verdict === verdict).length;
  const totals = markup`tests="${cases.length}" failures="${count('fail')}" errors="${count('inconclusive')}"`;
  const entries = cases.map(
    (entry) => markup`    <testcase classname="${suite}" name="${entry.name}">${resultOf(entry)}</testcase>\n`,
  );
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="etalon" ${totals}>
  <testsuite name="${suite}" ${totals} skipped="${count(undefined)}">
${entries}  </testsuite>
</testsuites>
`.source;
}
