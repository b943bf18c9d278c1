/** Checks of single kernels: materials, lights and warps. docs/verification.md describes each. */

import type { Check } from '../check.ts';
import { emitterChecks } from './lights/emitters.ts';
import { lampChecks } from './lights/lamps.ts';
import { materialChecks } from './materials/checks.ts';
import { facetChecks } from './materials/facets.ts';
import { warpChecks } from './warps.ts';

export function kernelChecks(): Check[] {
  return [...facetChecks(), ...materialChecks(), ...emitterChecks(), ...lampChecks(), ...warpChecks()];
}
