/** A blend picks one of its materials, each of which has its own checks. So only the choice is checked here. */

import { MATERIAL } from '../../../kernel/bsdf/record.ts';
import { VEC3, type Vec3 } from '../../../kernel/math/vector.ts';
import { BLEND_QUESTION, type BlendQuestion } from '../../../kernel/probe/materials.ts';
import type { Check, CheckContext } from '../../check.ts';
import { RandomColumns } from '../columns.ts';
import { EXTREME_WORDS } from '../extremes.ts';
import { type Found, faultsOutcome, shapeOutcome } from '../outcomes.ts';
import type { Topic } from '../probe.ts';
import { fitCells, type Statistic } from '../statistics/chi-square.ts';
import { checksOf, each } from '../survey.ts';
import { probeOf } from './bench.ts';
import { loadMaterial } from './cases.ts';

const CHOICE: Topic<BlendQuestion, Vec3> = { stage: 'probeBlend', question: BLEND_QUESTION, answer: VEC3 };
const SAMPLES: number = 2 ** 20;

/** A leaf is a number from 0 to 7, which its colour carries in eighths. */
type Tree = number | readonly [first: Tree, second: Tree, weight: number];

const TREES: readonly Tree[] = [
  [0, 1, 0.3],
  [[0, 1, 0.8], [2, [3, 4, 0.4], 0.55], 0.6],
  [[0, 1, 0], [2, 3, 1], 0.75],
];

function entryOf(tree: Tree, textured: boolean): Record<string, unknown> {
  if (typeof tree === 'number') return { type: 'diffuse', color: tree / 8 };
  const [first, second, share] = tree;
  const weight = textured ? { type: 'checkerboard', colors: [share, share] } : share;
  return { type: 'blend', materials: [entryOf(first, !textured), entryOf(second, !textured)], weight };
}

function chancesOf(tree: Tree, chance: number): number[] {
  if (typeof tree === 'number') return [chance];
  return [...chancesOf(tree[0], chance * (1 - tree[2])), ...chancesOf(tree[1], chance * tree[2])];
}

interface BlendMeasures {
  readonly shape: Statistic;
  /** Choices of a material that has no weight. */
  readonly strays: number;
}

async function* measureBlends(context: CheckContext): AsyncIterable<Found<BlendMeasures>> {
  const probe = await probeOf(await Promise.all(TREES.map((tree) => loadMaterial(entryOf(tree, false)))), context);
  const random = new RandomColumns('blend');
  for (const [index, tree] of TREES.entries()) {
    const word = random.words(SAMPLES);
    word.set(EXTREME_WORDS);
    const counts = new Uint32Array(8);
    for (const red of probe.ask(CHOICE, SAMPLES, { material: index * MATERIAL.words, word }).x) counts[8 * red]++;
    const cells = chancesOf(tree, 1).map((value, leaf) => ({ count: counts[leaf], chance: { value, variance: 0 } }));
    const strays = cells.reduce((left, { count, chance }) => left - (chance.value > 0 ? count : 0), SAMPLES);
    yield { where: JSON.stringify(entryOf(tree, false)), found: { shape: fitCells(cells, SAMPLES).shape, strays } };
  }
}

export function blendChecks(): Check[] {
  return checksOf<BlendMeasures>({
    group: 'material',
    subject: 'blend',
    measure: measureBlends,
    judges: {
      'chi-square': (all) => shapeOutcome(each(all, 'shape')),
      extremes: (all) => faultsOutcome(each(all, 'strays')),
    },
  });
}
