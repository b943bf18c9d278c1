/** A sensor, with its film, filter and sampler. */

import { InputError } from '../../../io/input-error.ts';
import { atan2 } from '../../../kernel/math/trig.ts';
import { determinant } from '../../affine.ts';
import { resolveFilter } from '../../filter.ts';
import { LIMITS } from '../../limits.ts';
import type { Camera, Filter, SceneSettings } from '../../scene.ts';
import { add, length, scale } from '../../triple.ts';
import type { StandIns } from '../stand-ins.ts';
import { frameOf, isNear } from './frames.ts';
import { Plugin } from './plugin.ts';
import { parseNumber } from './values.ts';

/** Of 35 mm film, in millimetres. */
const HALF_DIAGONAL = Math.sqrt(36 * 36 + 24 * 24) / 2;

type Lens = Omit<Camera, 'position' | 'target' | 'up'>;

function fieldOfView(sensor: Plugin): Pick<Camera, 'fov' | 'fovAxis'> {
  const fovAxis = sensor.choice('fov_axis', ['x', 'y', 'diagonal', 'smaller', 'larger']);
  if (sensor.has('fov')) {
    if (sensor.has('focal_length')) throw sensor.fault('fov', 'cannot go with "focal_length"');
    return { fov: sensor.number('fov', undefined, 1e-6, 179.999), fovAxis };
  }
  const focalLength = parseNumber(
    sensor.string('focal_length', '50').replace(/mm$/, ''),
    sensor.placeOf('focal_length'),
  );
  if (!(focalLength >= 0.001 && focalLength <= 1e9))
    throw sensor.fault('focal_length', 'must be from 0.001mm to 1e9mm');
  return { fov: (atan2(Math.fround(HALF_DIAGONAL), Math.fround(focalLength)) * 360) / Math.PI, fovAxis: 'diagonal' };
}

function lensOf(sensor: Plugin, standIns: StandIns): Lens {
  const near = sensor.number('near_clip', 0.01, 0);
  const far = sensor.number('far_clip', 10_000, 0);
  if (near >= far) throw sensor.fault('near_clip', 'must be less than "far_clip"');
  const focusDistance = sensor.number('focus_distance', far, sensor.type === 'thinlens' ? 1e-9 : 0) || far;
  const { sizes, isSquare, isRigid } = frameOf(sensor.toWorld());
  if (sensor.type === 'orthographic') {
    if (!isSquare || !isNear(sizes[0], sizes[1])) {
      standIns.use('a stretched or sheared view is not supported', 'its pixels are square', sensor.placeOf('to_world'));
    }
    // The scale moves the near plane, but not the far one from that.
    const planes = { near: near * sizes[2], far: near * sizes[2] + far - near };
    return { fov: 40, fovAxis: 'x', viewHeight: 2 * sizes[0], lensRadius: 0, focusDistance, ...planes };
  }
  if (!isRigid) standIns.use(`${sensor.title} cannot be scaled`, 'the scale is left out', sensor.placeOf('to_world'));
  for (const name of ['principal_point_offset_x', 'principal_point_offset_y']) {
    if (sensor.number(name, 0) !== 0) standIns.use(`"${name}" is not supported`, 'it is 0', sensor.placeOf(name));
  }
  const lensRadius =
    sensor.type === 'thinlens' ? sensor.number('aperture_radius', undefined, 0, LIMITS.aperture * focusDistance) : 0;
  return { ...fieldOfView(sensor), lensRadius, focusDistance, near, far };
}

/** A sensor looks along its +z, with +y up and +x to the left. */
function cameraOf(sensor: Plugin, standIns: StandIns): Camera {
  const { origin, axes, turn } = frameOf(sensor.toWorld());
  if (Math.abs(determinant(turn)) < 1e-6) throw sensor.fault('to_world', 'flattens the view');
  const target = add(origin, scale(axes[2], Math.max(1, length(origin) / 2 ** 20)));
  const pose = { position: origin, target, up: axes[1], mirrored: determinant(turn) < 0 };
  return { ...pose, ...lensOf(sensor, standIns), place: sensor.place };
}

function filterOf(plugin: Plugin, standIns: StandIns): Filter {
  const refuse = (reason: string): InputError => new InputError(reason, plugin.place);
  const { type } = plugin;
  if (type !== 'box' && type !== 'tent' && type !== 'gaussian') {
    standIns.use(`${plugin.title} is not supported`, 'the gaussian stands in', plugin.place);
    return resolveFilter('gaussian', refuse);
  }
  const radius = type === 'tent' ? plugin.number('radius', 1) : undefined;
  const deviation = type === 'gaussian' ? plugin.number('stddev', 0.5) : undefined;
  plugin.refuseRest(standIns);
  return resolveFilter({ type, radius, deviation }, refuse);
}

function filmSettings(film: Plugin, standIns: StandIns): SceneSettings {
  if (film.type !== 'hdrfilm') return film.refuse(standIns) ?? {};
  const width = film.integer('width', 768, 1, LIMITS.imageSide);
  const height = film.integer('height', 576, 1, LIMITS.imageSide);
  const whole = { crop_offset_x: 0, crop_offset_y: 0, crop_width: width, crop_height: height };
  if (Object.entries(whole).filter(([name, value]) => film.integer(name, value, 0) !== value).length > 0) {
    standIns.use("a film's crop window is not supported, though --crop is", 'the whole image is rendered', film.place);
  }
  const format = film.choice('pixel_format', ['rgb', 'rgba', 'luminance', 'luminance_alpha', 'xyz', 'xyza']);
  if (format === 'rgba') standIns.hint('the image has no alpha channel', film.placeOf('pixel_format'));
  else if (format !== 'rgb')
    standIns.use(`the pixel format "${format}" is not supported`, 'it is "rgb"', film.placeOf('pixel_format'));
  film.hint(standIns, 'file_format', 'component_format', 'compensate', 'banner', 'sample_border', 'high_quality_edges');
  const filter = filterOf(childOrDefault(film, 'rfilter', 'gaussian'), standIns);
  film.refuseRest(standIns);
  return { width, height, filter };
}

function sampleCount(sensor: Plugin, standIns: StandIns): number {
  const sampler = sensor.child('sampler');
  if (!sampler) return 4;
  standIns.hint(`${sampler.title} is not followed, but for its sample count`, sampler.place);
  return sampler.integer('sample_count', 4, 1, LIMITS.spp);
}

function childOrDefault(owner: Plugin, tag: string, type: string): Plugin {
  return owner.child(tag) ?? new Plugin(tag, type, undefined, owner.place);
}

export function readSensor(sensor: Plugin, standIns: StandIns): { camera?: Camera; settings: SceneSettings } {
  if (!['perspective', 'thinlens', 'orthographic'].includes(sensor.type))
    return sensor.refuse(standIns) ?? { settings: {} };
  const camera = cameraOf(sensor, standIns);
  const settings = {
    ...filmSettings(childOrDefault(sensor, 'film', 'hdrfilm'), standIns),
    spp: sampleCount(sensor, standIns),
  };
  sensor.hint(standIns, 'shutter_open', 'shutter_close');
  sensor.refuseRest(standIns);
  return { camera, settings };
}
