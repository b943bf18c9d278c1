/** The cases of the kernel language, as jobs. */

import { type Case, mismatches } from '../compiler/case.ts';
import { CONTROL_CASES } from '../compiler/control-cases.ts';
import { OPERATOR_CASES } from '../compiler/operator-cases.ts';
import { INPUT_WORDS, ROW_WORDS } from '../kernels/rows.ts';
import type { Check, Job } from './job.ts';
import { shaderMismatches } from './shader-floats.ts';

const CASES: readonly Case[] = [...OPERATOR_CASES, ...CONTROL_CASES];

export const CASE_MODULES: readonly string[] = [...new Set(CASES.map(({ module }) => module))];

function checkOf(each: Case): Check {
  return {
    fact: each.fact,
    faults(work, floats) {
      const outputs = each.rows.map((_, item) => work.subarray(item * ROW_WORDS + INPUT_WORDS, (item + 1) * ROW_WORDS));
      return (floats === 'exact' ? mismatches : shaderMismatches)(each, outputs);
    },
  };
}

/** The cases of one stage share its rows, and so one job. */
export function caseJobs(module: string): Job[] {
  const cases = CASES.filter((each) => each.module === module);
  return [...new Set(cases.map(({ stage }) => stage))].map((stage) => {
    const sharing = cases.filter((each) => each.stage === stage);
    const { rows } = sharing[0];
    const work = new Uint32Array(rows.length * ROW_WORDS);
    for (const [item, row] of rows.entries()) work.set(row, item * ROW_WORDS);
    return {
      name: `${module}-${stage}`,
      work,
      launches: [{ stage, items: rows.length }],
      checks: sharing.map(checkOf),
    };
  });
}
