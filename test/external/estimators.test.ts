import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { prepareScene } from '../../dist/src/index.js';
import { agrees, compareEstimators } from '../../dist/src/verify/estimators.js';
import { FEATURE_SCENES } from '../render/feature-scenes.ts';

const FILES = readdirSync('scenes', { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.json') && !name.endsWith('.schema.json'))
  .map((name) => [`scenes/${name}`, `scenes/${name}`] as const);

test.each([...FILES, ...Object.entries(FEATURE_SCENES)])('the estimators agree on %s', async (_name, source) => {
  const comparisons = await compareEstimators(await prepareScene(source), { width: 48, height: 32, spp: 64 }, 0.02);
  expect(
    comparisons
      .filter((comparison) => !agrees(comparison))
      .map(({ estimator, summary }) => `${estimator}: ${summary.join(' ')}`),
  ).toEqual([]);
});
