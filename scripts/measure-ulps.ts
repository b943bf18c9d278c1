/**
 * Prints the worst error of each transcendental, for docs/kernels.md. After a build, run it with
 * `npx tsx scripts/measure-ulps.ts [NAME...]`. It takes some minutes.
 */

import seedrandom from 'seedrandom';
import { bitsOf } from '../test/compiler/float-bits.ts';
import { type Built, buildKernels, testKernel } from '../test/compiler/harness.ts';
import {
  BATCH,
  drawArguments,
  measure,
  TRANSCENDENTALS,
  type Transcendental,
  type Worst,
} from '../test/compiler/ulps.ts';

const PAIRS: number = 2 ** 26;

/** Nearer to zero than this, each series is down to its first terms, and only every `SPARSE_STEP`th float is tried. */
const DENSE_FROM: number = bitsOf(2 ** -16);
const SPARSE_STEP: number = 251;

/** Tries the floats of one sign, from the bits `first` to the bits `last` of their size. Returns how many. */
function sweep(built: Built, subject: Transcendental, sign: number, first: number, last: number, worst: Worst): number {
  const denseFrom = first === 0 ? DENSE_FROM : first;
  const words = built.work.u32;
  let tried = 0;
  for (let bits = first; bits <= last; ) {
    let count = 0;
    for (; count < BATCH && bits <= last; count++) {
      words[4 * count] = sign | bits;
      bits += bits + SPARSE_STEP < denseFrom ? SPARSE_STEP : 1;
    }
    measure(built, subject, count, worst);
    tried += count;
  }
  return tried;
}

function search(built: Built, subject: Transcendental, worst: Worst): number {
  if (subject.domain) {
    const [low, high] = subject.domain;
    const negative = low < 0 ? sweep(built, subject, 1 << 31, 0, bitsOf(-low), worst) : 0;
    return negative + sweep(built, subject, 0, bitsOf(Math.max(low, 0)), bitsOf(high), worst);
  }
  const random = seedrandom.xor128(subject.name);
  for (let done = 0; done < PAIRS; done += BATCH) {
    drawArguments(built, subject, random);
    measure(built, subject, BATCH, worst);
  }
  return PAIRS;
}

const names: string[] = process.argv.slice(2);
const kernels: Built = await buildKernels(testKernel('transcendentals'));
for (const subject of TRANSCENDENTALS.filter(({ name }) => names.length === 0 || names.includes(name))) {
  const worst: Worst = { ulps: 0, at: [0, 0] };
  const tried = search(kernels, subject, worst);
  const place = subject.domain ? worst.at[0] : worst.at.join(', ');
  console.log(`${subject.name}(${place}) is ${worst.ulps.toFixed(3)} ULPs off, the worst of ${tried} arguments`);
  if (worst.ulps > subject.bound) process.exitCode = 1;
}
