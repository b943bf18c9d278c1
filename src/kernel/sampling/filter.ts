/** Pixel filters, by importance sampling (Ernst et al., 2006): every sample weighs 1, and belongs to one pixel. */

import { abs, type f32, max, min, sqrt, type u32 } from '../../lang/index.ts';
import { frame } from '../bindings.ts';
import { erf } from '../math/erf.ts';
import { exp, log } from '../math/exponential.ts';
import { PI } from '../math/trig.ts';

/** The values of `frame.filter`. */
export const BOX_FILTER: u32 = 0;
export const TENT_FILTER: u32 = 1;
export const GAUSSIAN_FILTER: u32 = 2;

const ERF_SLOPE: f32 = 1.1283791670955126;

/** One step of Newton's method towards the x at which erf(x) - endSlope x is `area`. */
function towardsArea(x: f32, area: f32, endSlope: f32, end: f32): f32 {
  const slope = ERF_SLOPE * exp(-x * x) - endSlope;
  return min(max(x + (area - (erf(x) - endSlope * x)) / max(slope, 2 ** -18), 0), end);
}

/** The x from 0 to `end` below which lies the share `part` of exp(-x^2) - exp(-end^2). */
function gaussianQuantile(part: f32, end: f32): f32 {
  const endSlope = ERF_SLOPE * exp(-end * end);
  const area = part * (erf(end) - endSlope * end);
  // This starts near or below the root, and the area is concave, so the steps then rise to it.
  const start = sqrt(-0.25 * PI * log(max(1 - area * area, 2 ** -24)));
  const second = towardsArea(towardsArea(min(start, end), area, endSlope, end), area, endSlope, end);
  const fourth = towardsArea(towardsArea(second, area, endSlope, end), area, endSlope, end);
  return towardsArea(towardsArea(fourth, area, endSlope, end), area, endSlope, end);
}

/** From a uniform number to an offset from the pixel's centre along one axis, in pixels. It rises with `u`. */
export function filterOffset(u: f32): f32 {
  const signed = 2 * u - 1;
  if (frame.filter === BOX_FILTER) return signed * frame.filterRadius;
  let distance = frame.filterRadius * (1 - sqrt(1 - abs(signed)));
  if (frame.filter === GAUSSIAN_FILTER) {
    const unit = sqrt(2) * frame.filterDeviation;
    distance = unit * gaussianQuantile(abs(signed), frame.filterRadius / unit);
  }
  return signed < 0 ? -distance : distance;
}
