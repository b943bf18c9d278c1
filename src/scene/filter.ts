/** A pixel filter as a scene or an option names it, checked and with defaults filled in. */

import { LIMITS } from './limits.ts';
import type { Filter } from './scene.ts';

/** In the order of the kernels' numbers for them. */
export const FILTERS = ['box', 'tent', 'gaussian'] as const;

export type FilterChoice =
  Filter['type'] | { readonly type: Filter['type']; readonly radius?: number; readonly deviation?: number };

export function resolveFilter(choice: FilterChoice, refuse: (reason: string) => Error): Filter {
  const given: Exclude<FilterChoice, string> = typeof choice === 'string' ? { type: choice } : choice;
  const { type, deviation = 0.5 } = given;
  if (!FILTERS.includes(type)) throw refuse(`expected one of ${FILTERS.join(', ')}, but found ${JSON.stringify(type)}`);
  const radius = given.radius ?? { box: 0.5, tent: 1, gaussian: 4 * deviation }[type];
  if (!(radius >= 0 && radius <= LIMITS.filterRadius)) {
    throw refuse(`expected a radius from 0 to ${LIMITS.filterRadius} pixels, but found ${radius}`);
  }
  if (type !== 'gaussian') {
    if (given.deviation !== undefined) throw refuse(`only a gaussian has a deviation, not a ${type}`);
    return { type, radius };
  }
  if (!(deviation > 0 && radius >= deviation && radius <= 6 * deviation)) {
    throw refuse(`expected a deviation above 0, and a radius of 1 to 6 times it, but found ${deviation} and ${radius}`);
  }
  return { type, radius, deviation };
}
