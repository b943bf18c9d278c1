/** Tests the whole image, and regions at every scale, under one budget of false alarms. */

import type { Finding, Sensitivity, SignificanceMap } from '../comparison.ts';
import { type Blanks, findBlanks } from './blanks.ts';
import { findBlemish } from './blemish.ts';
import { type Displacement, displacementOf } from './displacement.ts';
import { type Grid, gridOf, SPACING, total, widen } from './grid.ts';
import { filterFactor, largestFireflies, median } from './noise.ts';
import { lossesOf, type Pair } from './pair.ts';
import { leastVisible, type Noise, thresholdFor, zBeyond } from './region-test.ts';
import { findStreaks, type SharedNoise } from './shared-noise.ts';

/** The chances of a false alarm, which come to 0.2%. */
const FALSE_ALARMS = { image: 0.001, regions: 0.001, displacement: 1e-7 } as const;

/** In a region darker than this share of its channel's mean, a bias is taken relative to that share. */
const DARK: number = 0.02;

/** The image's sensitivity is quoted as at most this many times better than that of its noisiest channel. */
const CHANNEL_SPREAD: number = 3;

const KEPT_FINDINGS: number = 8;
const QUOTED_REACH: number = 8;

const NOTHING_COMPARED = { sensitivity: { image: 1, region: 1, regionSize: 4 * SPACING }, floor: 1 } as const;

export interface Evidence {
  readonly bias: readonly [number, number, number];
  /** Biases that are certain, strongest first. */
  readonly findings: readonly Finding[];
  /** The strongest evidence of a bias beyond the tolerance. Above 1, the candidate is wrong. */
  readonly excess: number;
  /** Whether some region's bias is certain, and probably beyond the tolerance. */
  readonly suspect: boolean;
  readonly displacement?: Displacement;
  readonly blanks?: Blanks;
  readonly streaks?: SharedNoise;
  /** The share of the values that were left out, as clipped. */
  readonly skipped: number;
  readonly sensitivity: Sensitivity;
  /** The part of `sensitivity.image` that no number of samples would remove. */
  readonly floor: number;
  /** The mean square of the regions' z. The better two images agree, the lower it is. */
  readonly misfit: number;
  readonly significance: SignificanceMap;
}

/** The regions of one size. `reach` is half a region's side, in points of the finest grid; 0 is the whole image. */
interface Scale {
  readonly grid: Grid;
  readonly reach: number;
  readonly threshold: number;
  /** What a region's bias is relative to. */
  readonly basis: (at: number) => number;
}

interface Strong {
  readonly finding: Finding;
  readonly strength: number;
}

function scalesOf(fine: Grid, whole: Grid, pixels: number, level: number): Scale[] {
  const reaches: number[] = [];
  for (let reach = 2; reach < Math.max(fine.width, fine.height) / 1.5; reach *= 2) reaches.push(reach);
  const scale = (grid: Grid, reach: number, budget: number): Scale => {
    const area = reach === 0 ? pixels : Math.min(pixels, (reach * SPACING) ** 2);
    const threshold = thresholdFor(budget / grid.difference.length);
    return {
      grid,
      reach,
      threshold,
      basis: (at) =>
        Math.max(
          grid.reference[at],
          DARK * area * Math.max(whole.reference[at % 3] / pixels, DARK * level),
          Number.MIN_VALUE,
        ),
    };
  };
  return [
    scale(whole, 0, FALSE_ALARMS.image),
    ...reaches.map((reach) => scale(widen(fine, reach), reach, FALSE_ALARMS.regions / reaches.length)),
  ];
}

function findingAt({ candidate }: Pair, { grid, reach, basis }: Scale, at: number, z: number): Finding {
  const point = Math.floor(at / 3);
  const span = (index: number, side: number): [number, number] => {
    const [low, high] = [-1, 1].map((sign) => Math.max(0, Math.min(side, (index + sign) * reach * SPACING)));
    return reach === 0 ? [0, side] : [low, high - low];
  };
  const [[x, width], [y, height]] = [
    span(point % grid.width, candidate.width),
    span(Math.floor(point / grid.width), candidate.height),
  ];
  return {
    x,
    y,
    width,
    height,
    channel: at % 3,
    bias: grid.difference[at] / basis(at),
    z: Math.sign(grid.difference[at]) * z,
  };
}

/** A region is left out if a stronger one of about its size covers its centre. The largest bias is always kept. */
function strongestApart(strong: readonly Strong[]): Finding[] {
  const kept: Finding[] = [];
  for (const { finding: next } of strong.toSorted((a, b) => b.strength - a.strength)) {
    const [x, y] = [next.x + next.width / 2, next.y + next.height / 2];
    const covers = (old: Finding): boolean =>
      x >= old.x && x <= old.x + old.width && y >= old.y && y <= old.y + old.height && old.width <= 4 * next.width;
    if (!kept.some(covers)) kept.push(next);
    if (kept.length === KEPT_FINDINGS) break;
  }
  const largest = strong.reduce<Finding | undefined>(
    (most, { finding }) => (most && Math.abs(most.bias) >= Math.abs(finding.bias) ? most : finding),
    undefined,
  );
  return largest && !kept.includes(largest) ? [...kept, largest] : kept;
}

/** Each point of the finest regions' grid gets the strongest of the regions centred nearest to it. */
function mapOf(regions: readonly Scale[], strengths: readonly Float32Array[]): SignificanceMap {
  const { width, height } = regions[0]?.grid ?? { width: 1, height: 1 };
  const strength = new Float32Array(width * height);
  regions.slice(0, 4).forEach(({ grid, reach }, level) => {
    for (let at = 0; at < strength.length; at++) {
      const value =
        strengths[level][
          Math.round((2 * Math.floor(at / width)) / reach) * grid.width + Math.round((2 * (at % width)) / reach)
        ];
      if (Math.abs(value) > Math.abs(strength[at])) strength[at] = value;
    }
  });
  return { width, height, spacing: 2 * SPACING, strength };
}

function sensitivityOf([whole, ...regions]: readonly Scale[], noise: Noise): Pick<Evidence, 'sensitivity' | 'floor'> {
  const visible = ({ grid, threshold, basis }: Scale, at: number): { all: number; fixed: number } => {
    const { noisy, fixed } = leastVisible(grid, at, noise, threshold);
    return { all: (noisy + fixed) / basis(at), fixed: fixed / basis(at) };
  };
  // A bias of all channels alike is found in whichever shows it best, of those that hold a fair share of the light.
  const inFairChannels = (scale: Scale, point: number): { all: number; fixed: number }[] => {
    const channels = [0, 1, 2].map((channel) => 3 * point + channel);
    const brightest = Math.max(...channels.map((at) => scale.grid.reference[at]));
    const fair = channels.filter((at) => scale.grid.reference[at] >= brightest / 8);
    return fair.map((at) => visible(scale, at));
  };
  const inBestChannel = (scale: Scale, point: number): { all: number; fixed: number } =>
    inFairChannels(scale, point).reduce((best, next) => (next.all < best.all ? next : best));
  const quoted = regions.findLast(({ reach }) => reach <= QUOTED_REACH) ?? whole;
  const points = Array.from({ length: quoted.grid.width * quoted.grid.height }, (_, point) => point);
  const lit = points.filter((point) => [0, 1, 2].some((channel) => quoted.grid.reference[3 * point + channel] > 0));
  const { all: best, fixed: floor } = inBestChannel(whole, 0);
  // One huge value blinds its channel, and the others cannot vouch for that one.
  const image = Math.max(best, ...inFairChannels(whole, 0).map(({ all }) => all / CHANNEL_SPREAD));
  const region = median(lit.map((point) => inBestChannel(quoted, point).all));
  return { sensitivity: { image, region, regionSize: 2 * SPACING * Math.max(2, quoted.reach) }, floor };
}

export function examine(pair: Pair, tolerance: number): Evidence {
  const { reference, candidate } = pair;
  const losses = lossesOf(pair);
  const fine = gridOf(pair, losses);
  const whole = total(fine);
  const pixels = candidate.width * candidate.height;
  const level = whole.reference.reduce((sum, value) => sum + value) / (3 * pixels);
  const noise: Noise = {
    factor: pair.sharing ?? filterFactor(pair),
    candidateLumps: largestFireflies(candidate, reference, losses.skipped).map((lump) =>
      Math.max(lump, losses.fireflies[0]),
    ),
    referenceLumps: largestFireflies(reference, candidate, losses.skipped).map((lump) =>
      Math.max(lump, losses.fireflies[1]),
    ),
  };

  const scales = scalesOf(fine, whole, pixels, level);
  const strong: Strong[] = [];
  let [excess, suspect, misfit] = [0, false, 0];
  const strengths = scales.map((scale) => {
    const { grid, threshold, basis, reach } = scale;
    const signed = new Float32Array(grid.width * grid.height);
    for (let at = 0; at < grid.difference.length; at++) {
      const z = zBeyond(grid, at, noise, 0);
      const [strength, point] = [z / threshold, Math.floor(at / 3)];
      misfit += (z * z) / (grid.difference.length * scales.length);
      if (strength > Math.abs(signed[point])) signed[point] = Math.sign(grid.difference[at]) * strength;
      if (strength <= 1) continue;
      strong.push({ finding: findingAt(pair, scale, at, z), strength });
      // Among many regions, some overstate a small bias by chance. So a region's must be beyond doubt.
      const beyond = zBeyond(grid, at, noise, tolerance * basis(at)) / threshold;
      excess = Math.max(excess, reach === 0 && beyond > 0 ? strength : beyond);
      suspect ||= beyond > 0.7;
    }
    return signed;
  });

  const moved = displacementOf(pair, losses, level, noise.factor);
  const movedStrength = moved ? moved.z / thresholdFor(FALSE_ALARMS.displacement) : 0;
  const blanks = findBlanks(pair);
  const streaks = pair.sharpReference && pair.sharing === undefined ? findStreaks(pair) : undefined;
  const blemish = excess > 1 ? undefined : findBlemish(pair, losses, noise, 3 * DARK * level, tolerance);
  const [red, green, blue] = [0, 1, 2].map((channel) => whole.difference[channel] / scales[0].basis(channel));
  return {
    bias: [red, green, blue],
    findings: [...(blemish ? [blemish] : []), ...strongestApart(strong)],
    excess: Math.max(excess, movedStrength, blanks || blemish || streaks ? 2 : 0),
    suspect,
    displacement: movedStrength > 1 ? moved : undefined,
    blanks,
    streaks,
    skipped: losses.skipped ? losses.skipped.reduce((sum, flag) => sum + flag, 0) / losses.skipped.length : 0,
    ...(losses.skipped?.every(Boolean) ? NOTHING_COMPARED : sensitivityOf(scales, noise)),
    misfit,
    significance: mapOf(scales.slice(1), strengths.slice(1)),
  };
}
