/** Prints the rates in docs/trace.md. Its argument is the number of paths for each scene. */

import { FAULTS, only, outcomes, plant, reprint, trialsOf } from '../test/trace/trials.ts';

const FORMS: Record<string, (log: string) => string> = {
  'whole logs': (log) => log,
  'six digits': reprint((value) => String(Number(value.toPrecision(6)))),
  'directions and radiance only': only(/^(ray\.direction|radiance)$/),
};

for (const name of ['cornell', 'spheres', 'city']) {
  const trials = await trialsOf(`scenes/${name}.json`, Number(process.argv[2] ?? 2000));
  for (const [form, rewrite] of Object.entries(FORMS)) console.log(name, form, await outcomes(trials, rewrite));
  for (const [what, fault] of Object.entries(FAULTS)) console.log(name, what, await plant(trials, fault));
}
