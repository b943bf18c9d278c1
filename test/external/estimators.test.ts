import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { prepareScene } from '../../dist/src/index.js';
import { agrees, compareEstimators } from '../../dist/src/verify/estimators.js';
import { FEATURE_SCENES } from '../render/feature-scenes.ts';

const FILES = readdirSync('scenes', { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.json') && !name.endsWith('.schema.json'))
  .map((name) => [`scenes/${name}`, `scenes/${name}`] as const);

/** A certain bias of any size fails. These only keep noise from hiding everything. */
const COARSEST = 0.3;
const FEW_RAYS_FIND_THE_LIGHT = 'scenes/ladder/13-small-light.json';

test.each([...FILES, ...Object.entries(FEATURE_SCENES)])('the estimators agree on %s', async (name, source) => {
  const comparisons = await compareEstimators(await prepareScene(source), { width: 96, height: 64, spp: 32 }, COARSEST);
  const isSound = (comparison: (typeof comparisons)[number]) =>
    name === FEW_RAYS_FIND_THE_LIGHT && comparison.estimator === 'material'
      ? comparison.verdict !== 'fail'
      : agrees(comparison);
  expect(
    comparisons
      .filter((comparison) => !isSound(comparison))
      .map(({ estimator, summary }) => `${estimator}: ${summary.join(' ')}`),
  ).toEqual([]);
});
