import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { decodeOutput, encodeJob } from '../gpu/job.ts';
import { build, RUNNABLE, runHost, sharedFolders, succeeding } from '../gpu/runtimes.ts';
import { FLOATS, loadSuites, suiteFiles } from '../gpu/suites.ts';

const newFolder = sharedFolders();

for (const suite of await loadSuites()) {
  describe.each(RUNNABLE)(`on %s, in ${suite.name}`, (language) => {
    const jobFiles = suite.jobs.map((job) => [job.name, encodeJob(job, suite.manifest)]);
    const folder = newFolder({ ...suiteFiles(suite, language), ...Object.fromEntries(jobFiles) });
    beforeAll(() => build(language, folder));

    for (const job of suite.jobs) {
      let output: Promise<Uint32Array> | undefined;
      const runJob = async () => {
        await succeeding(runHost(language, folder, [job.name, 'output']));
        return decodeOutput(job, readFileSync(join(folder, 'output')));
      };
      for (const { fact, faults } of job.checks) {
        test(fact, async () => {
          output ??= runJob();
          expect(faults(await output, FLOATS[language]).slice(0, 3)).toEqual([]);
        });
      }
    }
  });

  test(`nvcc compiles ${suite.name}`, () => build('cuda', newFolder(suiteFiles(suite, 'cuda')), 'strict.o'));
}
