/** Floats are densest near zero, so geometry that lies far away is packed about its own centre. */

import { InputError, type Place } from '../../io/input-error.ts';
import { type Bounds, sceneBounds } from '../bounds.ts';
import { LIMITS } from '../limits.ts';
import type { Scene, Triple } from '../scene.ts';
import { add, scale, subtract } from '../triple.ts';

function largest(v: Triple): number {
  return Math.max(...v.map(Math.abs));
}

/** `what` names the thing in messages. */
export function requireWithinReach(what: string, point: Triple, place: Place | undefined): void {
  if (largest(point) <= LIMITS.reach) return;
  const reason = `${what} reaches ${largest(point).toExponential(1)} from the centre, past the limit of ${LIMITS.reach.toExponential()}`;
  throw new InputError(`${reason}; use larger units`, place);
}

/** The point that becomes (0, 0, 0) in the packed scene. Refuses geometry too large or too small for floats. */
export function packingOrigin(what: string, bounds: Bounds | undefined, place: Place | undefined): Triple {
  if (bounds === undefined) return [0, 0, 0];
  const size = largest(subtract(bounds.max, bounds.min));
  if (size < LIMITS.extent) {
    const reason = `${what} is ${size.toExponential(1)} across, below the limit of ${LIMITS.extent.toExponential()}`;
    throw new InputError(`${reason}; use smaller units`, place);
  }
  const center = scale(add(bounds.min, bounds.max), 0.5);
  const origin: Triple = largest(center) > Math.min(2 * size, LIMITS.reach - size) ? center : [0, 0, 0];
  for (const corner of [bounds.min, bounds.max]) requireWithinReach(what, subtract(corner, origin), place);
  return origin;
}

/** If the scene reaches too far, the message points at the shape that lies farthest out. */
export function sceneOrigin({ shapes, file }: Scene, bounds: Bounds | undefined = sceneBounds(shapes)): Triple {
  const reach = (box: Bounds | undefined): number => (box ? Math.max(largest(box.min), largest(box.max)) : 0);
  const tooLarge = bounds !== undefined && largest(subtract(bounds.max, bounds.min)) > LIMITS.reach;
  const culprit = tooLarge ? shapes.find((shape) => reach(sceneBounds([shape])) > reach(bounds) / 4) : undefined;
  return packingOrigin('the scene', bounds, culprit?.place ?? { file });
}
