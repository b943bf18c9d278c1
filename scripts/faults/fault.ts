/** A small mistake in a kernel, as one replacement of text. */

import { readFileSync } from 'node:fs';

export interface Fault {
  /** The mistake, in a few words. */
  readonly name: string;
  /** In src/kernel. */
  readonly file: string;
  /** It occurs once in the file. */
  readonly right: string;
  readonly wrong: string;
  /** A pattern for `verify --only`. It saves time, and no more: if those checks pass, all are run. */
  readonly tryFirst: string;
}

export function kernelSource(file: string): string {
  return readFileSync(new URL(`../../src/kernel/${file}`, import.meta.url), 'utf8');
}

/** The text of the fault's file, with the fault in it. */
export function faultySource({ name, file, right, wrong }: Fault): string {
  const parts = kernelSource(file).split(right);
  if (parts.length !== 2) {
    throw new Error(`${name}: src/kernel/${file} must hold "${right}" once, and holds it ${parts.length - 1} times`);
  }
  return parts.join(wrong);
}
