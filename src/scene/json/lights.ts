/** From the sky and lights of a scene file to those of the scene description. */

import { LIMITS } from '../limits.ts';
import type { Lamp, Sky } from '../scene.ts';
import { placeOf, type Site, unexpected, within } from '../site.ts';
import { resolveRotation } from '../transform.ts';
import { length, normalize } from '../triple.ts';
import { towardsTarget } from './camera.ts';
import type { ImageTable } from './image-table.ts';
import type { LampEntry, SkyEntry } from './light-schema.ts';
import { checkPeak, imagePeak } from './texture-peak.ts';

export async function resolveSky(sky: SkyEntry, site: Site, images: ImageTable): Promise<Sky> {
  if (sky.type === 'constant') return { bottom: sky.radiance, top: sky.radiance };
  if (sky.type === 'gradient') return { bottom: sky.bottom, top: sky.top };
  const { scale, filter } = sky;
  if (scale.every((factor) => factor === 0)) throw unexpected(within(site, 'scale'), 'a scale above 0', 0);
  const orientation = resolveRotation(sky.transform, within(site, 'transform'));
  const { image, srgb } = await images.open(sky, true, site);
  checkPeak([scale, imagePeak({ image, srgb, channel: 'rgb' })], LIMITS.radiance, site);
  return { bottom: [0, 0, 0], top: [0, 0, 0], map: { image, srgb, filter, scale, orientation } };
}

export function resolveLamp(lamp: LampEntry, site: Site): Lamp {
  const place = placeOf(site);
  if (lamp.type === 'point') return { ...lamp, place };
  if (lamp.type === 'distant') {
    const size = length(lamp.direction);
    if (size > 0 && Number.isFinite(size)) return { ...lamp, direction: normalize(lamp.direction), place };
    throw unexpected(within(site, 'direction'), 'a direction, such as [0, -1, 0]', lamp.direction);
  }
  const { target: _, ...spot } = lamp;
  if (spot.innerAngle > spot.outerAngle) {
    throw unexpected(within(site, 'innerAngle'), `at most "outerAngle", which is ${spot.outerAngle}`, spot.innerAngle);
  }
  return { ...spot, direction: normalize(towardsTarget(lamp, site)), place };
}
