/**
 * Whether the candidate's edges are out of place. Such an error adds light on one side of a thing and takes it from
 * the other, so sums over regions hardly see it. Here the differences are summed along the reference's gradient.
 * A fine pattern that is missing hides in the same way, so they are also summed along its local contrast.
 */

import { varianceOf } from './grid.ts';
import { brightness, type Losses, type Pair } from './pair.ts';

export interface Displacement {
  readonly kind: (typeof KINDS)[number];
  /** In standard errors. */
  readonly z: number;
  /** Roughly, in pixels. For `outward`, at the image's border. For `contrast`, the share that is lost. */
  readonly size: number;
}

const KINDS = ['across', 'down', 'outward', 'contrast'] as const;

/** Less than this is within any tolerance. A wide filter takes away some contrast, but not half. */
const LEAST_SIZE: readonly number[] = [0.1, 0.1, 0.1, 0.5];

/** Contrast is between the pixels next to one, and those this far from it. */
const FAR: number = 4;

/** Rows are skipped in a large image, which has edges enough. */
const MOST_PIXELS: number = 400_000;

/** `level` is the reference's mean. Returns the strongest that is large enough to matter. */
export function displacementOf(
  { reference, candidate, sharpReference }: Pair,
  { skipped }: Losses,
  level: number,
  factor: number,
): Displacement | undefined {
  const { width, height } = candidate;
  const [known, tested] = [reference.pixels, candidate.pixels];
  const [sums, variances, slopes] = [0, 1, 2].map(() => new Float64Array(KINDS.length));
  const add = (kind: number, gradient: number, weight: number, difference: number, variance: number): void => {
    sums[kind] += weight * gradient * difference;
    variances[kind] += weight * gradient * weight * gradient * variance;
    slopes[kind] += weight * gradient * gradient;
  };
  const half = Math.max(width, height) / 2;
  for (let y = 1; y < height - 1; y += Math.ceil((width * height) / MOST_PIXELS)) {
    for (let x = 1, pixel = y * width + 1; x < width - 1; x++, pixel++) {
      if (skipped && (skipped[3 * pixel] || skipped[3 * pixel + 1] || skipped[3 * pixel + 2])) continue;
      // The pixel's own value is in neither gradient, so that its noise cannot correlate with them.
      const left = brightness(known, pixel - 1);
      const right = brightness(known, pixel + 1);
      const above = brightness(known, pixel - width);
      const below = brightness(known, pixel + width);
      const size = Math.abs(left + right + above + below) + 6 * level;
      const weight = 1 / (size * size);
      const across = (right - left) / 2;
      const down = (below - above) / 2;
      const difference = brightness(tested, pixel) - brightness(known, pixel);
      const variance = varianceOf(difference, 2 * (Math.abs(across) + Math.abs(down)));
      add(0, across, weight, difference, variance);
      add(1, down, weight, difference, variance);
      add(2, (across * (x + 0.5 - width / 2) + down * (y + 0.5 - height / 2)) / half, weight, difference, variance);
      if (!sharpReference || x < FAR || y < FAR || x >= width - FAR || y >= height - FAR) continue;
      const beside = brightness(known, pixel - FAR) + brightness(known, pixel + FAR);
      const around = beside + brightness(known, pixel - FAR * width) + brightness(known, pixel + FAR * width);
      const both = size + Math.abs(around);
      add(3, (left + right + above + below - around) / 8, 1 / (both * both), difference, variance);
    }
  }
  return KINDS.map((kind, i) => ({
    kind,
    z: Math.abs(sums[i]) / Math.sqrt(factor * variances[i]) || 0,
    size: -sums[i] / slopes[i] || 0,
  }))
    .filter(({ kind, size }, i) => (kind === 'contrast' ? size : Math.abs(size)) > LEAST_SIZE[i])
    .sort((a, b) => b.z - a.z)[0];
}
