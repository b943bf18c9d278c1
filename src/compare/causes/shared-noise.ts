import type { Pair } from '../statistics/pair.ts';
import { findStreaks, findTiles } from '../statistics/shared-noise.ts';
import type { Hypothesis } from './hypothesis.ts';

export function* sharedNoise(pair: Pair): Generator<Hypothesis> {
  const found = findTiles(pair) ?? findStreaks(pair);
  if (!found) return;
  const message = `${found.what}, so it does not average out. Seed the generator from the pixel's index in the whole image, through a hash.`;
  yield { id: 'correlated-noise', message, undone: { ...pair, sharing: found.sharing } };
}
