import { world } from '../bindings.ts';
import { addScaled, type Rgb, sub, type Vec3 } from '../math/vector.ts';

/** What a ray sees when it hits nothing. Exact for a constant sky. */
export function skyRadiance(direction: Vec3): Rgb {
  return addScaled(world.skyBottom, sub(world.skyTop, world.skyBottom), 0.5 * (direction.y + 1));
}
