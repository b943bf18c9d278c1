/** Tells a pbrt-v3 scene by the words that pbrt-v4 dropped. */

import { InputError, type Place } from '../../../io/input-error.ts';

const DROPPED: Readonly<Record<string, readonly string[]>> = {
  Film: ['image'],
  Camera: ['environment'],
  Sampler: ['02sequence', 'lowdiscrepancy', 'maxmindist', 'random'],
  Integrator: ['directlighting', 'whitted'],
  AreaLightSource: ['area'],
  Material: 'disney fourier glass kdsubsurface matte metal mirror plastic substrate translucent uber'.split(' '),
};

export function olderVersion(what: string, place: Place): InputError {
  const advice = 'only pbrt-v4 is read, so convert the file with `pbrt --upgrade old.pbrt > new.pbrt`';
  return new InputError(`${what} marks this as a pbrt-v3 scene; ${advice}`, place);
}

export function refuseDropped(directive: string, type: string, place: Place): void {
  if (DROPPED[directive]?.includes(type)) throw olderVersion(`${directive} "${type}"`, place);
}
