/** The warps of kernel/sampling, against the densities that they should have. */

import cephes from 'cephes';
import type { Frame } from '../../kernel/bindings.ts';
import { length, VEC3, type Vec2, type Vec3 } from '../../kernel/math/vector.ts';
import { UNIT_PAIR } from '../../kernel/probe/sheet.ts';
import { FILTERS } from '../../scene/filter.ts';
import type { Filter } from '../../scene/scene.ts';
import type { Check, CheckContext } from '../check.ts';
import { pointAt, RandomColumns } from './columns.ts';
import { EXTREME_PAIRS } from './extremes.ts';
import { type Found, faultsOutcome } from './outcomes.ts';
import { EMPTY_SCENE, openProbe, type Topic } from './probe.ts';
import { type Chart, SPHERE, squareChart } from './statistics/chart.ts';
import { fitDensity, type Statistic } from './statistics/chi-square.ts';
import { quadratureAbout } from './statistics/quadrature.ts';
import { checksOf, each, FIT_JUDGES } from './survey.ts';

interface Warp {
  readonly stage: Topic<Vec2, Vec3>['stage'];
  readonly chart: Chart;
  /** How far a point lies outside the warp's range. It is 0 or less within. */
  readonly outside: (point: Vec3) => number;
  /** Within its range. */
  readonly density: (point: Vec3) => number;
  readonly frame?: Partial<Frame>;
}

const SAMPLES: number = 2 ** 19;
const ROUNDING: number = 1e-6;

const offSphere = (w: Vec3): number => Math.abs(length(w) - 1);

/** The density along one axis. */
function profileOf(filter: Filter): (x: number) => number {
  const { radius } = filter;
  if (filter.type !== 'gaussian') return (x) => (filter.type === 'box' ? 0.5 : 1 - Math.abs(x) / radius) / radius;
  const unit = Math.SQRT2 * filter.deviation;
  const bell = (x: number): number => Math.exp(-((x / unit) ** 2));
  const area = unit * Math.sqrt(Math.PI) * (1 - cephes.erfc(radius / unit)) - 2 * radius * bell(radius);
  return (x) => (bell(x) - bell(radius)) / area;
}

function filterWarp(filter: Filter): Warp {
  const { type, radius } = filter;
  const profile = profileOf(filter);
  return {
    stage: 'probeFilterOffset',
    chart: squareChart(2 * radius),
    outside: ({ x, y }) => Math.max(Math.abs(x), Math.abs(y)) / radius - 1,
    density: ({ x, y }) => profile(x) * profile(y),
    frame: {
      filter: FILTERS.indexOf(type),
      filterRadius: radius,
      filterDeviation: 'deviation' in filter ? filter.deviation : 0,
    },
  };
}

/** Each type of filter, and a Gaussian at both ends of its range. */
const FILTER_CASES: { readonly [Type in Filter['type']]: readonly Filter[] } = {
  box: [{ type: 'box', radius: 0.7 }],
  tent: [{ type: 'tent', radius: 1.5 }],
  gaussian: [0.5, 2, 3].map((radius) => ({ type: 'gaussian', radius, deviation: 0.5 })),
};

/** By the name that kernel/sampling exports. A test fails if one is missing. */
export const WARPS: Readonly<Record<string, () => Warp[]>> = {
  uniformDisk: () => [
    { stage: 'probeUniformDisk', chart: squareChart(2), outside: (p) => length(p) - 1, density: () => 1 / Math.PI },
  ],
  uniformTriangle: () => [
    {
      stage: 'probeUniformTriangle',
      chart: squareChart(2),
      outside: ({ x, y }) => Math.max(-x, -y, x + y - 1),
      density: () => 2,
    },
  ],
  uniformSphere: () => [
    { stage: 'probeUniformSphere', chart: SPHERE, outside: offSphere, density: () => 0.25 / Math.PI },
  ],
  cosineHemisphere: () => [
    {
      stage: 'probeCosineHemisphere',
      chart: SPHERE,
      outside: (w) => Math.max(offSphere(w), -w.z),
      density: (w) => w.z / Math.PI,
    },
  ],
  filterOffset: () => Object.values(FILTER_CASES).flat().map(filterWarp),
};

interface WarpMeasures {
  readonly shape: Statistic;
  /** Points that lie outside the range, or are not finite. */
  readonly strays: number;
}

async function* measureWarp(name: string, context: CheckContext): AsyncIterable<Found<WarpMeasures>> {
  const probe = await openProbe(EMPTY_SCENE, context);
  const random = new RandomColumns(name);
  for (const { stage, chart, outside, density, frame = {} } of WARPS[name]()) {
    probe.engine.set('frame', frame);
    const u = { x: random.units(SAMPLES), y: random.units(SAMPLES) };
    for (const axis of ['x', 'y'] as const) u[axis].set(EXTREME_PAIRS.map((pair) => pair[axis]));
    const points = probe.ask({ stage, question: UNIT_PAIR, answer: VEC3 }, SAMPLES, u);
    let strays = 0;
    for (let index = 0; index < SAMPLES; index++) if (!(outside(pointAt(points, index)) <= ROUNDING)) strays++;
    const quadrature = quadratureAbout(chart, points, random);
    const densities = quadrature.weights.map((_, index) => {
      const node = pointAt(quadrature.nodes, index);
      return outside(node) <= ROUNDING ? density(node) : 0;
    });
    yield {
      where: `${name} ${JSON.stringify(frame)}`,
      found: { shape: fitDensity(quadrature, densities, SAMPLES).shape, strays },
    };
  }
}

export function warpChecks(): Check[] {
  return Object.keys(WARPS).flatMap((name) =>
    checksOf<WarpMeasures>({
      group: 'warp',
      subject: name,
      measure: (context) => measureWarp(name, context),
      judges: { 'chi-square': FIT_JUDGES['chi-square'], extremes: (all) => faultsOutcome(each(all, 'strays')) },
    }),
  );
}
