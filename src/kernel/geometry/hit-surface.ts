import type { u32 } from '../../lang/index.ts';
import { features, NONE } from '../bindings.ts';
import { LINK_INSTANCE, LINK_SPHERES, linkKind } from '../bvh/node.ts';
import { absEach, addScaled, dot, maxComponent, negate, ROUNDOFF } from '../math/vector.ts';
import { rayToObject, readInstance, surfaceToWorld } from './instance.ts';
import type { Hit, Ray } from './ray.ts';
import { roundSurface } from './round.ts';
import { outwardAt, readSphere, sphereSurface } from './sphere.ts';
import type { Surface } from './surface.ts';
import { readTriangle, surfaceWithin } from './triangle.ts';

/** For a leaf that holds primitives, and not the instance of a mesh. */
export function holdsRound(leaf: u32): boolean {
  return features.rounds && linkKind(leaf) === LINK_INSTANCE;
}

/** For a leaf that holds either spheres or triangles. */
export function holdsSpheres(leaf: u32): boolean {
  return features.spheres && (!features.triangles || linkKind(leaf) === LINK_SPHERES);
}

/** The `material` of the hit's surface, and no more. */
export function hitMaterial(hit: Hit): u32 {
  if (holdsRound(hit.leaf)) return readInstance(hit.leaf).material;
  if (holdsSpheres(hit.leaf)) return readSphere(hit.leaf, hit.lane).material;
  if (features.instances && hit.instance !== NONE) {
    const replacement = readInstance(hit.instance).material;
    if (replacement !== NONE) return replacement;
  }
  return readTriangle(hit.leaf, hit.lane).material;
}

/** The ray's direction is a unit vector. */
export function hitSurface(ray: Ray, hit: Hit): Surface {
  if (holdsRound(hit.leaf)) {
    const round = readInstance(hit.leaf);
    const local = rayToObject(round, ray);
    return roundSurface(round, addScaled(local.origin, local.direction, hit.t));
  }
  if (holdsSpheres(hit.leaf)) {
    const sphere = readSphere(hit.leaf, hit.lane);
    return sphereSurface(sphere, outwardAt(sphere, ray, hit.t));
  }
  let surface = surfaceWithin(readTriangle(hit.leaf, hit.lane), hit.u, hit.v);
  if (features.instances && hit.instance !== NONE) surface = surfaceToWorld(readInstance(hit.instance), surface);
  if (dot(surface.normal, surface.normal) > 0) return surface;

  // A triangle with no area can be hit, when rounding gives it some and it seals a seam. It faces the ray.
  const normal = negate(ray.direction);
  const offset = surface.offset + 8 * ROUNDOFF * maxComponent(absEach(surface.point));
  return { point: surface.point, normal, shadingNormal: normal, offset, material: surface.material };
}
