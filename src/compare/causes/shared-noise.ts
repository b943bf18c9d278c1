/** Pixels that share their random numbers. Each is right on average, but their errors do not cancel. */

import { scatteredPixels } from '../images.ts';
import type { Pair } from '../statistics/pair.ts';
import type { Hypothesis } from './hypothesis.ts';

const PERIODS: readonly number[] = [4, 8, 16, 32, 64, 128, 256];

/** How much more often two noises must agree in sign than those of pixels a little farther apart. */
const AGREEMENT: number = 0.08;

/**
 * How often the roughness along `step` has the same sign at two pixels `lag` apart. Roughness is the second
 * difference of the error, which a smooth bias has none of. It counts only where the candidate is the rougher.
 */
function agreement({ reference, candidate }: Pair, step: readonly number[], [lagX, lagY]: readonly number[]): number {
  const { width, height } = candidate;
  const stride = 3 * (step[1] * width + step[0]);
  const roughness = (pixel: number): number => {
    const of = (pixels: Float32Array): number =>
      2 * pixels[3 * pixel + 1] - pixels[3 * pixel + 1 - stride] - pixels[3 * pixel + 1 + stride];
    const [tested, known] = [of(candidate.pixels), of(reference.pixels)];
    return Math.abs(tested) > 1e-4 * Math.abs(candidate.pixels[3 * pixel + 1]) ? Math.sign(tested - known) : 0;
  };
  let [same, count] = [0, 0];
  for (const pixel of scatteredPixels(candidate, 20_000)) {
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    if (x < 1 || y < 1 || x + lagX > width - 2 || y + lagY > height - 2) continue;
    const [here, there] = [roughness(pixel), roughness(pixel + lagY * width + lagX)];
    if (here * there === 0) continue;
    same += Number(here === there);
    count++;
  }
  return count < Math.max(1000, Math.min(20_000, width * height) / 8) ? Number.NaN : same / count;
}

function repeats(pair: Pair, step: readonly number[], [lagX, lagY]: readonly number[]): boolean {
  return (
    agreement(pair, step, [lagX, lagY]) - agreement(pair, step, [lagX + 3 * step[0], lagY + 3 * step[1]]) > AGREEMENT
  );
}

export function* sharedNoise(pair: Pair): Generator<Hypothesis> {
  const { width, height } = pair.candidate;
  const ACROSS = [1, 0];
  const DOWN = [0, 1];
  const patterns = [
    { what: 'The pixels of a row have the same noise', sharing: width, agrees: repeats(pair, DOWN, [5, 0]) },
    { what: 'The pixels of a column have the same noise', sharing: height, agrees: repeats(pair, ACROSS, [0, 5]) },
    {
      what: 'Pixels along a diagonal have the same noise',
      sharing: Math.min(width, height),
      agrees: repeats(pair, ACROSS, [-5, 5]),
    },
    ...PERIODS.map((period) => ({
      what: `The noise repeats every ${period} pixels`,
      sharing: Math.max(width / period, (width * height) / period ** 2),
      agrees: repeats(pair, ACROSS, [period, 0]) || repeats(pair, DOWN, [0, period]),
    })),
  ];
  const found = patterns.find(({ agrees }) => agrees);
  if (!found) return;
  const message = `${found.what}, so it does not average out. Seed the generator from the pixel's index in the whole image, through a hash.`;
  yield { id: 'correlated-noise', message, undone: { ...pair, sharing: found.sharing } };
}
