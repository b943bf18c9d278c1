/** The values of a material that can be written in two ways. */

import { log } from '../../kernel/math/exponential.ts';
import { LIMITS } from '../limits.ts';
import type { Conductor } from '../material.ts';
import { METALS } from '../metals.ts';
import type { Triple } from '../scene.ts';
import { fault, type Site, unexpected, within } from '../site.ts';
import type { AbsorptionEntry } from './material-schema.ts';

const LEAST_NORMAL_F32 = 2 ** -126;

export function resolveIndex(
  { metal, eta, k }: { metal?: string; eta?: Triple; k?: Triple },
  site: Site,
): Conductor['index'] {
  if (eta === undefined && k === undefined) {
    return metal === undefined ? undefined : { eta: METALS[metal].eta, k: METALS[metal].k };
  }
  if (metal !== undefined) throw fault(within(site, 'metal'), 'a conductor takes this, or "eta" and "k", not both');
  if (eta === undefined || k === undefined) {
    throw fault(within(site, eta === undefined ? 'eta' : 'k'), 'missing; "eta" and "k" go together');
  }
  if (eta.some((real, c) => Math.max(real, k[c]) < 1 / LIMITS.ior)) {
    throw unexpected(within(site, 'eta'), `an index with "eta" or "k" of at least ${1 / LIMITS.ior}`, eta);
  }
  return { eta, k };
}

/** By Beer's law, a colour c after a distance d is a coefficient of -ln(c) / d. */
export function resolveAbsorption(entry: AbsorptionEntry, site: Site): Triple {
  if (!('distance' in entry)) return entry;
  const [r, g, b] = entry.color.map((left) => Math.abs(log(Math.max(left, LEAST_NORMAL_F32))) / entry.distance);
  if (Math.max(r, g, b) <= LIMITS.radiance) return [r, g, b];
  throw unexpected(within(site, 'absorption', 'distance'), 'a longer distance', entry.distance);
}
