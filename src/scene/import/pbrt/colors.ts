/** A parameter that holds a colour or a spectrum, as linear sRGB. */

import { luminance } from '../../json/texture-peak.ts';
import type { Triple } from '../../scene.ts';
import { scale } from '../../triple.ts';
import { quote } from '../text-scanner.ts';
import type { Assets } from './assets.ts';
import { srgbOf } from './color-spaces.ts';
import type { Entity } from './entity.ts';
import { isSpectrumName, NAMED_COLORS } from './named-spectra.ts';
import { badParameter, type Parameter } from './parameters.ts';
import { blackbody, lightColor, sampled, surfaceColor } from './spectra.ts';

export const COLOR_TYPES: readonly string[] = ['rgb', 'spectrum', 'blackbody'];

export function grey(value: number): Triple {
  return [value, value, value];
}

export function readColor(entity: Entity, name: string, use: 'light' | 'surface', assets: Assets): Triple | undefined {
  const parameter = entity.take(name, COLOR_TYPES);
  if (parameter === undefined) return undefined;
  const { type, values } = parameter;
  if (type === 'rgb') return rgbColor(entity, parameter);
  if (type === 'blackbody') {
    if (use === 'surface') entity.refuse('is a blackbody, which only a light may be', name);
    return lightColor(blackbody(kelvinOf(parameter)));
  }
  const [first] = values;
  if (typeof first === 'string' && isSpectrumName(first)) {
    const color = NAMED_COLORS.get(first);
    if (color === undefined) entity.refuse(`is ${quote(first)}, a spectrum that is not supported`, name);
    return color && use === 'light' ? scale(color, 1 / luminance(color)) : (color ?? grey(1));
  }
  const spectrum = sampled(samplesOf(parameter, assets));
  return use === 'light' ? lightColor(spectrum) : surfaceColor(spectrum);
}

function rgbColor(entity: Entity, { name, colorSpace }: Parameter): Triple {
  const [r, g, b] = entity.numbers(name, 'rgb', 3) ?? [];
  if (Math.min(r, g, b) < 0) throw entity.fault('is negative; expected at least 0 in each channel', name);
  if (colorSpace === 'srgb') return [r, g, b];
  entity.standIn(`is in the colour space ${colorSpace}`, 'it is converted to sRGB, and clipped to that gamut', name);
  return srgbOf([r, g, b], colorSpace);
}

function kelvinOf(parameter: Parameter): number {
  const [kelvin, surplus] = parameter.values as Float64Array;
  if (surplus === undefined && kelvin >= 400 && kelvin <= 1e6) return kelvin;
  throw badParameter(parameter, 'must be one temperature, from 400 to 1000000 kelvin');
}

function samplesOf(parameter: Parameter, assets: Assets): Float64Array {
  const pairs = parameter.values instanceof Float64Array ? parameter.values : assets.spectrum(parameter);
  const isSound = pairs.every((value, at) => (at % 2 === 1 ? value >= 0 : at === 0 || value > pairs[at - 2]));
  if (isSound && pairs.length > 0 && pairs.length % 2 === 0) return pairs;
  throw badParameter(parameter, 'must be pairs of a wavelength and a value of at least 0, by rising wavelength');
}
