/** The film, the filter, the sampler and the integrator. */

import { resolveFilter } from '../../filter.ts';
import { LIMITS } from '../../limits.ts';
import type { Filter, SceneSettings } from '../../scene.ts';
import type { Description } from './description.ts';
import { type Entity, NOT_NEGATIVE, POSITIVE } from './entity.ts';

/** Left, right, top and bottom. */
export type Rectangle = readonly [number, number, number, number];

export interface Film {
  readonly entity: Entity;
  readonly width: number;
  readonly height: number;
  /** The pixels that are rendered. */
  readonly crop: Rectangle;
  /** The ISO speed over 100. */
  readonly gain: number;
}

const SAMPLERS: readonly string[] = 'halton independent paddedsobol pmj02bn sobol stratified zsobol'.split(' ');
/** They all converge to one image. */
const INTEGRATORS: readonly string[] = 'bdpt lightpath mlt path randomwalk simplepath simplevolpath sppm volpath'.split(
  ' ',
);
const INTEGRATOR_HINTS: readonly string[] = [
  ...['lightsampler', 'samplelights', 'samplebsdf', 'visualizestrategies', 'visualizeweights', 'bootstrapsamples'],
  ...['chains', 'mutationsperpixel', 'largestepprobability', 'sigma', 'photonsperiteration', 'radius', 'seed'],
];

export function readFilm(entity: Entity): Film {
  if (entity.type === 'gbuffer' || entity.type === 'spectral') entity.standIn('is not supported', 'only RGB is saved');
  else if (entity.type !== 'rgb') entity.refuse('is unknown');
  if (entity.type !== 'rgb') entity.hints('coordinatesystem', 'nbuckets', 'lambdamin', 'lambdamax');
  const width = entity.integer('xresolution', 1280, [1, LIMITS.imageSide]);
  const height = entity.integer('yresolution', 720, [1, LIMITS.imageSide]);
  if (entity.string('sensor', 'cie1931') !== 'cie1931') entity.standIn('is not supported', 'it is "cie1931"', 'sensor');
  if (entity.float('whitebalance', 0) !== 0) entity.standIn('is not supported', 'it is left out', 'whitebalance');
  if (entity.peek('maxcomponentvalue')) entity.standIn('biases the image', 'nothing is clamped', 'maxcomponentvalue');
  entity.hints('filename', 'savefp16', 'diagonal');
  const [crop, gain] = [readCrop(entity, width, height), entity.float('iso', 100, NOT_NEGATIVE) / 100];
  entity.finish();
  return { entity, width, height, crop, gain };
}

function readCrop(entity: Entity, width: number, height: number): Rectangle {
  const [bounds, window] = [entity.numbers('pixelbounds', 'integer', 4), entity.numbers('cropwindow', 'float', 4)];
  const [left, right, top, bottom] = [width, height].flatMap((side, axis) => {
    const fractions = window?.subarray(2 * axis, 2 * axis + 2);
    const pixels = fractions?.map((each) => Math.ceil(Math.fround(side * Math.fround(each))));
    const [a, b] = pixels ?? bounds?.subarray(2 * axis) ?? [0, side];
    return [Math.max(Math.min(a, b), 0), Math.min(Math.max(a, b), side)];
  });
  if (left < right && top < bottom) return [left, right, top, bottom];
  throw entity.fault('holds no pixel', window ? 'cropwindow' : 'pixelbounds');
}

export function readSettings({ settings, pixelJitter }: Description): SceneSettings {
  const { Sampler, Integrator, PixelFilter, Accelerator } = settings;
  const [spp, maxBounces, filter] = [readSamples(Sampler), readDepth(Integrator), readFilter(PixelFilter)];
  Accelerator.skipRest();
  for (const entity of [Sampler, Integrator, Accelerator]) {
    if (entity.place.line !== undefined) entity.hint("is replaced by Etalon's own");
  }
  for (const entity of [Sampler, Integrator, PixelFilter]) entity.finish();
  return { spp, maxBounces, filter: pixelJitter ? filter : { type: 'box', radius: 0 } };
}

function readSamples(entity: Entity): number {
  if (!SAMPLERS.includes(entity.type)) entity.refuse('is unknown');
  entity.hints('seed', 'randomization', 'jitter');
  if (entity.type !== 'stratified') {
    return entity.integer('pixelsamples', entity.type === 'independent' ? 4 : 16, [1, LIMITS.spp]);
  }
  return entity.integer('xsamples', 4, [1, 2 ** 15]) * entity.integer('ysamples', 4, [1, 2 ** 15]);
}

function readDepth(entity: Entity): number {
  if (!INTEGRATORS.includes(entity.type)) {
    entity.standIn('is not supported', 'a path tracer stands in for it');
    entity.skipRest();
  }
  if (entity.bool('regularize', false)) entity.standIn('biases the image', 'it is false', 'regularize');
  entity.hints(...INTEGRATOR_HINTS);
  return entity.integer('maxdepth', 5, [0, 2 ** 31 - 1]);
}

function readFilter(entity: Entity): Filter {
  const refuse = (reason: string): Error => entity.fault(`is out of range: ${reason}`);
  if (entity.type === 'box') return resolveFilter({ type: 'box', radius: readRadius(entity, 0.5) }, refuse);
  if (entity.type === 'triangle') return resolveFilter({ type: 'tent', radius: readRadius(entity, 2) }, refuse);
  if (entity.type === 'gaussian') {
    const [wanted, deviation] = [readRadius(entity, 1.5), entity.float('sigma', 0.5, POSITIVE)];
    if (wanted < deviation) entity.standIn('has a radius below its "sigma"', 'the "sigma" is the radius');
    // Past six deviations, less than 2e-8 of the peak is left.
    const radius = Math.min(wanted, 6 * deviation);
    return resolveFilter({ type: 'gaussian', radius, deviation: Math.min(deviation, radius) }, refuse);
  }
  if (entity.type !== 'mitchell' && entity.type !== 'sinc') entity.refuse('is unknown');
  else entity.standIn('has negative lobes, which are not supported', 'a tent of radius 1 stands in for it');
  entity.skipRest();
  return { type: 'tent', radius: 1 };
}

function readRadius(entity: Entity, fallback: number): number {
  const [x, y] = ['xradius', 'yradius'].map((name) => entity.float(name, fallback, NOT_NEGATIVE));
  if (x !== y) entity.standIn('has two different radii', 'their mean serves for both');
  return (x + y) / 2;
}
