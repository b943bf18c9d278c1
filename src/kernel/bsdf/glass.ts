import { abs, type f32, max, sqrt } from '../../lang/index.ts';
import { type Vec3, vec3 } from '../math/vector.ts';
import { fresnelSchlick, normalReflectance } from './fresnel.ts';
import { LOBE_REFLECTION, LOBE_TRANSMISSION, mirror, type Scatter } from './scatter.ts';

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
  const reflects = cosSquared <= 0 || lobe < fresnelSchlick(abs(wo.z), normalReflectance(ior));
  return {
    wi: reflects ? mirror(wo) : refracted,
    weight: vec3(1, 1, 1),
    pdf: 0,
    lobe: reflects ? LOBE_REFLECTION : LOBE_TRANSMISSION,
  };
}
