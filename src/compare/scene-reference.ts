/** Renders a scene for as long as the verdict needs. */

import type { Image } from '../image/image.ts';
import type { Picture } from '../image/picture.ts';
import { InputError } from '../io/input-error.ts';
import { type RenderOptions, settingsOf } from '../render/options.ts';
import type { PreparedScene } from '../render/prepare.ts';
import { render } from '../render/render.ts';
import { describeNonFinite } from '../trace/command.ts';
import { cached } from './cache.ts';
import { meanOf } from './images.ts';
import { type Evidence, examine } from './statistics/examine.ts';
import { verdictOf } from './statistics/verdict.ts';

/** Seeds that nobody picks, so that the reference shares no random number with the candidate. */
export const REFERENCE_SEED: number = 0xe7a10000;

const FIRST_SAMPLES: number = 2 ** 18;
const MOST_SAMPLES: number = 2 ** 28;
const MOST_SPP: number = 4096;

/** Each look at the evidence is one more chance of a false alarm, so an early one must be this far past the threshold. */
const EARLY_MARGIN: number = 1.3;

export interface ReferenceOptions
  extends Pick<RenderOptions, 'maxBounces' | 'filter' | 'workers' | 'signal' | 'onProgress'> {
  readonly tolerance: number;
  readonly referenceSpp?: number;
  readonly cache: string | false;
}

export interface Rendered {
  readonly reference: Image;
  readonly spp: number;
  readonly evidence: Evidence;
}

/** Over each pixel's own brightness, so that a few bright edges do not decide. */
function relativeSquares(a: Image, b: Image, reference: Image): number {
  const level = reference.pixels.reduce((sum, value) => sum + value) / reference.pixels.length;
  let sum = 0;
  for (let at = 0; at < a.pixels.length; at++)
    sum += ((a.pixels[at] - b.pixels[at]) / (reference.pixels[at] + level)) ** 2;
  return sum || 0;
}

/** Each pass doubles the samples with a new seed. It also shows, against those before it, how noisy they are. */
export async function renderReference(
  prepared: PreparedScene,
  candidate: Picture,
  options: ReferenceOptions,
): Promise<Rendered> {
  const { width, height } = candidate;
  const { tolerance, maxBounces, filter, workers, signal, onProgress } = options;
  const mostSpp = options.referenceSpp ?? Math.min(MOST_SPP, Math.max(64, MOST_SAMPLES / (width * height)));
  const pass = (spp: number, index: number): Promise<Image> => {
    const wanted = { width, height, spp, maxBounces, filter, seed: REFERENCE_SEED + index };
    return cached(options.cache, prepared, settingsOf(prepared.scene.settings, wanted), async () => {
      const image = await render(prepared, { ...wanted, workers, signal, onProgress });
      if (image.nonFinite.count === 0) return image;
      throw new InputError(
        `the reference is not finite: ${describeNonFinite(image.nonFinite, prepared.scene.file, wanted)}`,
      );
    });
  };

  let spp = Math.max(1, Math.floor(Math.min(mostSpp / 2, Math.max(8, FIRST_SAMPLES / (width * height)))));
  let reference = await pass(spp, 0);
  for (let index = 1; ; index++) {
    const [before, more] = [reference, await pass(spp, index)];
    reference = meanOf([before, more]);
    spp *= 2;
    const evidence = examine({ reference, candidate, sharpReference: true }, tolerance);
    const ownShare = relativeSquares(before, more, reference) / 4 / relativeSquares(candidate, reference, reference);
    const plain = verdictOf(evidence, tolerance) === 'pass' && evidence.sensitivity.image < tolerance / 4;
    if (evidence.excess > EARLY_MARGIN || plain || !(ownShare > 0.2) || 2 * spp > mostSpp)
      return { reference, spp, evidence };
  }
}
