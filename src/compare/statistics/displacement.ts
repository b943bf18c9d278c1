/**
 * Whether the candidate's edges are out of place. Such an error adds light on one side of a thing and takes it from
 * the other, so sums over regions hardly see it. Here the differences are summed along the reference's gradient.
 */

import { varianceOf } from './grid.ts';
import type { Losses, Pair } from './pair.ts';

export interface Displacement {
  readonly kind: 'across' | 'down' | 'outward';
  /** In standard errors. */
  readonly z: number;
  /** Roughly, in pixels. For `outward`, at the image's border. */
  readonly pixels: number;
}

const KINDS = ['across', 'down', 'outward'] as const;

/** Rows are skipped in a large image, which has edges enough. */
const MOST_PIXELS: number = 400_000;

/** `level` is the reference's mean. Returns the strongest. */
export function displacementOf(
  { reference, candidate }: Pair,
  { skipped }: Losses,
  level: number,
  factor: number,
): Displacement {
  const { width, height } = candidate;
  const [known, tested] = [reference.pixels, candidate.pixels];
  const [sums, variances, slopes] = [0, 1, 2].map(() => new Float64Array(3));
  const brightness = (pixels: Float32Array, at: number): number => pixels[at] + pixels[at + 1] + pixels[at + 2];
  const add = (kind: number, gradient: number, weight: number, difference: number, variance: number): void => {
    sums[kind] += weight * gradient * difference;
    variances[kind] += weight * gradient * weight * gradient * variance;
    slopes[kind] += weight * gradient * gradient;
  };
  const half = Math.max(width, height) / 2;
  for (let y = 1; y < height - 1; y += Math.ceil((width * height) / MOST_PIXELS)) {
    for (let x = 1, at = 3 * (y * width + 1); x < width - 1; x++, at += 3) {
      if (skipped && (skipped[at] || skipped[at + 1] || skipped[at + 2])) continue;
      // The pixel's own value is in neither gradient, so that its noise cannot correlate with them.
      const left = brightness(known, at - 3);
      const right = brightness(known, at + 3);
      const above = brightness(known, at - 3 * width);
      const below = brightness(known, at + 3 * width);
      const size = Math.abs(left + right + above + below) + 6 * level;
      const weight = 1 / (size * size);
      const across = (right - left) / 2;
      const down = (below - above) / 2;
      const difference = brightness(tested, at) - brightness(known, at);
      const variance = varianceOf(difference, 2 * (Math.abs(across) + Math.abs(down)));
      add(0, across, weight, difference, variance);
      add(1, down, weight, difference, variance);
      add(2, (across * (x + 0.5 - width / 2) + down * (y + 0.5 - height / 2)) / half, weight, difference, variance);
    }
  }
  return KINDS.map((kind, i) => ({
    kind,
    z: Math.abs(sums[i]) / Math.sqrt(factor * variances[i]) || 0,
    pixels: -sums[i] / slopes[i] || 0,
  })).reduce((strongest, next) => (next.z > strongest.z ? next : strongest));
}
