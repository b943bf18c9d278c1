/** Black pixels at an image's end or side, too few for a region to notice and too neat to be chance. */

import type { Pair } from './pair.ts';

export interface Blanks {
  /** Where they are, in words. */
  readonly where: string;
  readonly ignored: Uint8Array;
}

/** Below this chance, a run of black pixels is no accident. */
const CHANCE: number = 1e-8;

/** A renderer may well give 0 for light this far below the image's mean, such as the tail of a narrow lobe. */
const NEGLIGIBLE: number = 1e-6;

/** Pixels in the order in which a dispatch would fail to reach them. */
interface Approach {
  readonly pixel: (step: number) => number;
  /** Only a whole number of these steps counts. */
  readonly unit: number;
  readonly describe: (units: number) => string;
}

function approaches(width: number, height: number): Approach[] {
  const fromTop = (step: number): number => Math.floor(step / width) * width + width - 1 - (step % width);
  return [
    { pixel: (step) => width * height - 1 - step, unit: 1, describe: (count) => `the last ${count} pixels` },
    { pixel: fromTop, unit: 1, describe: (count) => `the last ${count} pixels, counting rows from the bottom` },
    {
      pixel: (step) => (step % height) * width + width - 1 - Math.floor(step / height),
      unit: height,
      describe: (count) => `the last ${count} columns`,
    },
  ];
}

export function findBlanks({ reference, candidate, ignored: already }: Pair): Blanks | undefined {
  const { width, height } = candidate;
  const isBlack = (pixels: Float32Array, pixel: number): boolean =>
    pixels[3 * pixel] === 0 && pixels[3 * pixel + 1] === 0 && pixels[3 * pixel + 2] === 0;
  const faint = (NEGLIGIBLE * reference.pixels.reduce((sum, value) => sum + Math.abs(value))) / reference.pixels.length;
  const isLit = (pixel: number): boolean =>
    !already?.[pixel] && reference.pixels.subarray(3 * pixel, 3 * pixel + 3).some((value) => Math.abs(value) > faint);
  const found = approaches(width, height).flatMap(({ pixel, unit, describe }) => {
    let steps = 0;
    const most = (width * height) / 3;
    while (steps < most && isBlack(candidate.pixels, pixel(steps))) steps++;
    if (steps >= most) return [];
    steps -= steps % unit;
    const pixels = (from: number, count: number): number[] => Array.from({ length: count }, (_, i) => pixel(from + i));
    const run = pixels(0, steps);
    // The pixels just beyond the run show how often one is black by chance.
    const beside = pixels(steps, Math.min(width * height - steps, 2 * Math.max(width, height))).filter(isLit);
    const chance = (beside.filter((each) => isBlack(candidate.pixels, each)).length + 1) / (beside.length + 2);
    const lit = run.filter(isLit).length;
    return chance < 0.25 && lit * Math.log(Math.max(chance, 0.05)) < Math.log(CHANCE)
      ? [{ run, where: describe(steps / unit) }]
      : [];
  });
  if (found.length === 0) return undefined;
  const ignored = already?.slice() ?? new Uint8Array(width * height);
  for (const { run } of found) for (const pixel of run) ignored[pixel] = 1;
  return { where: found.map(({ where }) => where).join(' and '), ignored };
}
