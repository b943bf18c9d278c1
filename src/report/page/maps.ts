/** The false-colour views, and their scales. */

import type { Layers } from './layers.ts';
import type { Ramp } from './paint.ts';

export interface ColourMap {
  readonly name: string;
  readonly caption: string;
  readonly values: Float32Array;
  readonly ramp: Ramp;
  /** The values at the ramp's two ends, at an exposure. */
  readonly range: (gain: number) => readonly [number, number];
}

const SIGNED: Ramp = [
  [190, 230, 255],
  [40, 120, 220],
  [16, 16, 20],
  [220, 90, 30],
  [255, 225, 170],
];

/** Stays near grey between the thresholds, which lie a quarter of the way in from each end. */
const THRESHOLDED: Ramp = [
  [190, 230, 255],
  [100, 175, 245],
  [40, 120, 220],
  [34, 38, 50],
  [16, 16, 20],
  [48, 38, 34],
  [220, 90, 30],
  [245, 160, 80],
  [255, 225, 170],
];

const HEAT: Ramp = [
  [0, 0, 4],
  [80, 18, 123],
  [182, 54, 121],
  [251, 136, 97],
  [252, 253, 191],
];

/** The size that 99% of the differences stay below, so that a few fireflies do not set the scale. */
function usualReach(difference: Float32Array): number {
  const sizes = difference.filter((value) => value !== 0 && Number.isFinite(value)).map(Math.abs);
  return sizes.sort()[Math.floor(0.99 * sizes.length)] ?? 1;
}

export function mapsOf({ difference, flip, significance }: Layers): ColourMap[] {
  let reach: number | undefined;
  const maps: (ColourMap | undefined)[] = [
    {
      name: 'Difference',
      caption: 'The candidate less the reference, in the channel that differs most. Exposure changes the scale.',
      values: difference,
      ramp: SIGNED,
      range: (gain) => {
        reach ??= usualReach(difference);
        return [-reach / gain, reach / gain];
      },
    },
    flip && {
      name: 'FLIP',
      caption: 'How visible the difference is to someone who flips between the images. Noise counts too.',
      values: flip,
      ramp: HEAT,
      range: () => [0, 1],
    },
    significance && {
      name: 'Significance',
      caption: 'Evidence of bias. Past 1 the candidate is brighter than noise can explain, and past -1 darker.',
      values: significance,
      ramp: THRESHOLDED,
      range: () => [-2, 2],
    },
  ];
  return maps.filter((map) => map !== undefined);
}
