/** Clipping planes for formats whose cameras must have both. */

import { sceneBounds } from '../scene/bounds.ts';
import type { Camera, Shape } from '../scene/scene.ts';
import { length, subtract } from '../scene/triple.ts';

/** Floats can no longer tell a plane this near from the lens. */
const NEAR_OVER_FAR: number = 2 ** -24;

/** The camera's own, or else ones that cut nothing off. */
export function clipPlanes(camera: Camera, shapes: readonly Shape[]): { near: number; far: number } {
  const bounds = sceneBounds(shapes);
  const reach = bounds
    ? length(subtract(bounds.min, camera.position)) + 2 * length(subtract(bounds.max, bounds.min))
    : 1;
  const far = Math.min(camera.far ?? Number.POSITIVE_INFINITY, reach + (camera.near ?? 0));
  return { near: camera.near || far * NEAR_OVER_FAR, far };
}
