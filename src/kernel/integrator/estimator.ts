/** How light sampling and scattered rays share the light that both can find. */

import { type f32, min, type u32 } from '../../lang/index.ts';
import { frame } from '../bindings.ts';

/** The values of `frame.estimator`. */
export const BOTH_METHODS: u32 = 0;
export const MATERIAL_ONLY: u32 = 1;
export const LIGHT_ONLY: u32 = 2;

/** The weight of a sample drawn with density `own` > 0, when another method has density `other` (Veach, 1997). */
function powerHeuristic(own: f32, other: f32): f32 {
  const ratio = min(other, own * 2 ** 60) / own;
  return 1 / (1 + ratio * ratio);
}

/** For light that a scattered ray has found. A density of 0 means that only scattering could have. */
export function scatteredShare(scatterPdf: f32, lightPdf: f32): f32 {
  if (scatterPdf <= 0 || frame.estimator === MATERIAL_ONLY) return 1;
  if (frame.estimator === LIGHT_ONLY) return lightPdf > 0 ? 0 : 1;
  return powerHeuristic(scatterPdf, lightPdf);
}

export function sampledShare(lightPdf: f32, scatterPdf: f32): f32 {
  return frame.estimator === LIGHT_ONLY ? 1 : powerHeuristic(lightPdf, scatterPdf);
}
