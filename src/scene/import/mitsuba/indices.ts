/** The indices of refraction that Mitsuba knows by name. */

import { LIMITS } from '../../limits.ts';
import { METALS, type Metal } from '../../metals.ts';
import { describeChoices } from '../../site.ts';
import { quote } from '../text-scanner.ts';
import type { Plugin } from './plugin.ts';

/** At 589 nm. */
const DIELECTRICS: ReadonlyMap<string, number> = new Map(
  Object.entries({
    vacuum: 1,
    helium: 1.000036,
    hydrogen: 1.000132,
    air: 1.000277,
    'carbon dioxide': 1.00045,
    water: 1.333,
    acetone: 1.36,
    ethanol: 1.361,
    'carbon tetrachloride': 1.461,
    glycerol: 1.4729,
    benzene: 1.501,
    'silicone oil': 1.52045,
    bromine: 1.661,
    'water ice': 1.31,
    'fused quartz': 1.458,
    pyrex: 1.47,
    'acrylic glass': 1.49,
    polypropylene: 1.49,
    bk7: 1.5046,
    'sodium chloride': 1.544,
    amber: 1.55,
    pet: 1.575,
    diamond: 2.419,
  }),
);

/** Those that are not plain metals, and a second measurement of copper, as Mitsuba 3's RGB mode gives them. */
const OTHER_CONDUCTORS: readonly Metal[] = [
  { symbol: 'a-C', eta: [2.94405, 2.22714, 1.96816], k: [0.887465, 0.799299, 0.81529] },
  { symbol: 'd-C', eta: [2.70872, 2.31883, 2.2289], k: [0, 0, 0] },
  { symbol: 'AlAs', eta: [3.6053, 3.23294, 2.21632], k: [0.000679437, 0, 0.00751271] },
  { symbol: 'CsI', eta: [2.1449, 1.70232, 1.66243], k: [0, 0, 0] },
  { symbol: 'Cu_palik', eta: [0.213229, 0.919715, 1.10241], k: [3.92187, 2.45733, 2.13658] },
  { symbol: 'Cu2O', eta: [3.55177, 2.94987, 2.75188], k: [0.114207, 0.193897, 0.606134] },
  { symbol: 'CuO', eta: [3.24754, 2.44781, 2.21022], k: [0.52109, 0.570031, 0.722179] },
  { symbol: 'HgTe', eta: [4.77904, 3.2312, 2.6599], k: [1.63161, 1.58081, 1.72929] },
  { symbol: 'MgO', eta: [2.08958, 1.65072, 1.59488], k: [0, 0, 0] },
  { symbol: 'Se', eta: [4.05831, 2.84294, 2.82085], k: [0.75405, 0.638444, 0.521808] },
  { symbol: 'Se-e', eta: [5.72285, 4.16574, 4.08134], k: [0.871136, 1.10516, 1.56532] },
  { symbol: 'SiC', eta: [3.17234, 2.52597, 2.47937], k: [0, 0, 0.0000101925] },
  { symbol: 'SnTe', eta: [4.52425, 1.98164, 1.28159], k: [0, 0, 0] },
  { symbol: 'Te', eta: [7.39023, 4.4821, 2.63711], k: [3.25602, 3.52706, 3.29205] },
  { symbol: 'Te-e', eta: [7.50891, 4.29643, 2.36999], k: [5.58393, 4.94721, 3.99759] },
  { symbol: 'ThF4', eta: [1.83071, 1.44223, 1.38765], k: [0, 0, 0] },
  { symbol: 'TiC', eta: [3.70053, 2.83742, 2.58229], k: [3.26564, 2.35159, 2.17279] },
  { symbol: 'TiN', eta: [1.64845, 1.15052, 1.37982], k: [3.36833, 1.9435, 1.10207] },
  { symbol: 'TiO2', eta: [3.45661, 2.80174, 2.90517], k: [0.000105265, 0, 0.000652887] },
  { symbol: 'TiO2-e', eta: [3.10656, 2.51317, 2.58244], k: [0.0000297516, 0, 0.000182698] },
  { symbol: 'VC', eta: [3.65757, 2.75274, 2.53267], k: [3.0683, 2.19869, 1.96319] },
  { symbol: 'VN', eta: [2.8656, 2.11919, 1.94009], k: [3.03224, 2.05612, 1.61631] },
];

const CONDUCTORS: readonly Metal[] = [...Object.values(METALS), ...OTHER_CONDUCTORS];

/** Where Mitsuba has a name both with and without `_palik`, the two are the same, but for copper. */
export function conductorNamed(name: string): Metal | undefined {
  const named = (wanted: string): Metal | undefined => CONDUCTORS.find(({ symbol }) => symbol === wanted);
  return named(name) ?? named(name.replace(/_palik$/, ''));
}

function indexOf(plugin: Plugin, key: string, fallback: string): number {
  if ((plugin.take(key)?.kind ?? 'string') !== 'string')
    return plugin.number(key, undefined, 1 / LIMITS.ior, LIMITS.ior);
  const name = plugin.string(key, fallback);
  const index = DIELECTRICS.get(name.toLowerCase());
  if (index !== undefined) return index;
  throw plugin.fault(key, `must be a <float>, or ${describeChoices([...DIELECTRICS.keys()])}, but is ${quote(name)}`);
}

/** The index inside over that outside. */
export function relativeIndex(plugin: Plugin, inside: 'bk7' | 'polypropylene'): number {
  const ratio = indexOf(plugin, 'int_ior', inside) / indexOf(plugin, 'ext_ior', 'air');
  if (ratio >= 1 / LIMITS.ior && ratio <= LIMITS.ior) return ratio;
  throw plugin.fault('int_ior', `must be within a factor of ${LIMITS.ior} of "ext_ior"`);
}
