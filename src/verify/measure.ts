/** Renders one case of a closed form, and sets what it finds beside the truth. */

import { CHANNELS } from '../compare/statistics/verdict.ts';
import { prepareScene } from '../render/prepare.ts';
import { render } from '../render/render.ts';
import type { CheckContext } from './check.ts';
import type { Estimator } from './estimators.ts';
import { type Case, type Radiance, rgbOf, SIDE, type Truth } from './scenes/closed-form.ts';

/** One channel of the mean of some pixels. */
export interface Reading {
  readonly place: string;
  readonly found: number;
  readonly expected: number;
  /** These two are relative. */
  readonly error: number;
  readonly tolerance: number;
}

/** Pixels that share an expectation. Each has random numbers of its own, so they are independent replicates. */
interface Region {
  readonly name: string;
  readonly pixels: readonly number[];
  readonly expected: Radiance;
}

const STANDARD_ERRORS: number = 4;
const ROUNDING: number = 1e-5;

/** Few enough samples that `render` keeps to the calling thread. */
const PASS_SAMPLES: number = 2 ** 14;

/** Passes are added until the tolerance is this small, or this many rays are spent. The means have no say in that. */
const EFFORT: Readonly<Record<Estimator, { readonly tolerance: number; readonly rays: number }>> = {
  mis: { tolerance: 0.004, rays: 4e6 },
  material: { tolerance: 0.01, rays: 4e5 },
  light: { tolerance: 0.01, rays: 4e5 },
};

function range(length: number): number[] {
  return Array.from({ length }, (_, i) => i);
}

function regionsOf(truth: Truth, width: number, height: number): Region[] {
  if (typeof truth === 'object' && 'pixel' in truth) {
    return range(width * height).map((pixel) => {
      const [x, y] = [pixel % width, Math.floor(pixel / width)];
      return { name: ` at ${x},${y}`, pixels: [pixel], expected: truth.pixel(x, y) };
    });
  }
  if (typeof truth === 'object' && 'column' in truth) {
    const pixelsOf = (x: number): number[] => range(height).map((y) => y * width + x);
    return range(width).map((x) => ({ name: ` in column ${x}`, pixels: pixelsOf(x), expected: truth.column(x) }));
  }
  if (typeof truth === 'object' && 'row' in truth) {
    const pixelsOf = (y: number): number[] => range(width).map((x) => y * width + x);
    return range(height).map((y) => ({ name: ` in row ${y}`, pixels: pixelsOf(y), expected: truth.row(y) }));
  }
  return [{ name: '', pixels: range(width * height), expected: truth }];
}

/** A lone value is taken to have no noise. */
function meanAndError(values: readonly number[]): [number, number] {
  const count = values.length;
  const mean = values.reduce((sum, value) => sum + value, 0) / count;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return [mean, count > 1 ? Math.sqrt(squares / (count - 1) / count) : 0];
}

/** Errors are relative to the channel's brightest truth in the image. For a black channel they are absolute. */
function readingsOf(label: string, regions: readonly Region[], totals: Float64Array, passes: number): Reading[] {
  return CHANNELS.flatMap((color, channel) => {
    const truths = regions.map(({ expected }) => rgbOf(expected)[channel]);
    const scale = Math.max(...truths) || 1;
    return regions.map(({ name, pixels }, i): Reading => {
      const [found, standardError] = meanAndError(pixels.map((pixel) => totals[3 * pixel + channel] / passes));
      return {
        place: `${label}: ${color}${name}`,
        found,
        expected: truths[i],
        error: Math.abs(found - truths[i]) / scale,
        tolerance: (STANDARD_ERRORS * standardError) / scale + ROUNDING,
      };
    });
  });
}

export async function measureCase(
  { label, scene, truth }: Case,
  estimator: Estimator,
  { engine, signal }: CheckContext,
): Promise<Reading[]> {
  const prepared = await prepareScene({ sky: { type: 'constant', radiance: 0 }, ...scene }, { engine, signal });
  const { width = SIDE, height = SIDE, spp = Math.floor(PASS_SAMPLES / (width * height)) } = prepared.scene.settings;
  const regions = regionsOf(truth, width, height);
  const totals = new Float64Array(3 * width * height);
  const effort = EFFORT[estimator];
  for (let passes = 1, spent = 0; ; passes++) {
    const { pixels, rays } = await render(prepared, { width, height, spp, seed: passes, estimator, engine, signal });
    for (let at = 0; at < totals.length; at++) totals[at] += pixels[at];
    spent += rays;
    const readings = readingsOf(label, regions, totals, passes);
    if (spent >= effort.rays || !readings.some(({ tolerance }) => tolerance > effort.tolerance)) return readings;
  }
}
