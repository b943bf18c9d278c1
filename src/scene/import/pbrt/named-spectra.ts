/** The spectra that pbrt knows by name. */

import { METALS } from '../../metals.ts';
import type { Triple } from '../../scene.ts';
import { chromaticityColor } from './spectra.ts';

/** The CIE's x and y. */
const ILLUMINANTS: Readonly<Record<string, readonly [number, number]>> = {
  'stdillum-A': [0.44757, 0.40745],
  'stdillum-D50': [0.34567, 0.3585],
  'stdillum-D65': [0.312727, 0.329023],
  'stdillum-F1': [0.3131, 0.33727],
  'stdillum-F2': [0.37208, 0.37529],
  'stdillum-F3': [0.4091, 0.3943],
  'stdillum-F4': [0.44018, 0.40329],
  'stdillum-F5': [0.31379, 0.34531],
  'stdillum-F6': [0.3779, 0.38835],
  'stdillum-F7': [0.31292, 0.32933],
  'stdillum-F8': [0.34588, 0.35875],
  'stdillum-F9': [0.37417, 0.37281],
  'stdillum-F10': [0.34609, 0.35986],
  'stdillum-F11': [0.38052, 0.37713],
  'stdillum-F12': [0.43695, 0.40441],
  'illum-acesD60': [0.32168, 0.33767],
};

/** The index at 587.6 nm. pbrt's F5, F10 and F11 are Schott's SF5, SF10 and SF11. */
export const GLASSES: ReadonlyMap<string, number> = new Map([
  ['glass-BK7', 1.5168],
  ['glass-BAF10', 1.67],
  ['glass-FK51A', 1.4866],
  ['glass-LASF9', 1.8503],
  ['glass-F5', 1.6727],
  ['glass-F10', 1.7283],
  ['glass-F11', 1.7847],
]);

export const NAMED_COLORS: ReadonlyMap<string, Triple> = new Map([
  ...Object.entries(ILLUMINANTS).map(([name, [x, y]]): [string, Triple] => [name, chromaticityColor(x, y)]),
  ...[...GLASSES].map(([name, ior]): [string, Triple] => [name, [ior, ior, ior]]),
  ...[METALS.silver, METALS.aluminium, METALS.gold, METALS.copper].flatMap(({ symbol, eta, k }): [string, Triple][] => [
    [`metal-${symbol}-eta`, eta],
    [`metal-${symbol}-k`, k],
  ]),
]);

/** Any other name is that of a file. */
export function isSpectrumName(name: string): boolean {
  return NAMED_COLORS.has(name) || /^metal-(CuZn|MgO|TiO2)-(eta|k)$/.test(name);
}
