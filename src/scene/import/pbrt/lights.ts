/** The lights of `LightSource`. */

import { luminanceOf } from '../../../image/luminance.ts';
import { sinCosTurns } from '../../../kernel/math/trig.ts';
import { transformPoint } from '../../affine.ts';
import type { Affine, EnvironmentMap, Lamp, Scene, Sky, Triple } from '../../scene.ts';
import { texelDecoder } from '../../texels.ts';
import type { ImageTexture } from '../../texture.ts';
import { add, length, normalize, subtract } from '../../triple.ts';
import { checkImageBrightness, factorFor, type Lighting, readBrightness } from './brightness.ts';
import { grey } from './colors.ts';
import type { Placed } from './description.ts';
import { type Entity, NOT_NEGATIVE } from './entity.ts';
import { imageTexture, requireFilename } from './images.ts';
import { isSimilarity, rotationOf, stillTransform, transformVector } from './transforms.ts';

const ORIGIN: Triple = [0, 0, 0];

export function buildLights(lights: readonly Placed[], lighting: Lighting): Pick<Scene, 'sky' | 'lamps'> {
  const lamps: Lamp[] = [];
  let sky: Sky = { bottom: grey(0), top: grey(0) };
  for (const { entity, motion } of lights) {
    const transform = stillTransform(motion, entity);
    if (entity.type === 'infinite') sky = withInfinite(sky, entity, transform, lighting);
    else lamps.push(...lampsOf(entity, transform, lighting));
    entity.finish();
  }
  return { sky, lamps };
}

function lampsOf(entity: Entity, transform: Affine, lighting: Lighting): Lamp[] {
  switch (entity.type) {
    case 'point':
      return [point(entity, transform, lighting)];
    case 'spot':
      return [spot(entity, transform, lighting)];
    case 'distant': {
      const factor = factorFor(entity, 'illuminance', () => 1);
      const irradiance = readBrightness(entity, 'L', factor, lighting);
      return [{ type: 'distant', direction: readDirection(entity, transform), irradiance, place: entity.place }];
    }
    case 'goniometric':
      entity.standIn('is not supported', 'a point light stands in for it');
      entity.skipRest();
      return [point(entity, transform, lighting)];
  }
  entity.refuse(entity.type === 'projection' ? 'is not supported' : 'is unknown');
  return [];
}

function point(entity: Entity, transform: Affine, lighting: Lighting): Lamp {
  const factor = factorFor(entity, 'power', () => 4 * Math.PI);
  const position = transformPoint(transform, entity.point('from', ORIGIN));
  return { type: 'point', position, intensity: readBrightness(entity, 'I', factor, lighting), place: entity.place };
}

function spot(entity: Entity, transform: Affine, lighting: Lighting): Lamp {
  const outerAngle = entity.float('coneangle', 30, [0, 180]);
  // pbrt takes the cosine of the difference, which may be negative.
  const innerAngle = Math.min(Math.abs(outerAngle - entity.float('conedeltaangle', 5, NOT_NEGATIVE)), outerAngle);
  const [inner, outer] = [innerAngle, outerAngle].map((degrees) => sinCosTurns(degrees / 360).cos);
  const factor = factorFor(entity, 'power', () => Math.PI * (2 - inner - outer));
  if (!isSimilarity(transform)) entity.standIn('is stretched by its transform', 'its cone stays round');
  return {
    type: 'spot',
    position: transformPoint(transform, entity.point('from', ORIGIN)),
    direction: readDirection(entity, transform),
    intensity: readBrightness(entity, 'I', factor, lighting),
    innerAngle,
    outerAngle,
    falloff: 'smoothstep',
    place: entity.place,
  };
}

function readDirection(entity: Entity, transform: Affine): Triple {
  const along = transformVector(transform, subtract(entity.point('to', [0, 0, 1]), entity.point('from', ORIGIN)));
  if (length(along) > 0) return normalize(along);
  throw entity.fault('has no direction; expected "from" and "to" to differ');
}

function withInfinite(sky: Sky, entity: Entity, transform: Affine, lighting: Lighting): Sky {
  if (entity.peek('portal')) entity.standIn('is not supported', 'the light comes from all around', 'portal');
  const hasImage = entity.peek('filename') !== undefined;
  if (sky.map || (hasImage && sky.top.some((channel) => channel > 0))) {
    entity.standIn('is a second sky, and one of them is an image', 'it is left out');
    entity.skipRest();
    return sky;
  }
  if (hasImage) return { ...sky, map: environmentMap(entity, transform, lighting) };
  const factor = factorFor(entity, 'illuminance', () => Math.PI);
  const radiance = add(sky.top, readBrightness(entity, 'L', factor, lighting));
  return { bottom: radiance, top: radiance };
}

function environmentMap(entity: Entity, transform: Affine, lighting: Lighting): EnvironmentMap {
  if (entity.peek('L')) throw entity.fault('may have "L" or "filename", but not both');
  const texture = imageTexture(requireFilename(entity), 'sRGB', lighting.assets);
  const { image, srgb } = texture;
  if (image.width !== image.height) {
    const advice = 'expected an equal-area square, which `imgtool makeequiarea` makes';
    throw entity.fault(`is ${image.width}x${image.height}; ${advice}`, 'filename');
  }
  if (!isSimilarity(transform)) entity.standIn('is stretched by its transform', 'it is only turned');
  const factor = factorFor(entity, 'illuminance', () => illuminanceOf(texture));
  const scale = readBrightness(entity, 'L', factor, lighting);
  checkImageBrightness(texture, scale, entity);
  return { image, srgb, filter: 'nearest', scale, orientation: rotationOf(transform), projection: 'equal-area' };
}

/** On a surface that faces +z, as pbrt reckons it: with 2 pi for the whole square, so half of the true value. */
function illuminanceOf(texture: ImageTexture): number {
  const [side, valueAt] = [texture.image.width, texelDecoder(texture)];
  let sum = 0;
  for (let y = 0, at = 0; y < side; y++) {
    for (let x = 0; x < side; x++, at += 4) {
      const r = Math.abs((2 * x + 1) / side - 1) + Math.abs((2 * y + 1) / side - 1);
      sum += Math.max(1 - r * r, 0) * luminanceOf(valueAt(at), valueAt(at + 1), valueAt(at + 2));
    }
  }
  return (2 * Math.PI * sum) / (side * side);
}
