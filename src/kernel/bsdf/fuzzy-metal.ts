import { type f32, max } from '../../lang/index.ts';
import { addScaled, length, type Rgb, scale, type Vec2, type Vec3 } from '../math/vector.ts';
import { uniformSphere } from '../sampling/warp.ts';
import { LOBE_REFLECTION, mirror, type Scatter, sameHemisphere } from './scatter.ts';

/**
 * The metal of Ray Tracing in One Weekend: the mirror direction plus `fuzz` times a random unit vector,
 * absorbed if that points into the surface. It is defined by its sampling alone, and is not reciprocal.
 */
export function sampleFuzzyMetal(color: Rgb, fuzz: f32, wo: Vec3, u: Vec2): Scatter {
  const w = addScaled(mirror(wo), uniformSphere(u), fuzz);
  const size = length(w);
  const leaves = sameHemisphere(wo, w) && size > 2 ** -40;
  return { wi: scale(w, 1 / max(size, 2 ** -40)), weight: scale(color, leaves ? 1 : 0), pdf: 0, lobe: LOBE_REFLECTION };
}
