/** The checks of each type of material that the scene format has. */

import { normalize, type Vec3, vec3 } from '../../../kernel/math/vector.ts';
import type { Material } from '../../../scene/scene.ts';
import type { Check, CheckContext } from '../../check.ts';
import { RandomColumns } from '../columns.ts';
import { directionAt } from '../extremes.ts';
import { FAMILIES, type Family, type Simple } from '../models/catalog.ts';
import { NORMAL } from '../models/fresnel.ts';
import { errorOutcome, type Found, faultsOutcome } from '../outcomes.ts';
import { checksOf, each, FIT_JUDGES, type Judge } from '../survey.ts';
import { type Specimen, specimensOf } from './bench.ts';
import { blendChecks } from './blend.ts';
import { ordinaryCases } from './cases.ts';
import { deltaError } from './deltas.ts';
import { type DensityMeasures, measureDensities, type View } from './densities.ts';
import { type Albedo, albedoOf, energyOutcome } from './energy.ts';
import { measureExtremes } from './extremes.ts';
import { materialTypes } from './forms.ts';

interface Measures extends Partial<DensityMeasures> {
  readonly albedo: Albedo;
  readonly deltas?: number;
}

const SAMPLES: number = 2 ** 16;
/** A material with only delta lobes needs random samples for its albedo alone. */
const FEW_SAMPLES: number = 2 ** 13;
const ROUNDING: number = 1e-4;

/** Each case is seen from the front at one of these, and from behind at another. */
const COSINES: readonly number[] = [0.85, 0.05, 0.5, 1, 0.25, 0.7, 0.97];
const TILTED: Vec3 = normalize(vec3(0.2, -0.1, 1));

function measureView(view: View, random: RandomColumns): Measures {
  const { specimen, model, wo } = view;
  const count = model.f || model.density ? SAMPLES : FEW_SAMPLES;
  const numbers = { u: { x: random.units(count), y: random.units(count) }, lobe: random.units(count) };
  const drawn = specimen(count, { wo, ...numbers }).scatter;
  return {
    ...measureDensities(view, drawn, random),
    albedo: albedoOf(view, drawn),
    deltas: model.density ? undefined : deltaError(view, drawn),
  };
}

async function* measureType(
  type: string,
  family: Family<Material>,
  context: CheckContext,
): AsyncIterable<Found<Measures>> {
  const cases = await ordinaryCases(type);
  const specimens = await specimensOf(cases, context);
  const random = new RandomColumns(type);
  for (const [index, { text, plain }] of cases.entries()) {
    const coatNormal = index % 4 < 2 ? NORMAL : TILTED;
    const model = family.modelOf(plain, coatNormal);
    const specimen: Specimen = (count, given) => specimens[index](count, { ...given, coatNormal });
    for (const cosine of [COSINES[index % COSINES.length], -COSINES[(index + 3) % COSINES.length]]) {
      const wo = directionAt(cosine, random.units(1)[0]);
      yield { where: `${text} seen at a cosine of ${cosine}`, found: measureView({ specimen, model, wo }, random) };
    }
  }
}

function judgesOf({ parts, accuracy = ROUNDING, gains }: Family<Material>): Record<string, Judge<Measures>> {
  const error = (key: 'weight' | 'value' | 'reciprocity', limit: number): Judge<Measures> => {
    return (all) => errorOutcome(each(all, key), 'mean relative error', limit);
  };
  return {
    ...((parts.includes('f') || parts.includes('density')) && FIT_JUDGES),
    ...(parts.includes('f') && {
      'weight is f cos / pdf': error('weight', ROUNDING),
      'f is the published one': error('value', accuracy),
      reciprocity: error('reciprocity', ROUNDING),
    }),
    ...(parts.includes('deltas') && {
      'delta lobes': (all) => errorOutcome(each(all, 'deltas'), 'error in albedo', 2e-4),
    }),
    [gains ? 'energy (its specification gains some)' : 'energy']: (all) => energyOutcome(each(all, 'albedo')),
  };
}

function typeChecks(type: string): Check[] {
  const family = FAMILIES[type as Simple['type']] as Family<Material>;
  const common = { group: 'material', subject: type };
  return [
    ...checksOf({ ...common, measure: (context) => measureType(type, family, context), judges: judgesOf(family) }),
    ...checksOf({
      ...common,
      measure: (context) => measureExtremes(type, context),
      judges: { extremes: faultsOutcome },
    }),
  ];
}

export function materialChecks(): Check[] {
  return materialTypes().flatMap((type) => (type === 'blend' ? blendChecks() : typeChecks(type)));
}
