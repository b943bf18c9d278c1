import { F32, type f32, type Layout, layout, max, read, U32, type u32 } from '../../lang/index.ts';
import { geometry, NONE } from '../bindings.ts';
import { LINK_INSTANCE } from '../bvh/node.ts';
import { absBasis, BASIS, type Basis, fromBasis, toBasis } from '../math/basis.ts';
import { absEach, add, dot, length, ROUNDOFF, scale, sub, VEC3, type Vec3 } from '../math/vector.ts';
import type { Ray } from './ray.ts';
import type { Surface } from './surface.ts';

/** One placing of a shared mesh, a disk or a cylinder: its own point p lies at `toWorld p + position`. */
export interface Instance {
  readonly toObject: Basis;
  readonly position: Vec3;
  /** The link to the mesh's own tree. */
  readonly root: u32;
  /** Added to the ids of the mesh's triangles. */
  readonly firstPrimitive: u32;
  /** Replaces the triangles' materials, unless it is `NONE`. */
  readonly material: u32;
  readonly toWorld: Basis;
  /** 0 for a mesh, 1 for a disk and 2 for a cylinder. Those two have no `root`. */
  readonly shape: u32;
  /** -1 if the front of a disk or cylinder is its other side. Otherwise 1. */
  readonly facing: f32;
}

export const INSTANCE: Layout<Instance> = layout({
  toObject: BASIS,
  position: VEC3,
  root: U32,
  firstPrimitive: U32,
  material: U32,
  toWorld: BASIS,
  shape: U32,
  facing: F32,
});

export const MESH: u32 = 0;

export function readInstance(link: u32): Instance {
  return read(geometry, INSTANCE, link - LINK_INSTANCE, 1);
}

/** The direction is left at its new length, so that distances mean the same in both spaces. */
export function rayToObject(instance: Instance, ray: Ray): Ray {
  const origin = fromBasis(instance.toObject, sub(ray.origin, instance.position));
  return { origin, direction: fromBasis(instance.toObject, ray.direction) };
}

/** The offset grows by the rounding of the way out to the world, and of the next ray's way back in. */
export function surfaceToWorld(instance: Instance, local: Surface): Surface {
  const point = add(fromBasis(instance.toWorld, local.point), instance.position);
  const across = toBasis(instance.toObject, local.normal);
  const stretch = 1 / max(length(across), 2 ** -60);
  const normal = scale(across, stretch);
  const smooth = toBasis(instance.toObject, local.shadingNormal);
  const shadingNormal = scale(smooth, (dot(smooth, normal) < 0 ? -1 : 1) / max(length(smooth), 2 ** -60));

  const thereAndBack = fromBasis(
    absBasis(instance.toObject),
    fromBasis(absBasis(instance.toWorld), absEach(local.point)),
  );
  const inObject = local.offset + 10 * ROUNDOFF * dot(absEach(local.normal), thereAndBack);
  const offset = inObject * stretch + 3 * ROUNDOFF * dot(absEach(normal), absEach(point));
  return {
    point,
    normal,
    shadingNormal,
    offset,
    material: instance.material === NONE ? local.material : instance.material,
  };
}
