/** Two identities that hold for any microfacets, and that an error shared by `eval` and `pdf` would break (Heitz, 2014). */

import { dot } from '../../../kernel/math/vector.ts';
import { FACET_ANSWER, FACET_QUESTION, type FacetAnswer, type FacetQuestion } from '../../../kernel/probe/materials.ts';
import type { Check, CheckContext } from '../../check.ts';
import { pointsOf } from '../columns.ts';
import { directionAt } from '../extremes.ts';
import { facetNodes } from '../models/facets.ts';
import { errorOutcome, type Found } from '../outcomes.ts';
import { EMPTY_SCENE, openProbe, type Topic } from '../probe.ts';
import { checksOf, each } from '../survey.ts';

const FACETS: Topic<FacetQuestion, FacetAnswer> = {
  stage: 'probeFacets',
  question: FACET_QUESTION,
  answer: FACET_ANSWER,
};

const WIDTHS: readonly (readonly [number, number])[] = [
  [0.01, 0.01],
  [0.3, 0.3],
  [1, 1],
  [0.1, 0.6],
];
const COSINES: readonly number[] = [0.9, 0.6, 0.3, 0.1, 0.01];

/** Relative errors. */
interface FacetMeasures {
  readonly area: number;
  readonly furnace: number;
}

async function* measureFacets(context: CheckContext): AsyncIterable<Found<FacetMeasures>> {
  const probe = await openProbe(EMPTY_SCENE, context);
  const views = [1, ...COSINES].map((cosine, index) => directionAt(cosine, 0.13 * index));
  for (const [alphaX, alphaY] of WIDTHS) {
    const nodes = facetNodes([alphaX, alphaY], 256, 128);
    const normals = pointsOf(nodes.map(({ normal }) => normal));
    for (const beckmann of [0, 1]) {
      const surface = { alphaX, alphaY, beckmann };
      const { density } = probe.ask(FACETS, nodes.length, { surface, w: normals });
      const { visible } = probe.ask(FACETS, views.length, { surface, w: pointsOf(views) });
      const facing = views.map((wo) =>
        nodes.reduce((sum, { normal, weight }, at) => sum + weight * density[at] * Math.max(0, dot(wo, normal)), 0),
      );
      const furnace = Math.max(...views.map((wo, at) => Math.abs((visible[at] * facing[at]) / wo.z - 1)));
      const where = `${beckmann ? 'Beckmann' : 'GGX'} of widths ${alphaX} and ${alphaY}`;
      yield { where, found: { area: Math.abs(facing[0] - 1), furnace } };
    }
  }
}

export function facetChecks(): Check[] {
  return checksOf<FacetMeasures>({
    group: 'material',
    subject: 'microfacets',
    measure: measureFacets,
    judges: {
      'area of 1': (all) => errorOutcome(each(all, 'area'), 'relative error', 1e-4),
      'weak white furnace': (all) => errorOutcome(each(all, 'furnace'), 'relative error', 1e-4),
    },
  });
}
