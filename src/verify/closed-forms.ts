/** One check for each closed form and each estimator that can render it. */

import { Pacer } from '../io/pacer.ts';
import { ESTIMATORS } from '../render/options.ts';
import type { Check, CheckContext, Outcome } from './check.ts';
import type { Estimator } from './estimators.ts';
import { measureCase, type Reading } from './measure.ts';
import { AREA_LIGHTS } from './scenes/area-lights.ts';
import type { Case, ClosedForm } from './scenes/closed-form.ts';
import { ENCLOSURES } from './scenes/enclosures.ts';
import { ENVIRONMENTS } from './scenes/environments.ts';
import { FILM } from './scenes/film.ts';
import { GLOSS } from './scenes/gloss.ts';
import { INTERFACES } from './scenes/interfaces.ts';
import { LAMPS } from './scenes/lamps.ts';
import { LAYERS } from './scenes/layers.ts';
import { MEDIA } from './scenes/media.ts';
import { TEXTURES } from './scenes/textures.ts';

export const CLOSED_FORMS: readonly ClosedForm[] = [
  ...ENCLOSURES,
  ...LAMPS,
  ...AREA_LIGHTS,
  ...ENVIRONMENTS,
  ...INTERFACES,
  ...MEDIA,
  ...GLOSS,
  ...LAYERS,
  ...TEXTURES,
  ...FILM,
];

/** Fireflies widen the tolerance until anything would pass, so one wider than this is a failure itself. */
const COARSEST: number = 0.05;

/** Past 1 it fails. */
function severityOf({ error, tolerance }: Reading): number {
  if (Number.isNaN(error + tolerance)) return Number.POSITIVE_INFINITY;
  return Math.max(error / tolerance, tolerance > COARSEST ? tolerance / COARSEST : 0);
}

export async function judgeCases(
  cases: readonly Case[],
  estimator: Estimator,
  context: CheckContext,
): Promise<Outcome> {
  const pacer = new Pacer(context.signal);
  const readings: Reading[] = [];
  for (const one of cases.filter(({ tooNoisyFor }) => !tooNoisyFor?.includes(estimator))) {
    readings.push(...(await measureCase(one, estimator, context)));
    if (pacer.isDue) await pacer.pause();
  }
  const worst = readings.reduce((a, b) => (severityOf(b) > severityOf(a) ? b : a));
  const noisy = worst.tolerance > COARSEST ? ', and too noisy to judge' : '';
  return {
    passed: severityOf(worst) <= 1,
    figure: 'relative error',
    measured: worst.error,
    limit: worst.tolerance,
    smallestVisible: readings.reduce((most, { tolerance }) => Math.max(most, tolerance), 0),
    detail: `${worst.place} is ${worst.found.toPrecision(7)}${noisy}; the truth is ${worst.expected.toPrecision(7)}`,
  };
}

export function closedFormChecks(): Check[] {
  return CLOSED_FORMS.flatMap(({ name, estimators = ESTIMATORS, cases }) =>
    estimators.map(
      (estimator): Check => ({
        group: 'closed forms',
        name: `${name} (${estimator})`,
        run: async (context) => judgeCases(cases(), estimator, context),
      }),
    ),
  );
}
