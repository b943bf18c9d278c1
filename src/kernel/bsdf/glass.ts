import { abs, type f32, max, sqrt } from '../../lang/index.ts';
import { type Vec3, vec3 } from '../math/vector.ts';
import { LOBE_REFLECTION, LOBE_TRANSMISSION, mirror, type Scatter } from './scatter.ts';

function schlick(cosine: f32, ior: f32): f32 {
  const r = (1 - ior) / (1 + ior);
  const m = 1 - cosine;
  return r * r + (1 - r * r) * (m * m * (m * m) * m);
}

/**
 * The glass of Ray Tracing in One Weekend: Schlick's reflectance at the cosine on the incoming side, total internal
 * reflection, and a weight of 1. The front is the outside.
 */
export function sampleGlass(ior: f32, wo: Vec3, lobe: f32): Scatter {
  const entering = wo.z >= 0;
  const ratio = entering ? 1 / ior : ior;
  const cosSquared = 1 - ratio * ratio * (wo.x * wo.x + wo.y * wo.y);
  const cosine = sqrt(max(0, cosSquared));
  const refracted = vec3(-ratio * wo.x, -ratio * wo.y, entering ? -cosine : cosine);
  const reflects = cosSquared <= 0 || lobe < schlick(abs(wo.z), ior);
  return {
    wi: reflects ? mirror(wo) : refracted,
    weight: vec3(1, 1, 1),
    pdf: 0,
    lobe: reflects ? LOBE_REFLECTION : LOBE_TRANSMISSION,
  };
}
