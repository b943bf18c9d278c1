/** Lights with extreme random numbers, asked for from awkward places. */

import { addScaled, type Vec3, vec3 } from '../../../kernel/math/vector.ts';
import { isBlack, pointAt, pointsOf } from '../columns.ts';
import { areAmounts, EXTREME_DIRECTIONS, EXTREME_WORDS, isUnit } from '../extremes.ts';
import type { LightBench } from './bench.ts';

const COMBINATIONS: number = EXTREME_WORDS.length ** 4;

function wordsAt(place: number): Uint32Array {
  const base = EXTREME_WORDS.length;
  return Uint32Array.from(
    { length: COMBINATIONS },
    (_, index) => EXTREME_WORDS[Math.floor(index / base ** place) % base],
  );
}

/** How many answers are not finite, are negative, or have a direction whose length is neither 1 nor 0. */
export function extremeFaults(bench: LightBench): number {
  const words = { x: wordsAt(0), y: wordsAt(1), z: wordsAt(2), w: wordsAt(3) };
  const { point, normal } = bench.receiver;
  const onLights = [0, 37, 90, 150, 201, 255].map((index) => pointAt(bench.draw(words).point, index));
  const beside = onLights.map((place) => addScaled(place, vec3(1, 1, 1), 1e-6));
  const places: Vec3[] = [point, vec3(3e8, -4e8, 1e8), ...onLights, ...beside];
  const axes = pointsOf(EXTREME_DIRECTIONS.flatMap(({ x, y, z }) => [vec3(x, y, z), vec3(y, z, x)]));
  let faults = 0;
  for (const receiver of places.map((place) => ({ point: place, normal }))) {
    const { direction, found } = bench.draw(words, receiver);
    for (const { pdf, radiance } of [found, bench.trace(axes, receiver)]) {
      faults += pdf.filter((_, index) => !areAmounts([pdf, ...Object.values(radiance)], index)).length;
    }
    faults += found.pdf.filter((_, index) => !isUnit(direction, index) && !isBlack(direction, index)).length;
  }
  return faults;
}
