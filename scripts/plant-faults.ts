/**
 * Plants faults in a copy of the kernels, one at a time, and prints the check of `etalon verify` that catches each.
 * Exits with 1 if any survives, or no longer applies. After `npm run build`:
 *
 *     npx tsx scripts/plant-faults.ts [PATTERN]
 *
 * PATTERN picks faults by name.
 */

import { titleOf } from '../src/verify/catalog.ts';
import { firstFailure, replaceKernel, withCopy } from './faults/copy.ts';
import { type Fault, faultySource } from './faults/fault.ts';
import { FAULTS } from './faults/table.ts';

/** The title of a check that fails, if any does. */
function catcherOf(fault: Fault): string | undefined {
  return withCopy((copy) => {
    replaceKernel(copy, fault.file, faultySource(fault));
    const failure = firstFailure(copy, fault.tryFirst) ?? firstFailure(copy, '');
    return failure && titleOf(failure);
  });
}

/** A check that fails on right kernels too has caught nothing. */
function requirePassWithoutFault(titles: readonly string[]): void {
  const literals = titles.map((title) => title.replace(/[^\w ]/g, '\\$&'));
  const failure = withCopy((copy) => firstFailure(copy, `^(${literals.join('|')})$`));
  if (failure) throw new Error(`"${titleOf(failure)}" fails with no fault planted: ${failure.detail}`);
}

function plantAll(faults: readonly Fault[]): void {
  if (faults.length === 0) throw new Error('no fault has such a name');
  for (const fault of faults) faultySource(fault);
  console.log('| fault | caught by |\n| --- | --- |');
  const catchers: string[] = [];
  for (const fault of faults) {
    const catcher = catcherOf(fault);
    console.log(`| ${fault.name} | ${catcher ?? 'SURVIVED'} |`);
    if (catcher) catchers.push(catcher);
  }
  if (catchers.length > 0) requirePassWithoutFault(catchers);
  console.log(`\n${catchers.length} of ${faults.length} caught, by checks that pass with no fault planted`);
  if (catchers.length < faults.length) process.exitCode = 1;
}

try {
  const pattern = new RegExp(process.argv[2] ?? '', 'i');
  plantAll(FAULTS.filter(({ name }) => pattern.test(name)));
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
