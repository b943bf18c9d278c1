/** A path tracer for tests, in f64, that shares no code with Etalon's kernels. It is right unless given a fault. */

import type { Image } from '../../../src/image/image.ts';
import type { Scene } from '../../../src/scene/scene.ts';
import type { FaultName } from './faults.ts';
import { Film } from './film.ts';
import { Integrator } from './integrator.ts';
import { Lens } from './lens.ts';
import { Random } from './random.ts';
import { spoil } from './spoil.ts';

export interface TraceSettings {
  readonly width: number;
  readonly height: number;
  readonly spp: number;
  readonly seed: number;
  /** The scene's by default. */
  readonly maxBounces?: number;
  readonly fault?: FaultName;
  /** On by default. Without it, the faults of light sampling have no effect. */
  readonly lightSampling?: boolean;
  /** A Gaussian spreads each sample over 4x4 pixels, so that neighbours are correlated. */
  readonly filter?: 'box' | 'gaussian';
}

function bounceLimit(asked: number, fault: FaultName | undefined): number {
  if (fault === 'bounce-too-few') return Math.max(0, asked - 1);
  return fault === 'bounce-too-many' ? asked + 1 : asked;
}

function streamOf(x: number, y: number, { width, fault }: TraceSettings): number {
  if (fault === 'shared-seed') return 0;
  if (fault === 'row-seed') return y;
  return fault === 'tile-seed' ? (y % 8) * 8 + (x % 8) : y * width + x;
}

export function traceScene(scene: Scene, settings: TraceSettings): Image {
  const { width, height, spp, seed, fault, lightSampling = true, filter = 'box' } = settings;
  if (!scene.camera) throw new Error('The test tracer needs a scene with a camera');
  const maxBounces = bounceLimit(settings.maxBounces ?? scene.settings.maxBounces ?? Number.POSITIVE_INFINITY, fault);
  const random = new Random();
  const lens = new Lens(scene.camera, width, height, fault);
  const integrator = new Integrator(scene, { maxBounces, lightSampling, fault }, random);
  const film = new Film(width, height);

  function tracePixel(column: number, row: number): void {
    const stream = streamOf(column, row, settings);
    for (let sample = 0; sample < spp; sample++) {
      random.restart(seed, stream, sample);
      const x = column + random.next();
      const y = row + random.next();
      lens.aim(x, y, random);
      const radiance = integrator.trace(lens.origin, lens.direction);
      if (filter === 'box') film.add(column, row, radiance, 1);
      else film.splat(x, y, radiance);
    }
  }

  for (let row = 0; row < height; row++) for (let column = 0; column < width; column++) tracePixel(column, row);
  return spoil(film.develop(), fault);
}
