import { execFileSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Comparison, Entrant } from '../comparison.ts';
import { CORNELL_FILE } from '../scenes.ts';
import { timed } from '../stopwatch.ts';

export async function startupRow(): Promise<Comparison> {
  const folder = mkdtempSync(join(tmpdir(), 'etalon-startup-'));
  const command = [
    'dist/src/bundle/etalon.js',
    'render',
    CORNELL_FILE,
    '--size',
    '16x16',
    '-o',
    join(folder, 'out.png'),
  ];
  const entrants = [
    { ...(await enter('Etalon', command)), close: () => rm(folder, { recursive: true }) },
    { ...(await enter('`node -e 0`', ['-e', '0'])), target: { atMost: 10 } },
  ];
  return { title: 'whole command, 16x16 PNG of the Cornell box', unit: 'ms', entrants };
}

async function enter(name: string, args: readonly string[]): Promise<Entrant> {
  // Reading extra certificates can triple the time of a bare Node, which would flatter the ratio.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const run = (): Buffer => execFileSync(process.execPath, args, { env, stdio: 'pipe' });
  run();
  return { name, measure: async () => ({ value: 1000 * (await timed(run)).seconds }) };
}
