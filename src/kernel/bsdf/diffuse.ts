/** Lambertian reflection, on both sides. */

import { type Rgb, scale, type Vec2, type Vec3, vec3 } from '../math/vector.ts';
import { cosineHemisphere, cosineHemispherePdf } from '../sampling/warp.ts';
import { LOBE_DIFFUSE, type Response, type Scatter, sameHemisphere } from './scatter.ts';

export function evalDiffuse(albedo: Rgb, wo: Vec3, wi: Vec3): Response {
  const pdf = sameHemisphere(wo, wi) ? cosineHemispherePdf(wi) : 0;
  return { value: scale(albedo, pdf), pdf };
}

export function sampleDiffuse(albedo: Rgb, wo: Vec3, u: Vec2): Scatter {
  const w = cosineHemisphere(u);
  return { wi: vec3(w.x, w.y, wo.z < 0 ? -w.z : w.z), weight: albedo, pdf: cosineHemispherePdf(w), lobe: LOBE_DIFFUSE };
}
