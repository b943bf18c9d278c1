/**
 * The complex indices of named metals, in linear sRGB. They are what Mitsuba 3's RGB mode makes of its measured spectra,
 * which come from the Luxpop database and from Palik's Handbook of Optical Constants of Solids.
 */

import type { Triple } from './scene.ts';

export interface Metal {
  /** Its name in Mitsuba. */
  readonly symbol: string;
  readonly eta: Triple;
  readonly k: Triple;
}

export const METALS: Readonly<Record<string, Metal>> = {
  aluminium: { symbol: 'Al', eta: [1.6575, 0.880405, 0.521244], k: [9.22381, 6.2695, 4.837] },
  beryllium: { symbol: 'Be', eta: [4.18501, 3.18503, 2.78406], k: [3.83547, 3.01012, 2.86899] },
  chromium: { symbol: 'Cr', eta: [4.36967, 2.91651, 1.6549], k: [5.20655, 4.23131, 3.7547] },
  copper: { symbol: 'Cu', eta: [0.201005, 0.92375, 1.10222], k: [3.91326, 2.45305, 2.14209] },
  gold: { symbol: 'Au', eta: [0.143036, 0.375307, 1.44205], k: [3.983, 2.38556, 1.60336] },
  iridium: { symbol: 'Ir', eta: [3.0863, 2.08219, 1.61791], k: [5.59215, 4.06709, 3.26731] },
  lithium: { symbol: 'Li', eta: [0.265791, 0.195618, 0.220949], k: [3.54015, 2.31112, 1.66861] },
  mercury: { symbol: 'Hg', eta: [2.39894, 1.44003, 0.90957], k: [6.32759, 4.37192, 3.42176] },
  molybdenum: { symbol: 'Mo', eta: [4.48397, 3.52513, 2.77631], k: [4.11144, 3.42083, 3.15061] },
  nickel: { symbol: 'Ni_palik', eta: [2.3673, 1.66337, 1.46708], k: [4.49881, 3.05015, 2.34544] },
  niobium: { symbol: 'Nb', eta: [3.42007, 2.79009, 2.39563], k: [3.44139, 2.73767, 2.57975] },
  potassium: { symbol: 'K', eta: [0.0640432, 0.0464098, 0.0381849], k: [2.1042, 1.34894, 0.913126] },
  rhodium: { symbol: 'Rh', eta: [2.58579, 1.86022, 1.55426], k: [6.78226, 4.70299, 3.97607] },
  silver: { symbol: 'Ag', eta: [0.155276, 0.116728, 0.138388], k: [4.82835, 3.12222, 2.1469] },
  sodium: { symbol: 'Na_palik', eta: [0.0602694, 0.0561409, 0.0619884], k: [3.17927, 2.11249, 1.57904] },
  tantalum: { symbol: 'Ta', eta: [2.06272, 2.39294, 2.62793], k: [2.40836, 1.74149, 1.94703] },
  tungsten: { symbol: 'W', eta: [4.37082, 3.30025, 2.99841], k: [3.50064, 2.60487, 2.27323] },
  vanadium: { symbol: 'V_palik', eta: [4.27758, 3.51295, 2.76107], k: [3.4913, 2.88945, 3.11152] },
};
