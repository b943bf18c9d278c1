import type { Fault } from './fault.ts';

export const PATH_FAULTS: readonly Fault[] = [
  {
    name: 'A shadow ray is not absorbed by its medium',
    file: 'integrator/path.ts',
    right: 'mediaAlong(vertex, light.direction), light.distance)',
    wrong: 'mediaAlong(vertex, light.direction), 0)',
    tryFirst: 'absorption',
  },
  {
    name: 'Leaving the outer of two overlapping media leaves the inner',
    file: 'integrator/media.ts',
    right: 'u32(third | (media.inner & 0xffff))',
    wrong: 'u32(third | (media.inner >>> 16))',
    tryFirst: 'absorption',
  },
  {
    name: 'The Gaussian filter is 2% too wide',
    file: 'sampling/filter.ts',
    right: 'sqrt(2) * frame.filterDeviation',
    wrong: '1.02 * sqrt(2) * frame.filterDeviation',
    tryFirst: '^warp: filter',
  },
  {
    name: 'MIS weighs light samples by the balance heuristic, and scattered rays by the power one',
    file: 'integrator/estimator.ts',
    right: 'powerHeuristic(lightPdf, scatterPdf)',
    wrong: 'lightPdf / (lightPdf + scatterPdf)',
    tryFirst: 'closed emitter',
  },
  {
    name: 'MIS weighs a lamp as if a scattered ray could hit it',
    file: 'integrator/path.ts',
    right: 'features.lamps && light.isDelta ? 0 : response.pdf',
    wrong: 'response.pdf',
    tryFirst: 'point light',
  },
  {
    name: 'Roulette lets 1% more paths live than it accounts for',
    file: 'integrator/path.ts',
    right: 'toUnit(words.w) < chance',
    wrong: 'toUnit(words.w) < 1.01 * chance',
    tryFirst: 'roulette',
  },
];
