import { read, type u32, write } from '../../lang/index.ts';
import { query, work } from '../bindings.ts';
import { HIT, RAY } from '../geometry/ray.ts';
import { nearestHit } from './traverse.ts';

/** Stage, over a query's rays. */
export function answerRays(item: u32): void {
  const hit = nearestHit(read(work, RAY, query.rays + item * RAY.words, 1));
  write(work, HIT, query.hits + item * HIT.words, 1, hit);
}
