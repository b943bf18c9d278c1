import cephes from 'cephes';
import { beforeAll, expect, test } from 'vitest';
import { emptyPoints, RandomColumns, selectPoints } from '../../dist/src/verify/kernels/columns.js';
import { errorOutcome, pValueOf, shapeOutcome, surplusOutcome } from '../../dist/src/verify/kernels/outcomes.js';
import { SPHERE } from '../../dist/src/verify/kernels/statistics/chart.js';
import { fitDensity, surplusStatistic } from '../../dist/src/verify/kernels/statistics/chi-square.js';
import { quadratureAbout } from '../../dist/src/verify/kernels/statistics/quadrature.js';

beforeAll(() => cephes.compiled);

/** Draws from Phong's lobe about +x, of which a share is absorbed, and tests that against a claimed density. */
function fitLobe(seed: string, power: number, claimed: (x: number, y: number) => number, kept = 1, count = 2 ** 16) {
  const random = new RandomColumns(seed);
  const [u, v, chance] = [random.units(count), random.units(count), random.units(count)];
  const points = emptyPoints(count);
  for (let index = 0; index < count; index++) {
    const cosine = u[index] ** (1 / (power + 1));
    const sine = Math.sqrt(1 - cosine * cosine);
    points.x[index] = cosine;
    points.y[index] = sine * Math.cos(2 * Math.PI * v[index]);
    points.z[index] = sine * Math.sin(2 * Math.PI * v[index]);
  }
  const quadrature = quadratureAbout(
    SPHERE,
    selectPoints(points, (index) => chance[index] < kept),
    random,
  );
  const { x, y } = quadrature.nodes;
  return fitDensity(
    quadrature,
    x.map((_, index) => claimed(x[index], y[index])),
    count,
  );
}

const phong = (power: number) => (x: number) => (x > 0 ? ((power + 1) * x ** power) / (2 * Math.PI) : 0);

function verdicts({ shape, share }: ReturnType<typeof fitLobe>) {
  return {
    shape: shapeOutcome([{ where: '', found: shape }]).passed,
    share: surplusOutcome([{ where: '', found: share }]).passed,
  };
}

test.each([0, 1, 50, 100_000])("Phong's lobe of power %i passes against its own density", (power) => {
  expect(verdicts(fitLobe('right', power, phong(power)))).toEqual({ shape: true, share: true });
});

test('a density that is 1% too high or too low fails by its integral', () => {
  for (const factor of [0.99, 1.01]) {
    expect(verdicts(fitLobe('scaled', 50, (x) => factor * phong(50)(x)))).toEqual({ shape: true, share: false });
  }
});

test('absorbed samples pass only if the density leaves them out', () => {
  expect(verdicts(fitLobe('absorbed', 5, (x) => 0.7 * phong(5)(x), 0.7))).toEqual({ shape: true, share: true });
  expect(verdicts(fitLobe('absorbed', 5, phong(5), 0.99)).share).toBe(false);
});

test('a lobe that is 4% too wide fails by its shape, though its integral is right', () => {
  expect(verdicts(fitLobe('wide', 50, phong(54)))).toEqual({ shape: false, share: true });
});

test('a density where nothing is ever drawn fails', () => {
  expect(verdicts(fitLobe('stray', 50, (x) => 0.98 * phong(50)(x) + 0.02 * phong(50)(-x))).shape).toBe(false);
});

test('a density that is not a number fails', () => {
  expect(verdicts(fitLobe('nan', 1, (x) => (x > 0.999 ? Number.NaN : phong(1)(x))))).toEqual({
    shape: false,
    share: false,
  });
});

test('an error of 1.5 times the smallest that is said to be visible fails, and one of half of it passes', () => {
  const { smallestVisible } = shapeOutcome([{ where: '', found: fitLobe('tilt', 0, phong(0)).shape }]);
  const tilted = (error: number) => fitLobe('tilt', 0, (x, y) => phong(0)(x) * (1 + error * Math.sign(y)));
  expect([1.5, 0.5].map((times) => verdicts(tilted(times * smallestVisible)).shape)).toEqual([false, true]);
});

test('right samples give a mean statistic near its degrees of freedom, and few small p-values', () => {
  const fits = Array.from({ length: 200 }, (_, run) =>
    fitLobe(`run ${run}`, 3, (x) => 0.8 * phong(3)(x), 0.8, 2 ** 13),
  );
  const total = (key: 'value' | 'freedom') => fits.reduce((sum, { shape }) => sum + shape[key], 0);
  expect(Math.abs(total('value') - total('freedom'))).toBeLessThan(4.5 * Math.sqrt(2 * total('freedom')));
  const statistics = fits.flatMap(({ shape, share }) => [shape, surplusStatistic([share])]);
  // Of 400, 20 are expected below 0.05, with a standard error of 4.4.
  expect(statistics.filter((statistic) => pValueOf(statistic) < 0.05).length).toBeLessThan(40);
});

test('the tail of chi-square is that of the tables', () => {
  expect(pValueOf({ value: 3.841, freedom: 1, leverage: 0 })).toBeCloseTo(0.05, 4);
  expect(pValueOf({ value: 29.588, freedom: 10, leverage: 0 })).toBeCloseTo(0.001, 6);
});

test('a check that measured nothing, or NaN, fails', () => {
  const errors = [0, Number.NaN, 0.5].map((found) => ({ where: '', found }));
  expect([errorOutcome([], '', 1).passed, errorOutcome(errors, '', 1).passed, shapeOutcome([]).passed]).toEqual([
    false,
    false,
    false,
  ]);
});
