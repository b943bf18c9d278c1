/** OBJ and PLY hold vertex colours in sRGB, whatever their type: so Blender writes them, and three.js reads them. */

import { srgbToLinear } from '../../image/srgb.ts';
import type { Place } from '../../io/input-error.ts';
import type { StandIns } from './stand-ins.ts';

/** Red, green, blue and alpha as a file writes them, with NaN for what it leaves out. */
export interface WrittenColors {
  readonly values: Float32Array;
  /** The value of a full channel, if its type says so. Otherwise that is 1, or 255 for whole numbers that pass 1. */
  readonly full?: (number | undefined)[];
  readonly place: Place;
}

export type DecodeColors = (written: WrittenColors, standIns: StandIns) => Float32Array | undefined;

const LINEAR_BYTES = Float32Array.from({ length: 256 }, (_, code) => srgbToLinear(code / 255));

export function checkColor(value: number, reader: { fail(reason: string): never }): number {
  if (value >= 0 && Number.isFinite(Math.fround(value))) return value;
  return reader.fail(`a colour is ${value}; it must be finite, and not negative`);
}

/** Decodes in place. Exporters write white for "no colour", and that gives undefined. */
export function linearColors({ values, full, place }: WrittenColors, standIns: StandIns): Float32Array | undefined {
  const untyped = (test: (value: number) => boolean): boolean =>
    values.some((value, at) => full?.[at % 4] === undefined && test(value));
  const guess = untyped((value) => value > 1) && !untyped((value) => value % 1 > 0) ? 255 : 1;
  let isTooBright = false;
  for (let at = 0; at < values.length; at++) {
    const most = full?.[at % 4] ?? guess;
    isTooBright ||= values[at] > most;
    if (!(values[at] < most)) values[at] = 1;
    else if (at % 4 === 3) values[at] /= most;
    else values[at] = (most === 255 && LINEAR_BYTES[values[at]]) || srgbToLinear(values[at] / most);
  }
  if (isTooBright) standIns.use('colours brighter than white are not supported', 'they are clamped', place);
  return values.every((value) => value === 1) ? undefined : values;
}
