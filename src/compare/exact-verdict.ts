/** The verdict on a candidate that shares the reference's random numbers. */

import type { RenderOptions } from '../render/options.ts';
import { traceCommand } from '../trace/command.ts';
import { diagnose } from './causes/diagnose.ts';
import type { Comparison, Exactness } from './comparison.ts';
import { measureExactness } from './exact.ts';
import { examine } from './statistics/examine.ts';
import type { Pair } from './statistics/pair.ts';
import { percent } from './statistics/verdict.ts';

/** Rounding sends a few paths elsewhere. Other random numbers, or a fault, send nearly all. */
const MOST_DIVERGED: number = 0.05;

interface ExactOptions
  extends Pick<
    RenderOptions,
    'spp' | 'seed' | 'sampler' | 'estimator' | 'filter' | 'maxBounces' | 'approximate' | 'signal'
  > {
  readonly ulps?: number;
}

function describe({ pixels, differing, rounding, diverged, worst }: Exactness): string[] {
  if (!worst || differing === 0) return [`All ${pixels} pixels have the same bits.`];
  return [
    `${differing} of ${pixels} pixels differ: ${rounding} by rounding, and ${diverged} (${percent(diverged / pixels)}) by more, as when a path goes another way.`,
    `The worst is ${worst.x},${worst.y}, by ${worst.ulps} ULPs. To follow its first sample: ${worst.command}`,
  ];
}

export async function judgeExactly(
  pair: Pair,
  sceneFile: string | undefined,
  options: ExactOptions,
): Promise<Comparison> {
  const measured = measureExactness(pair.reference, pair.candidate);
  const { width, height } = pair.candidate;
  const worst = measured.worst && {
    ...measured.worst,
    command: traceCommand(sceneFile, { ...measured.worst, sample: 0 }, { ...options, width, height }),
  };
  const exactness = { ...measured, worst };
  const evidence = examine(pair, 0);
  // A black or evenly lit pixel is the same whatever its paths do, so it shows no agreement.
  const { pixels } = pair.reference;
  let noisy = 0;
  for (let at = 3; at < pixels.length; at += 3)
    noisy += Number(pixels[at] !== pixels[at - 3] || pixels[at + 1] !== pixels[at - 2]);
  const astray = measured.diverged > MOST_DIVERGED * Math.max(noisy, 1 / MOST_DIVERGED);
  const tooFar = options.ulps !== undefined && (measured.histogram.at(-1)?.ulps ?? 0) > options.ulps;
  const result = { ...pair, exactness, summary: describe(exactness), significance: evidence.significance };
  if (evidence.excess > 1) {
    const summary = [...result.summary, 'The differences lean one way, which rounding would not.'];
    return { ...result, summary, verdict: 'fail', causes: await diagnose(pair, evidence, undefined, options.signal) };
  }
  if (!astray && !tooFar) return { ...result, verdict: 'pass', causes: [] };
  const message = astray
    ? 'Too many pixels differ for rounding, though no bias shows. Check that the seed, the sampler, the sample count and the order of draws are the same.'
    : `A pixel differs by more than the ${options.ulps} ULPs allowed. Look for fused multiply-adds, fast math and flushed denormals.`;
  return { ...result, verdict: 'fail', causes: [{ id: 'unknown', message }] };
}
