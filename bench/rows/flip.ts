import { compare, flip, type Image, render } from '../../dist/src/index.js';
import type { FlipRange } from '../../src/metrics/flip.ts';
import type { Entrant, Reading, Row } from '../comparison.ts';
import { startFlipEvaluator } from '../peers/flip-evaluator.ts';
import { CORNELL_FILE } from '../scenes.ts';
import { timed } from '../stopwatch.ts';

type Pair = readonly [reference: Image, candidate: Image];

let rendering: Promise<Pair> | undefined;

async function renderPair(): Promise<Pair> {
  const shot = async (seed: number): Promise<Image> => {
    const { width, height, pixels } = await render(CORNELL_FILE, { width: 1920, height: 1080, spp: 8, seed });
    return { width, height, pixels };
  };
  return [await shot(1), await shot(2)];
}

/** `judge` gives its result in words. Etalon's time may be up to `atMost` times that of flip-evaluator. */
function againstEvaluator(
  title: string,
  range: FlipRange,
  atMost: number,
  judge: (pair: Pair) => Promise<string>,
): Row {
  return async (withPeers) => {
    rendering ??= renderPair();
    const pair = await rendering;
    async function measure(): Promise<Reading> {
      const { result, seconds } = await timed(() => judge(pair));
      return { value: seconds, check: result };
    }
    const entrants: Entrant[] = [{ name: 'Etalon', measure }];
    if (withPeers) entrants.push({ ...(await evaluatorEntrant(pair, range)), target: { atMost } });
    for (const entrant of entrants) await entrant.measure();
    return { title: `${title}, 1920x1080`, unit: 's', entrants };
  };
}

function describeMean({ mean }: { readonly mean: number }): string {
  return `mean ${mean.toFixed(6)}`;
}

async function evaluatorEntrant(pair: Pair, range: FlipRange): Promise<Entrant> {
  const { name, evaluate, close } = await startFlipEvaluator(...pair);
  async function measure(): Promise<Reading> {
    const reply = await evaluate({ range });
    return { value: reply.seconds, check: describeMean(reply) };
  }
  return { name: `${name}, ${range.toUpperCase()}`, measure, close };
}

export function flipRow(range: FlipRange): Row {
  return againstEvaluator(`${range.toUpperCase()}-FLIP`, range, 1, (pair) =>
    flip(...pair, { range }).then(describeMean),
  );
}

/** `range` is that of flip-evaluator. */
export function verdictRow(range: FlipRange): Row {
  return againstEvaluator('verdict', range, 0.5, async (pair) => (await compare(...pair)).verdict);
}
