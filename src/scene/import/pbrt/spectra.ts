/** Spectra as linear sRGB. Wavelengths are in nanometres. */

import { exp } from '../../../kernel/math/exponential.ts';
import type { Triple } from '../../scene.ts';
import { add, scale } from '../../triple.ts';
import { srgbOfXyz } from './color-spaces.ts';

export type Spectrum = (wavelength: number) => number;

const WAVELENGTHS: readonly number[] = Array.from({ length: 471 }, (_, step) => 360 + step);
/** hc / k, in nanometres times kelvin. */
const SECOND_RADIATION_CONSTANT: number = 1.438777e7;

function lobe(wavelength: number, peak: number, below: number, above: number): number {
  const t = (wavelength - peak) / (wavelength < peak ? below : above);
  return exp(-0.5 * t * t);
}

/** The CIE 1931 observer, by the multi-lobe fit of Wyman, Sloan and Shirley (2013). */
const MATCHING: readonly Triple[] = WAVELENGTHS.map((w) => [
  1.056 * lobe(w, 599.8, 37.9, 31) + 0.362 * lobe(w, 442, 16, 26.7) - 0.065 * lobe(w, 501.1, 20.4, 26.2),
  0.821 * lobe(w, 568.8, 46.9, 40.5) + 0.286 * lobe(w, 530.9, 16.3, 31.1),
  1.217 * lobe(w, 437, 11.8, 36) + 0.681 * lobe(w, 459, 26, 13.8),
]);

function xyzOf(spectrum: Spectrum): Triple {
  return MATCHING.reduce((sum, xyz, step) => add(sum, scale(xyz, spectrum(WAVELENGTHS[step]))), [0, 0, 0]);
}

/** Planck's law, up to a factor. */
export function blackbody(kelvin: number): Spectrum {
  return (wavelength) => {
    const x = 560 / wavelength;
    return (x * x * x * x * x) / (exp(SECOND_RADIATION_CONSTANT / (wavelength * kelvin)) - 1);
  };
}

/** Linear between pairs of a wavelength and a value, and 0 outside them. */
export function sampled(pairs: Float64Array): Spectrum {
  return (wavelength) => {
    if (wavelength < pairs[0] || wavelength > pairs[pairs.length - 2]) return 0;
    let [low, high] = [0, pairs.length / 2 - 1];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (pairs[2 * middle] <= wavelength) low = middle;
      else high = middle;
    }
    const t = (wavelength - pairs[2 * low]) / (pairs[2 * high] - pairs[2 * low] || 1);
    return pairs[2 * low + 1] + t * (pairs[2 * high + 1] - pairs[2 * low + 1]);
  };
}

/** With a luminance of 1, as pbrt normalises a light's spectrum. */
export function lightColor(spectrum: Spectrum): Triple {
  const xyz = xyzOf(spectrum);
  return xyz[1] > 0 ? srgbOfXyz(scale(xyz, 1 / xyz[1])) : [0, 0, 0];
}

/** With a luminance of 1 where the spectrum is 1 throughout. */
export function radianceColor(spectrum: Spectrum): Triple {
  return srgbOfXyz(scale(xyzOf(spectrum), 1 / xyzOf(() => 1)[1]));
}

export function chromaticityColor(x: number, y: number): Triple {
  return srgbOfXyz([x / y, 1, (1 - x - y) / y]);
}

const DAYLIGHT: Spectrum = blackbody(6504);
const WHITE: Triple = srgbOfXyz(xyzOf(DAYLIGHT));

/** What a surface reflects of daylight, over what a white one does. So a flat spectrum is a grey. */
export function surfaceColor(spectrum: Spectrum): Triple {
  const [r, g, b] = srgbOfXyz(xyzOf((wavelength) => spectrum(wavelength) * DAYLIGHT(wavelength)));
  return [r / WHITE[0], g / WHITE[1], b / WHITE[2]];
}
