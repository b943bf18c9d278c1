/** Names a cause only if undoing it makes the difference go away, and the test could still have seen it. */

import { Pacer } from '../../io/pacer.ts';
import type { Cause } from '../comparison.ts';
import { meanValue, scatteredPixels } from '../images.ts';
import { type Evidence, examine } from '../statistics/examine.ts';
import type { Pair } from '../statistics/pair.ts';
import type { Hypothesis } from './hypothesis.ts';
import { dispatchTail, flips, rowPitch } from './layout.ts';
import { bounceCount, wrongLight, wrongMaterial } from './scene-faults.ts';
import { sharedNoise } from './shared-noise.ts';
import { channelOrder, clamp, gain, gamma } from './values.ts';
import type { Variants } from './variants.ts';
import { viewFaults } from './view.ts';

type Hypotheses = Iterable<Hypothesis> | AsyncIterable<Hypothesis>;

/** The bias that may be left when a fault has been undone. */
const LEEWAY: number = 0.003;

const UNKNOWN: Cause = {
  id: 'unknown',
  message:
    'No known fault explains the difference. Render the ladder to find the first feature that is wrong, or follow one path with etalon trace.',
};

/** A quick measure of how unlike two pictures are, with no test of significance. */
function roughDistance({ reference, candidate, ignored }: Pair): number {
  const level = meanValue(reference);
  const ceiling = Math.min(
    reference.ceiling ?? Number.POSITIVE_INFINITY,
    candidate.ceiling ?? Number.POSITIVE_INFINITY,
  );
  const pixels = scatteredPixels(candidate, 20_000).filter((pixel) => !ignored?.[pixel]);
  let sum = 0;
  for (const pixel of pixels) {
    for (let at = 3 * pixel; at < 3 * pixel + 3; at++) {
      const [a, b] = [Math.min(candidate.pixels[at], ceiling), Math.min(reference.pixels[at], ceiling)];
      sum += Math.abs(a - b) / (Math.abs(a) + Math.abs(b) + level);
    }
  }
  return sum / pixels.length;
}

interface Fit {
  readonly hypothesis: Hypothesis;
  readonly misfit: number;
}

async function survivors(
  families: readonly Hypotheses[],
  pair: Pair,
  before: Evidence,
  signal?: AbortSignal,
): Promise<Fit[]> {
  const distance = roughDistance(pair);
  const pacer = new Pacer(signal);
  const fits: Fit[] = [];
  for (const family of families) {
    for await (const hypothesis of family) {
      if (pacer.isDue) await pacer.pause();
      const { undone, leeway = LEEWAY } = hypothesis;
      if (!(roughDistance(undone) < 1.5 * distance)) continue;
      const after = examine(undone, leeway);
      const stillSees =
        undone.sharing !== undefined || after.sensitivity.image < Math.max(0.02, 2 * before.sensitivity.image);
      if (after.excess <= 1 && !after.suspect && stillSees && after.misfit < 0.5 * before.misfit + 0.5)
        fits.push({ hypothesis, misfit: after.misfit });
    }
  }
  return fits;
}

/** Of the causes that fit about as well as the best, each kind once, the simplest first. */
function bestOf(fits: readonly Fit[]): Cause[] {
  const least = Math.min(...fits.map(({ misfit }) => misfit));
  const close = fits.filter(({ misfit }) => misfit < 1.25 * least + 0.3);
  const bestOfKind = (id: string): Fit =>
    close.filter(({ hypothesis }) => hypothesis.id === id).reduce((a, b) => (b.misfit < 0.8 * a.misfit ? b : a));
  return [...new Set(close.map(({ hypothesis }) => hypothesis.id))].map((id) => ({
    id,
    message: bestOfKind(id).hypothesis.message,
  }));
}

export async function diagnose(
  pair: Pair,
  evidence: Evidence,
  variants: Variants | undefined,
  signal?: AbortSignal,
): Promise<Cause[]> {
  const ofImage = [dispatchTail, flips, channelOrder, gamma, gain, clamp, rowPitch, viewFaults].map((family) =>
    family(pair),
  );
  const fits = await survivors(ofImage, pair, evidence, signal);
  // A small gain can hide a fault of the scene, where that touches most of the image.
  if (variants && fits.every(({ hypothesis }) => hypothesis.id === 'gain')) {
    const darker = evidence.findings.length > 0 && evidence.findings[0].bias < 0;
    const ofScene = [
      bounceCount(pair, variants, darker),
      wrongLight(pair, variants),
      wrongMaterial(pair, variants, evidence.findings),
    ];
    fits.push(...(await survivors(ofScene, pair, evidence, signal)));
  }
  // Shared noise can look like a small fault of any other kind.
  const shared = await survivors([sharedNoise(pair)], pair, evidence, signal);
  const causes = bestOf(shared.length > 0 ? shared : fits);
  return causes.length > 0 ? causes : [UNKNOWN];
}
