/** Lamps: their light against closed forms, and how often each is picked against the chance that it claims. */

import { dot, length, maxComponent, negate, normalize, type Rgb, sub, type Vec3 } from '../../../kernel/math/vector.ts';
import { toVec3 } from '../../../scene/pack/vectors.ts';
import type { Falloff, Lamp } from '../../../scene/scene.ts';
import type { Check, CheckContext } from '../../check.ts';
import { pointAt, RandomColumns } from '../columns.ts';
import { tinted } from '../models/model.ts';
import { colorError, errorOutcome, type Found, faultsOutcome, meanOf } from '../outcomes.ts';
import { type Fit, fitCells } from '../statistics/chi-square.ts';
import { checksOf, each, FIT_JUDGES } from '../survey.ts';
import { faces, type LightBench, openLights, randomWords } from './bench.ts';
import { extremeFaults } from './extremes.ts';
import { lampCases } from './scenes.ts';

const SAMPLES: number = 2 ** 17;
const PLACES: number = 2048;

/** Each is a curve of a ramp, which runs evenly in some function of the angle. */
const FALLOFFS: Readonly<
  Record<Falloff, { readonly of: (angle: number) => number; readonly curve: (ramp: number) => number }>
> = {
  linear: { of: (angle) => angle, curve: (ramp) => ramp },
  smoothstep: { of: Math.cos, curve: (ramp) => 3 * ramp ** 2 - 2 * ramp ** 3 },
  squared: { of: Math.cos, curve: (ramp) => ramp ** 2 },
};

interface Arrival {
  readonly direction: Vec3;
  readonly irradiance: Rgb;
}

function falloffOf(lamp: Extract<Lamp, { readonly type: 'spot' }>, outward: Vec3): number {
  const { of, curve } = FALLOFFS[lamp.falloff];
  const [inner, outer] = [lamp.innerAngle, lamp.outerAngle].map((degrees) => of((degrees * Math.PI) / 180));
  const ramp = (of(Math.acos(dot(outward, toVec3(lamp.direction)))) - outer) / (inner - outer);
  return curve(Math.min(1, Math.max(0, ramp)));
}

function arrivalsAt({ scene, toPacked }: LightBench, point: Vec3): Arrival[] {
  return scene.lamps.map((lamp) => {
    if (lamp.type === 'distant')
      return { direction: negate(toVec3(lamp.direction)), irradiance: toVec3(lamp.irradiance) };
    const away = sub(point, toPacked(lamp.position));
    const share = lamp.type === 'spot' ? falloffOf(lamp, normalize(away)) : 1;
    return { direction: negate(normalize(away)), irradiance: tinted(lamp.intensity, share / dot(away, away)) };
  });
}

function indexAlong(arrivals: readonly Arrival[], direction: Vec3): number {
  return arrivals.findIndex((arrival) => length(sub(arrival.direction, direction)) < 1e-5);
}

/** From many places, so that every part of each falloff is met. */
function irradianceError(bench: LightBench, random: RandomColumns): number {
  const spread = (): Float32Array => random.units(PLACES).map((u) => 10 * u - 5);
  const point = { x: spread(), y: spread(), z: spread() };
  const { direction, found, isDelta } = bench.draw(randomWords(random, PLACES), { point });
  return meanOf(PLACES, (index) => {
    if (!isDelta[index]) return undefined;
    const arrivals = arrivalsAt(bench, pointAt(point, index));
    const arrival = arrivals[indexAlong(arrivals, pointAt(direction, index))];
    return arrival ? colorError(pointAt(found.radiance, index), arrival.irradiance, 1e-2) : 1;
  });
}

interface ChoiceMeasures extends Fit {
  /** Lamps that give light and were never picked, and samples that come from no lamp. */
  readonly missed: number;
}

function measureChoice(bench: LightBench, random: RandomColumns): ChoiceMeasures {
  const arrivals = arrivalsAt(bench, bench.receiver.point);
  const cells = arrivals.map(() => ({ count: 0, chance: { value: 0, variance: 0 } }));
  const { direction, found, isDelta } = bench.draw(randomWords(random, SAMPLES));
  let strays = 0;
  for (let index = 0; index < SAMPLES; index++) {
    if (!isDelta[index] || found.pdf[index] === 0) continue;
    const cell = cells[indexAlong(arrivals, pointAt(direction, index))];
    if (cell) cell.chance.value += (found.pdf[index] - cell.chance.value) / ++cell.count;
    else strays++;
  }
  const counts = ({ direction, irradiance }: Arrival): boolean =>
    maxComponent(irradiance) > 0 && faces(bench.receiver, direction);
  const unpicked = arrivals.filter((arrival, lamp) => counts(arrival) && cells[lamp].count === 0);
  return { ...fitCells(cells, SAMPLES), missed: strays + unpicked.length };
}

interface LampMeasures extends ChoiceMeasures {
  readonly irradiance: number;
  readonly faults: number;
}

async function* measureLamps(context: CheckContext): AsyncIterable<Found<LampMeasures>> {
  const random = new RandomColumns('lamps');
  for (const lightCase of lampCases()) {
    const bench = await openLights(lightCase, context);
    const choice = measureChoice(bench, random);
    yield {
      where: lightCase.name,
      found: { ...choice, irradiance: irradianceError(bench, random), faults: extremeFaults(bench) },
    };
  }
}

export function lampChecks(): Check[] {
  return checksOf<LampMeasures>({
    group: 'light',
    subject: 'lamps',
    measure: measureLamps,
    judges: {
      ...FIT_JUDGES,
      irradiance: (all) => errorOutcome(each(all, 'irradiance'), 'mean relative error', 1e-5),
      'all light can be drawn': (all) => faultsOutcome(each(all, 'missed')),
      extremes: (all) => faultsOutcome(each(all, 'faults')),
    },
  });
}
