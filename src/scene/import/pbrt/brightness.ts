/** What all of pbrt's lights share. */

import { imagePeak } from '../../json/texture-peak.ts';
import { LIMITS } from '../../limits.ts';
import type { Triple } from '../../scene.ts';
import type { ImageTexture } from '../../texture.ts';
import { scale } from '../../triple.ts';
import type { Assets } from './assets.ts';
import { grey, readColor } from './colors.ts';
import { type Entity, NOT_NEGATIVE } from './entity.ts';

export interface Lighting {
  readonly assets: Assets;
  /** What the film multiplies all light by. */
  readonly exposure: number;
}

/** The light's colour `name`, times its "scale", the exposure and `factor`. */
export function readBrightness(entity: Entity, name: string, factor: number, { assets, exposure }: Lighting): Triple {
  const color = readColor(entity, name, 'light', assets) ?? grey(1);
  return brightened(color, entity.float('scale', 1, NOT_NEGATIVE) * exposure * factor, entity);
}

export function brightened(color: Triple, factor: number, entity: Entity): Triple {
  const result = scale(color, factor);
  if (result.every((channel) => channel <= LIMITS.radiance)) return result;
  throw entity.fault(`is brighter than the limit of ${LIMITS.radiance.toExponential()}`);
}

/** A light's image, times its grey `brightness`, has the same limit as a colour. */
export function checkImageBrightness(image: ImageTexture, brightness: Triple, entity: Entity): void {
  brightened(imagePeak(image), brightness[0], entity);
}

/** The factor that gives a light its "power" or "illuminance", if it asks for one. `unscaled` is what it has at 1. */
export function factorFor(entity: Entity, name: 'power' | 'illuminance', unscaled: () => number): number {
  const wanted = entity.float(name, 0);
  return wanted > 0 ? wanted / unscaled() : 1;
}
