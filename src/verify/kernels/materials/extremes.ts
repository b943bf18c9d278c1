/** Materials at the ends of their ranges, at grazing angles and with extreme random numbers. */

import { negate, type Vec2, type Vec3, vec3 } from '../../../kernel/math/vector.ts';
import type { CheckContext } from '../../check.ts';
import { isBlack, pointsOf } from '../columns.ts';
import { areAmounts, EXTREME_DIRECTIONS, EXTREME_PAIRS, isUnit } from '../extremes.ts';
import { NORMAL, reflected } from '../models/fresnel.ts';
import type { Found } from '../outcomes.ts';
import { type Answers, specimensOf } from './bench.ts';
import { extremeCases } from './cases.ts';

interface Trial {
  readonly wo: Vec3;
  readonly toLight: Vec3;
  readonly u: Vec2;
  readonly lobe: number;
}

/** A light sample that falls on the receiver itself has a direction of zero. */
function trialsFrom(wo: Vec3): Trial[] {
  const lights = [wo, negate(wo), vec3(0, 0, 0), reflected(wo), vec3(wo.x, wo.y, -wo.z), ...EXTREME_DIRECTIONS];
  return [0, 0.5, 1 - 2 ** -24].flatMap((lobe) =>
    EXTREME_PAIRS.map((u, index) => ({ wo, toLight: lights[index % lights.length], u, lobe })),
  );
}

/** Even an absorbed direction must be finite, since the integrator works on it before it knows. */
function faultsIn({ response, scatter: { wi, weight, pdf } }: Answers): number[] {
  const amounts = [response.pdf, ...Object.values(response.value), pdf, ...Object.values(weight)];
  const isSound = (index: number): boolean =>
    areAmounts(amounts, index) &&
    (isBlack(weight, index) ? Number.isFinite(wi.x[index] + wi.y[index] + wi.z[index]) : isUnit(wi, index));
  return [...pdf.keys()].filter((index) => !isSound(index));
}

/** For each material, how many answers are not finite, are negative, or give a direction that is no unit vector. */
export async function* measureExtremes(type: string, context: CheckContext): AsyncIterable<Found<number>> {
  const cases = await extremeCases(type);
  const specimens = await specimensOf(cases, context);
  const trials = EXTREME_DIRECTIONS.flatMap(trialsFrom);
  const given = {
    coatNormal: NORMAL,
    wo: pointsOf(trials.map(({ wo }) => wo)),
    toLight: pointsOf(trials.map(({ toLight }) => toLight)),
    u: pointsOf(trials.map(({ u }) => ({ ...u, z: 0 }))),
    lobe: Float32Array.from(trials, ({ lobe }) => lobe),
  };
  for (const [index, specimen] of specimens.entries()) {
    const faults = faultsIn(specimen(trials.length, given));
    yield { where: `${cases[index].text} at ${JSON.stringify(trials[faults[0]])}`, found: faults.length };
  }
}
