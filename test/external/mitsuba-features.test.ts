import { afterAll, describe, test } from 'vitest';
import { compare, type Image, render, type SceneInput } from '../../dist/src/index.js';
import { brightened } from '../compare/block-means.ts';
import { FEATURE_SCENES } from '../render/feature-scenes.ts';
import { DARKNESS } from '../render/feature-stages.ts';
import { exportAndRender, judgeMitsuba, TOLERANCE } from './mitsuba-agreement.ts';
import { openMitsuba } from './mitsuba-render.ts';

const mitsuba = await openMitsuba();
afterAll(mitsuba.close);

describe.concurrent('compare passes Mitsuba 3 at a tolerance of 0.5%, and fails a gain of 2%:', () => {
  test.for(Object.keys(FEATURE_SCENES))('%s', async (name, { expect, annotate }) => {
    const { comparison, spp } = await judgeMitsuba(mitsuba, FEATURE_SCENES[name]);
    const { verdict, summary, statistics, reference, candidate } = comparison;
    await annotate(
      `${name}: ${spp} spp, bias ${statistics?.bias.map((bias) => `${(100 * bias).toFixed(2)}%`).join(' ')}. ${summary[0]}`,
    );
    expect(verdict, summary.join(' ')).toBe('pass');
    expect((await compare(reference, brightened([candidate], 1.02), { tolerance: TOLERANCE })).verdict).toBe('fail');
  });
});

/** A copy in which each number under `key` is 2% larger. */
function planted<Value>(value: Value, key: string, gain = 1): Value {
  if (typeof value === 'number') return (gain * value) as Value;
  if (typeof value !== 'object' || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) return value.map((each) => planted(each, key, gain)) as Value;
  const entries = Object.entries(value as object);
  return Object.fromEntries(
    entries.map(([name, each]) => [name, planted(each, key, name === key ? 1.02 : gain)]),
  ) as Value;
}

describe.concurrent('compare fails Mitsuba 3 when one value is 2% too large:', () => {
  test.for([
    ['k', 'smooth conductor by its index'],
    ['alpha', 'GGX copper under a lamp'],
    ['ior', 'one face of a dielectric'],
    ['absorption', 'absorbing dielectric'],
    ['ior', 'coat of rough plastic under a lamp'],
    ['opacity', 'shadow of a mask, at one bounce'],
    ['outerAngle', 'spot lamp'],
    ['colors', 'checkerboard'],
    ['viewHeight', 'orthographic camera'],
  ])('%s of the %s', async ([key, name], { expect }) => {
    const { comparison } = await judgeMitsuba(mitsuba, FEATURE_SCENES[name], planted(FEATURE_SCENES[name], key));
    expect(comparison.verdict).toBe('fail');
  });
});

/** `compare` is made to overlook a filter, so the filters are judged by the profile of an upright line, 1 pixel wide. */
describe.concurrent('a filter spreads a line as in Mitsuba 3, to 0.5% of its peak, and one 4% wider does not:', () => {
  type Filter = { type: 'tent'; radius: number } | { type: 'gaussian'; deviation: number };
  const [WIDTH, HEIGHT, SPP] = [6, 32, 16384];
  const material = { type: 'diffuse', color: 0, emission: 1 } as const;
  const line = (filter: Filter): SceneInput => ({
    render: { width: WIDTH, height: HEIGHT, filter },
    camera: { position: [0, 0, 1], target: [0, 0, 0], viewHeight: HEIGHT },
    sky: DARKNESS,
    shapes: [{ type: 'quad', corner: [-2.2, -50, 0], edge1: [1, 0, 0], edge2: [0, 100, 0], material }],
  });
  const profileOf = ({ pixels }: Image) =>
    Array.from({ length: WIDTH }, (_, x) =>
      pixels.reduce((sum, value, at) => (at % (3 * WIDTH) === 3 * x ? sum + value : sum), 0),
    );

  test.for([
    [
      { type: 'tent', radius: 1.5 },
      { type: 'tent', radius: 1.56 },
    ],
    [
      { type: 'gaussian', deviation: 0.6 },
      { type: 'gaussian', deviation: 0.624 },
    ],
  ] as const)('%j', async ([filter, wider], { expect }) => {
    // The scalar variant reads its filter from a coarse table, which widens it.
    const compiled = await openMitsuba('llvm_ad_rgb');
    const theirs = profileOf(await exportAndRender(compiled, line(filter), SPP / 2, 0).finally(compiled.close));
    const misfit = async (ours: Filter) =>
      Math.max(...profileOf(await render(line(ours), { spp: SPP })).map((value, x) => Math.abs(value - theirs[x]))) /
      Math.max(...theirs);
    expect(await misfit(filter)).toBeLessThan(TOLERANCE);
    expect(await misfit(wider)).toBeGreaterThan(TOLERANCE);
  });
});
