/** A scene as a folder that Mitsuba 3 renders to the same expected image. */

import type { Files } from '../gpu/folder.ts';
import type { Place } from '../io/input-error.ts';
import type { Settings } from '../render/options.ts';
import { StandIns } from '../scene/import/stand-ins.ts';
import { sceneOrigin } from '../scene/pack/origin.ts';
import type { Scene, Triple } from '../scene/scene.ts';
import type { StandIn } from './inputs.ts';
import { integratorXml } from './integrator.ts';
import { lampXml, UNLIT } from './lamps.ts';
import { sensorXml } from './sensor.ts';
import { ShapeWriter } from './shapes.ts';
import { skyEmitter } from './sky.ts';
import { element, type Xml } from './xml.ts';

export interface MitsubaScene {
  readonly files: Files;
  /** The point of the scene's space that is (0, 0, 0) in the files. */
  readonly origin: Triple;
  /** The scene's own, and those made for Mitsuba. */
  readonly approximations: readonly string[];
}

/** A limit past Mitsuba's signed integers is one that no path reaches. */
export function maxDepth(maxBounces: number): number {
  return maxBounces + 1 < 2 ** 31 ? maxBounces + 1 : -1;
}

/** Mitsuba adds its seed to each pixel's number, so near seeds would give the same noise, shifted. */
function spreadSeed(seed: number): number {
  return Math.imul(seed, 0x9e3779b1) >>> 0;
}

/** What `mitsuba -D name=value` may override. */
function parameters({ width, height, spp, seed, maxBounces, filter }: Settings): Xml {
  const depths = { max_depth: maxDepth(maxBounces), rr_depth: 5 };
  const defaults = { width, height, spp, seed: spreadSeed(seed), ...depths, filter: filter.type };
  return Object.entries(defaults).flatMap(([name, value]) => element('default', { name, value }));
}

export function convertToMitsuba(scene: Scene, settings: Settings, approximate: boolean): MitsubaScene {
  const standIns = new StandIns({ approximate, geometryOnly: false });
  const reported = new Set<string>();
  function at(place: Place = { file: scene.file }): StandIn {
    return (problem: string, standIn: string): void => {
      if (!reported.has(problem)) standIns.use(problem, standIn, place);
      reported.add(problem);
    };
  }

  const origin = sceneOrigin(scene);
  const writer = new ShapeWriter(scene.shapes, origin);
  const shapes = scene.shapes.flatMap((shape) => writer.write(shape, at(shape.place)));
  const sky = skyEmitter(scene.sky, at());
  const lights = [...sky.xml, ...scene.lamps.flatMap((lamp) => lampXml(lamp, origin, at(lamp.place)))];
  const xml = element(
    'scene',
    { version: '3.0.0' },
    parameters(settings),
    integratorXml(scene, maxDepth(settings.maxBounces) >= 0, at),
    sensorXml(scene, settings, origin, at()),
    lights.length === 0 && writer.surfaces.samplesNoEmitter ? UNLIT : lights,
    writer.surfaces.bitmaps.declarations,
    shapes,
  );
  return {
    files: { 'scene.xml': `${xml.join('\n')}\n`, ...sky.files, ...writer.surfaces.bitmaps.files, ...writer.files },
    origin,
    approximations: [...scene.approximations, ...standIns.sentences],
  };
}
