/** Lights that a ray can hit: what light sampling draws, against what traced rays find. */

import { maxComponent } from '../../../kernel/math/vector.ts';
import type { DrawnLight, FoundLight } from '../../../kernel/probe/lights.ts';
import type { Check, CheckContext } from '../../check.ts';
import { type Columns, isBlack, litDensities, type Points, pointAt, RandomColumns, selectPoints } from '../columns.ts';
import { colorError, errorOutcome, type Found, faultsOutcome, relativeError } from '../outcomes.ts';
import { SPHERE } from '../statistics/chart.ts';
import { type Fit, fitDensity } from '../statistics/chi-square.ts';
import { quadratureAbout } from '../statistics/quadrature.ts';
import { checksOf, each, FIT_JUDGES } from '../survey.ts';
import { faces, type LightBench, openLights, randomWords } from './bench.ts';
import { extremeFaults } from './extremes.ts';
import { emitterCases, type LightCase } from './scenes.ts';

const SAMPLES: number = 2 ** 17;
const RETRACED: number = 2 ** 14;

interface EmitterMeasures extends Fit {
  /** The mean relative difference, in pdf or in radiance, between a sample and a ray along it. */
  readonly disagreement: number;
  /** Directions that bring light, and that light sampling claims never to find. */
  readonly unreachable: number;
  readonly faults: number;
}

/** A sample that is hidden, or that brings no light, counts as absorbed. */
function lands({ found, isDelta, hidden }: Columns<DrawnLight>, index: number): boolean {
  return !isDelta[index] && !hidden[index] && found.pdf[index] !== 0 && !isBlack(found.radiance, index);
}

/** Each sample weighs as much as the light that it brings. At a silhouette that is little, and the pdf has few digits. */
function disagreementOf(bench: LightBench, drawn: Columns<DrawnLight>): number {
  const traced = bench.trace(selectPoints(drawn.direction, (index) => index < RETRACED));
  let weighted = 0;
  let total = 0;
  for (let index = 0; index < RETRACED; index++) {
    if (!lands(drawn, index)) continue;
    const [radiance, pdf] = [pointAt(drawn.found.radiance, index), drawn.found.pdf[index]];
    const error = Math.max(
      colorError(radiance, pointAt(traced.radiance, index)),
      relativeError(pdf, traced.pdf[index]),
    );
    const light = maxComponent(radiance) / pdf;
    weighted += light * error;
    total += light;
  }
  return weighted / total;
}

function unreachableAmong({ receiver }: LightBench, nodes: Points, { pdf, radiance }: Columns<FoundLight>): number {
  return pdf.filter((value, at) => !(value > 0) && !isBlack(radiance, at) && faces(receiver, pointAt(nodes, at)))
    .length;
}

async function* measureEmitters(
  cases: readonly LightCase[],
  context: CheckContext,
): AsyncIterable<Found<EmitterMeasures>> {
  const random = new RandomColumns(cases.map(({ name }) => name).join());
  for (const lightCase of cases) {
    const bench = await openLights(lightCase, context);
    const drawn = bench.draw(randomWords(random, SAMPLES));
    const landed = selectPoints(drawn.direction, (index) => lands(drawn, index));
    const quadrature = quadratureAbout(SPHERE, landed, random);
    const atNodes = bench.trace(quadrature.nodes);
    const found: EmitterMeasures = {
      ...fitDensity(quadrature, litDensities(atNodes.pdf, atNodes.radiance), SAMPLES),
      disagreement: disagreementOf(bench, drawn),
      unreachable: unreachableAmong(bench, quadrature.nodes, atNodes),
      faults: extremeFaults(bench),
    };
    yield { where: lightCase.name, found };
  }
}

export function emitterChecks(): Check[] {
  return Object.entries(emitterCases()).flatMap(([subject, cases]) =>
    checksOf<EmitterMeasures>({
      group: 'light',
      subject,
      measure: (context) => measureEmitters(cases, context),
      judges: {
        ...FIT_JUDGES,
        'a ray finds what was drawn': (all) => errorOutcome(each(all, 'disagreement'), 'mean relative error', 5e-4),
        'all light can be drawn': (all) => faultsOutcome(each(all, 'unreachable')),
        extremes: (all) => faultsOutcome(each(all, 'faults')),
      },
    }),
  );
}
