/** From a file to the first pixel, in a new process. No program's own start-up counts. */

import { execFileSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { withMaterials } from '../../dist/src/compare/causes/variants.js';
import { exportScene, loadScene } from '../../dist/src/index.js';
import { DEFAULT_MATERIAL } from '../../dist/src/scene/import/default-material.js';
import type { Entrant, Row } from '../comparison.ts';
import { installed } from '../peers/driver-process.ts';

const script = (name: string): string => fileURLToPath(new URL(`../peers/${name}`, import.meta.url));

function enter(name: string, command: string, args: readonly string[], seconds: (output: string) => number): Entrant {
  return {
    name,
    measure: async () => ({ value: seconds(execFileSync(command, args, { encoding: 'utf8', stdio: 'pipe' })) }),
  };
}

function etalonSeconds(output: string): number {
  const { load, build, render } = JSON.parse(output).seconds;
  return load + build + render;
}

function peerSeconds(output: string): number {
  return Number(/^seconds (\S+)$/m.exec(output)?.[1]);
}

/** Peers get the same geometry in their own best format, with one plain material and no texture. */
export function loadRow(title: string, name: string): Row {
  return async (withPeers) => {
    const [file, folder] = [join('../shared/data', name), mkdtempSync(join(tmpdir(), 'etalon-load-'))];
    const command = [
      'dist/src/bundle/etalon.js',
      'render',
      file,
      '--crop',
      '0,0,1,1',
      '--spp',
      '1',
      '--json',
      '-o',
      join(folder, 'a.pfm'),
    ];
    const entrants: Entrant[] = [
      { ...enter('Etalon', process.execPath, command, etalonSeconds), close: () => rm(folder, { recursive: true }) },
    ];
    if (withPeers) {
      const plain = withMaterials(await loadScene(file), () => DEFAULT_MATERIAL);
      const [xml, glb] = [join(folder, 'mitsuba'), join(folder, 'scene.glb')];
      await exportScene(plain, { to: 'mitsuba', output: xml, approximate: true });
      await exportScene(plain, { to: 'gltf', output: glb, approximate: true });
      const blender = [
        '--background',
        '--factory-startup',
        '--python-exit-code',
        '1',
        '--python',
        script('load_cycles.py'),
        '--',
        glb,
      ];
      const peers = [
        enter(
          'Mitsuba',
          installed('venv/bin/python'),
          [script('load_mitsuba.py'), join(xml, 'scene.xml')],
          peerSeconds,
        ),
        enter('Cycles', 'blender', blender, peerSeconds),
      ];
      entrants.push(...peers.map((peer) => ({ ...peer, target: { atMost: 1 } })));
    }
    return { title: `first pixel, ${title}`, unit: 's', entrants };
  };
}
