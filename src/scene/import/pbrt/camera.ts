/** pbrt's cameras look along their +z, with +x to the right and +y up, which is left-handed. */

import { atan2, sinCosTurns } from '../../../kernel/math/trig.ts';
import { determinant, transformPoint } from '../../affine.ts';
import { LIMITS } from '../../limits.ts';
import type { Affine, Camera } from '../../scene.ts';
import { add, length, normalize } from '../../triple.ts';
import type { Placed } from './description.ts';
import { type Entity, NOT_NEGATIVE, POSITIVE } from './entity.ts';
import type { Film, Rectangle } from './film.ts';
import { axesOf, isSimilarity, stillTransform } from './transforms.ts';

export interface View {
  readonly camera: Camera;
  readonly width: number;
  readonly height: number;
  /** What the film multiplies all light by. */
  readonly exposure: number;
}

/** What the image shows of the screen, on which the field of view spans -1 to 1. */
interface Frame {
  readonly window: Rectangle;
  readonly width: number;
  readonly height: number;
}

export function readView({ entity, motion }: Placed, film: Film): View {
  const transform = stillTransform(motion, entity);
  if (!isSimilarity(transform)) entity.standIn('is stretched by its transform', 'it is only moved and turned');
  if (entity.type !== 'perspective' && entity.type !== 'orthographic') {
    entity.refuse(['realistic', 'spherical'].includes(entity.type) ? 'is not supported' : 'is unknown');
  }
  const frame = readFrame(entity, film);
  const camera = (entity.type === 'orthographic' ? orthographic : perspective)(entity, transform, frame.window);
  const time = Math.abs(entity.float('shutterclose', 1) - entity.float('shutteropen', 0));
  entity.finish();
  return { camera, width: frame.width, height: frame.height, exposure: time * film.gain };
}

function readWindow(entity: Entity, { width, height }: Film): Rectangle {
  const aspect = entity.float('frameaspectratio', width / height, POSITIVE);
  const [x, y] = aspect > 1 ? [aspect, 1] : [1, 1 / aspect];
  const [left, right, bottom, top] = entity.numbers('screenwindow', 'float', 4) ?? [-x, x, -y, y];
  if (left >= right || bottom >= top) throw entity.fault('must rise in x and in y', 'screenwindow');
  if (Math.abs(((right - left) * height) / ((top - bottom) * width) - 1) > 1e-3) {
    entity.standIn("has a window whose shape is not the film's", 'the pixels are square, and the height is kept');
  }
  return [left, right, top, bottom];
}

function readFrame(entity: Entity, film: Film): Frame {
  const { width, height, crop } = film;
  const whole = readWindow(entity, film);
  const [left, right, top, bottom] = whole;
  const x = (column: number): number => left + ((right - left) * column) / width;
  const y = (row: number): number => top + ((bottom - top) * row) / height;
  const window: Rectangle = [x(crop[0]), x(crop[1]), y(crop[2]), y(crop[3])];
  const cropped = { window, width: crop[1] - crop[0], height: crop[3] - crop[2] };
  if (entity.type === 'orthographic' || isCentred(window)) return cropped;
  if (!isCentred(whole)) entity.standIn('is off centre, which is not supported', 'it is centred', 'screenwindow');
  if (cropped.width * cropped.height < width * height) {
    const option = `--crop ${crop[0]},${crop[2]},${cropped.width},${cropped.height}`;
    film.entity.standIn('is cropped off centre', `the whole image is rendered, and ${option} gives the same pixels`);
  }
  return { window: whole, width, height };
}

function isCentred([left, right, top, bottom]: Rectangle): boolean {
  return Math.abs(left + right) + Math.abs(top + bottom) < 1e-6 * (top - bottom);
}

/** `x` and `y` move it within its own plane. */
function poseOf(transform: Affine, x: number, y: number): Pick<Camera, 'position' | 'target' | 'up' | 'mirrored'> {
  const [, up, forward] = axesOf(transform).map(normalize);
  const position = transformPoint(transform, [x, y, 0]);
  return { position, target: add(position, forward), up, mirrored: determinant(transform) > 0 };
}

function perspective(entity: Entity, transform: Affine, [left, right, top, bottom]: Rectangle): Camera {
  const unit = length(axesOf(transform)[1]);
  const [lens, focus] = [entity.float('lensradius', 0, NOT_NEGATIVE), entity.float('focaldistance', 1e6, POSITIVE)];
  if (lens > LIMITS.aperture * focus) throw entity.fault(`passes ${LIMITS.aperture} times the focus`, 'lensradius');
  const fov = entity.float('fov', 90, [1e-6, 179.999]);
  const camera = { ...poseOf(transform, 0, 0), lensRadius: unit * lens, focusDistance: unit * focus };
  const { place } = entity;
  if (Math.abs(Math.min(right - left, top - bottom) - 2) < 1e-9 && !entity.peek('frameaspectratio')) {
    return { ...camera, fov, fovAxis: 'smaller', place };
  }
  const { sin, cos } = sinCosTurns(fov / 720);
  return { ...camera, fov: (360 / Math.PI) * atan2((sin * (top - bottom)) / 2, cos), fovAxis: 'y', place };
}

function orthographic(entity: Entity, transform: Affine, [left, right, top, bottom]: Rectangle): Camera {
  if (entity.float('lensradius', 0, NOT_NEGATIVE) > 0) entity.standIn('is not supported', 'it is 0', 'lensradius');
  const focusDistance = entity.float('focaldistance', 1e6, POSITIVE);
  const viewHeight = length(axesOf(transform)[1]) * (top - bottom);
  const pose = poseOf(transform, (left + right) / 2, (top + bottom) / 2);
  return { ...pose, fov: 90, viewHeight, lensRadius: 0, focusDistance, place: entity.place };
}
