import type { f32, u32 } from '../../lang/index.ts';
import { addScaled, dot, type Vec3 } from '../math/vector.ts';

/** A point on a shape. */
export interface Surface {
  readonly point: Vec3;
  /** The true unit normal, on the front side. */
  readonly normal: Vec3;
  /** The unit normal that materials use. It is on the front side too. */
  readonly shadingNormal: Vec3;
  /** A distance along `normal` that exceeds the rounding errors of `point` and of the next intersection test. */
  readonly offset: f32;
  /** Where its material is, in `shading`. */
  readonly material: u32;
}

/** The origin for a ray that leaves along `direction` and must not hit the surface that it leaves. */
export function stepOff(surface: Surface, direction: Vec3): Vec3 {
  const below = dot(direction, surface.normal) < 0;
  return addScaled(surface.point, surface.normal, below ? -surface.offset : surface.offset);
}
