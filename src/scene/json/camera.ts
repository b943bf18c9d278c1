import { LIMITS } from '../limits.ts';
import type { Camera, Triple } from '../scene.ts';
import type { CameraEntry } from '../schema.ts';
import { fault, placeOf, type Site, unexpected, within } from '../site.ts';
import { cross, length, normalize, subtract } from '../triple.ts';

export function resolveCamera(camera: CameraEntry, site: Site): Camera {
  const view = towardsTarget(camera, site);
  if (!(length(cross(normalize(view), normalize(camera.up))) > 1e-9)) {
    throw unexpected(within(site, 'up'), 'a direction that is not parallel to the view', camera.up);
  }
  for (const key of ['fov', 'lensRadius', 'focusDistance'] as const) {
    if (camera.viewHeight !== undefined && camera[key] !== undefined) {
      throw fault(within(site, key), 'an orthographic camera has none; remove this or "viewHeight"');
    }
  }
  const { fov = 40, focusDistance = length(view), lensRadius = 0 } = camera;
  if (lensRadius > LIMITS.aperture * focusDistance) {
    throw unexpected(within(site, 'lensRadius'), `at most ${LIMITS.aperture} times the focus distance`, lensRadius);
  }
  return { ...camera, fov, lensRadius, focusDistance, place: placeOf(site) };
}

export function towardsTarget({ position, target }: Pick<Camera, 'position' | 'target'>, site: Site): Triple {
  const view = subtract(target, position);
  if (length(view) > 0 && Number.isFinite(length(view))) return view;
  throw unexpected(within(site, 'target'), 'a point at a finite distance from "position", not on it', target);
}
