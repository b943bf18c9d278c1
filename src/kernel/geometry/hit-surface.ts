import type { u32 } from '../../lang/index.ts';
import { features, NONE } from '../bindings.ts';
import { LINK_SPHERES, linkKind } from '../bvh/node.ts';
import { absEach, dot, maxComponent, negate, ROUNDOFF } from '../math/vector.ts';
import { readInstance, surfaceToWorld } from './instance.ts';
import type { Hit, Ray } from './ray.ts';
import { outwardAt, readSphere, sphereSurface } from './sphere.ts';
import type { Surface } from './surface.ts';
import { triangleSurface } from './triangle.ts';

/** For a leaf that holds either spheres or triangles. */
export function holdsSpheres(leaf: u32): boolean {
  return features.spheres && (!features.triangles || linkKind(leaf) === LINK_SPHERES);
}

/** The ray's direction is a unit vector. */
export function hitSurface(ray: Ray, hit: Hit): Surface {
  if (holdsSpheres(hit.leaf)) {
    const sphere = readSphere(hit.leaf, hit.lane);
    return sphereSurface(sphere, outwardAt(sphere, ray, hit.t));
  }
  let surface = triangleSurface(hit.leaf, hit.lane, hit.u, hit.v);
  if (features.instances && hit.instance !== NONE) surface = surfaceToWorld(readInstance(hit.instance), surface);
  if (dot(surface.normal, surface.normal) > 0) return surface;

  // A triangle with no area can be hit, when rounding gives it some and it seals a seam. It faces the ray.
  const normal = negate(ray.direction);
  const offset = surface.offset + 8 * ROUNDOFF * maxComponent(absEach(surface.point));
  return { point: surface.point, normal, shadingNormal: normal, offset, material: surface.material };
}
