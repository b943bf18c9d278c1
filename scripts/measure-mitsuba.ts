/** Prints how well Mitsuba 3 agrees on each feature scene. Usage: tsx scripts/measure-mitsuba.ts [PATTERN] */

import { judgeMitsuba } from '../test/external/mitsuba-agreement.ts';
import { openMitsuba } from '../test/external/mitsuba-render.ts';
import { FEATURE_SCENES } from '../test/render/feature-scenes.ts';

const percent = (fraction: number): string => `${(100 * fraction).toFixed(2)}%`;

const mitsuba = await openMitsuba();
console.log('| scene | spp | verdict | bias of the worst channel | would be seen |\n|---|--:|---|--:|--:|');
for (const name of Object.keys(FEATURE_SCENES).filter((each) => each.match(process.argv[2] ?? ''))) {
  const { comparison, spp } = await judgeMitsuba(mitsuba, FEATURE_SCENES[name]);
  const { verdict, statistics, summary } = comparison;
  const [worst = Number.NaN] = statistics?.bias.toSorted((a, b) => Math.abs(b) - Math.abs(a)) ?? [];
  const figures = [worst, statistics?.sensitivity.image ?? Number.NaN].map(percent);
  console.log(`| ${[name, spp, verdict, ...figures].join(' | ')} |`);
  if (verdict !== 'pass' || statistics?.findings.length) console.error(summary[0]);
}
await mitsuba.close();
