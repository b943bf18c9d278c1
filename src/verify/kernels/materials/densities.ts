/** What a material does with the directions that have a density, from one view. */

import type { Scatter } from '../../../kernel/bsdf/scatter.ts';
import { maxComponent, normalize, type Rgb, scale, type Vec3 } from '../../../kernel/math/vector.ts';
import {
  type Columns,
  isBlack,
  litDensities,
  type Points,
  pointAt,
  type RandomColumns,
  selectPoints,
} from '../columns.ts';
import { indexBeyond } from '../models/fresnel.ts';
import { BLACK, crosses, type Model } from '../models/model.ts';
import { colorError, meanOf, relativeError } from '../outcomes.ts';
import { SPHERE } from '../statistics/chart.ts';
import { type Fit, fitDensity } from '../statistics/chi-square.ts';
import { type Quadrature, quadratureAbout } from '../statistics/quadrature.ts';
import type { Answers, Specimen } from './bench.ts';

export interface View {
  readonly specimen: Specimen;
  readonly model: Model;
  readonly wo: Vec3;
}

export type Drawn = Columns<Scatter>;

/** All but the fit are mean relative errors. */
export interface DensityMeasures extends Fit {
  readonly weight: number;
  readonly value: number;
  readonly reciprocity?: number;
}

/** How many of the drawn directions are also evaluated, and how many go to the slower model. */
const EVALUATED: number = 4096;
const MODELLED: number = 512;

/** A value of f below this is of no account, and far out in Beckmann's tail f32 gives it few digits. */
const FAINT: number = 1e-6;

/** What radiance is divided by on its way from `wi` to `wo`. */
export function compression({ ior = 1 }: Model, wo: Vec3, wi: Vec3): number {
  return crosses(wo, wi) ? indexBeyond(ior, wo) ** 2 : 1;
}

export function isDelta({ pdf, weight }: Drawn, index: number): boolean {
  return pdf[index] === 0 && !isBlack(weight, index);
}

function hasDensity({ pdf, weight }: Drawn, index: number): boolean {
  return pdf[index] !== 0 && !isBlack(weight, index);
}

function fAt({ response }: Answers, index: number, wi: Vec3): Rgb {
  return scale(pointAt(response.value, index), 1 / Math.abs(wi.z));
}

function weightError(drawn: Drawn, { response }: Answers): number {
  return meanOf(EVALUATED, (index) => {
    if (!hasDensity(drawn, index)) return undefined;
    const expected = scale(pointAt(response.value, index), 1 / response.pdf[index]);
    const error = colorError(pointAt(drawn.weight, index), expected);
    return Math.max(error, relativeError(drawn.pdf[index], response.pdf[index]));
  });
}

/** Light that only light sampling could find would be missing from the other estimator. */
function unreachableShare({ weights }: Quadrature, { response: { pdf, value } }: Answers): number {
  let share = 0;
  for (let index = 0; index < pdf.length; index++) {
    if (!(pdf[index] > 0)) share += weights[index] * maxComponent(pointAt(value, index));
  }
  return share;
}

function reciprocityError({ specimen, model, wo }: View, drawn: Drawn, forward: Answers): number {
  const backward = specimen(EVALUATED, { wo: drawn.wi, toLight: wo });
  return meanOf(EVALUATED, (index) => {
    if (!hasDensity(drawn, index)) return undefined;
    const wi = pointAt(drawn.wi, index);
    return colorError(scale(fAt(forward, index, wi), compression(model, wo, wi)), fAt(backward, index, wo), FAINT);
  });
}

/** The nodes gather where the samples do, and also cover every other direction. */
function valueError({ model: { f }, wo }: View, nodes: Points, answers: Answers): number {
  return meanOf(MODELLED, (step) => {
    const index = Math.floor(((step + 0.5) / MODELLED) * nodes.x.length);
    const wi = pointAt(nodes, index);
    return colorError(fAt(answers, index, wi), f?.(normalize(wo), normalize(wi)) ?? BLACK, FAINT);
  });
}

export function measureDensities(view: View, drawn: Drawn, random: RandomColumns): DensityMeasures {
  const { specimen, model, wo } = view;
  const { density } = model;
  const landed = selectPoints(drawn.wi, (index) => (density ? isDelta(drawn, index) : hasDensity(drawn, index)));
  const quadrature = quadratureAbout(SPHERE, landed, random);
  const { nodes } = quadrature;
  const atNodes = specimen(nodes.x.length, { wo, toLight: nodes });
  const atSamples = specimen(EVALUATED, { wo, toLight: drawn.wi });
  const densities = density
    ? nodes.x.map((_, index) => density(wo, pointAt(nodes, index)))
    : litDensities(atNodes.response.pdf, atNodes.response.value);
  return {
    ...fitDensity(quadrature, densities, drawn.pdf.length),
    weight: weightError(drawn, atSamples) + unreachableShare(quadrature, atNodes),
    value: valueError(view, nodes, atNodes),
    reciprocity: model.nonReciprocal ? undefined : reciprocityError(view, drawn, atSamples),
  };
}
