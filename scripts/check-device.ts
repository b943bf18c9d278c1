/**
 * Checks a real GPU against the CPU. After `npm run build`:
 *
 *     npx tsx scripts/check-device.ts FOLDER [--to cuda,opencl,glsl,wgsl] [SCENE...]
 *     bash FOLDER/run.sh                      on the machine with the GPU, which needs no Etalon
 *     npx tsx scripts/check-device.ts FOLDER --judge results.tar.gz
 *
 * The scenes are the spheres and the Cornell box, and any that are named.
 */

import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { LANGUAGES } from '../dist/src/compiler/print/gpu.js';
import { oneOf } from '../dist/src/render/options.js';
import { judgeResults } from './device-check/judge.ts';
import { prepareCheck } from './device-check/prepare.ts';

const SCENES: readonly string[] = ['spheres', 'cornell'].map((name) =>
  fileURLToPath(new URL(`../scenes/${name}.json`, import.meta.url)),
);

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { to: { type: 'string', default: 'cuda,opencl,glsl' }, judge: { type: 'string' } },
});
const [folder, ...scenes] = positionals;

if (folder === undefined) {
  console.error('usage: check-device.ts FOLDER [--to TARGET,...] [SCENE...], then FOLDER --judge ARCHIVE');
  process.exitCode = 2;
} else if (values.judge !== undefined) {
  process.exitCode = (await judgeResults(folder, values.judge)) ? 0 : 1;
} else {
  const languages = values.to.split(',').map((name) => oneOf('a target', name, LANGUAGES));
  await prepareCheck(folder, languages, [...SCENES, ...scenes]);
  console.log(`Run "bash ${folder}/run.sh" on the machine with the GPU.`);
}
