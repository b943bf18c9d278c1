/** Writes the folder that run.sh works in. */

import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import type { Language } from '../../dist/src/compiler/print/gpu.js';
import { exportScene } from '../../dist/src/gpu/export.js';
import { render, writeImage } from '../../dist/src/index.js';
import { encodeJob } from '../../test/gpu/job.ts';
import { loadSuites, suiteFiles } from '../../test/gpu/suites.ts';

/** The pixels are no multiple of a workgroup, and the samples fill one block and part of another. */
const FRAME = { width: 241, height: 135, spp: 80 } as const;

function writeFiles(folder: string, files: Readonly<Record<string, string | Uint8Array>>): void {
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
}

export async function prepareCheck(
  folder: string,
  languages: readonly Language[],
  scenes: readonly string[],
): Promise<void> {
  for (const suite of await loadSuites()) {
    const jobs = suite.jobs.map((job) => [job.name, encodeJob(job, suite.manifest)]);
    writeFiles(join(folder, 'jobs', suite.name), Object.fromEntries(jobs));
    for (const language of languages) {
      writeFiles(join(folder, 'targets', language, 'cases', suite.name), suiteFiles(suite, language));
    }
  }
  mkdirSync(join(folder, 'expected'), { recursive: true });
  for (const scene of scenes) {
    const { name } = parse(scene);
    await writeImage(join(folder, 'expected', `${name}.pfm`), await render(scene, FRAME));
    for (const to of languages) {
      await exportScene(scene, { ...FRAME, to, output: join(folder, 'targets', to, 'scenes', name) });
    }
  }
  copyFileSync(new URL('run.sh', import.meta.url), join(folder, 'run.sh'));
}
