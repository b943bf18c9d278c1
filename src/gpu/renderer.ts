/** The files of a GPU program that renders one scene. None holds any text from the scene. */

import { type Language, printStages } from '../compiler/print/gpu.ts';
import { InputError } from '../io/input-error.ts';
import type { Settings } from '../render/options.ts';
import type { PreparedScene } from '../render/prepare.ts';
import { sceneCamera } from '../scene/pack/camera.ts';
import { cHostFiles } from './c-host.ts';
import type { Files } from './folder.ts';
import { renderManifest, renderPins } from './manifest.ts';
import { loadProgram } from './program.ts';
import { readme } from './readme.ts';
import { TARGETS } from './targets.ts';
import { wgslFiles } from './wgsl-host.ts';

function arenaFiles({ scene, packed }: PreparedScene, language: Language): Files {
  const { title, arenaBytes, arenaLimit } = TARGETS[language];
  const files: Files = {};
  for (const [name, { address, words }] of Object.entries(packed.arenas)) {
    if (4 * words >= arenaBytes) {
      const need = `the scene's ${name} arena needs ${(words / 2 ** 28).toFixed(2)} GiB`;
      const limit = `${title}'s limit of ${arenaBytes / 2 ** 30} GiB (${arenaLimit})`;
      throw new InputError(`${need}, past ${limit}; use fewer triangles, instances, or cuda`, { file: scene.file });
    }
    files[`${name}.bin`] = new Uint8Array(packed.memory.buffer, address, 4 * words);
  }
  return files;
}

export async function rendererFiles(
  prepared: PreparedScene,
  settings: Settings,
  language: Language,
  window: boolean,
): Promise<Files> {
  const { scene, packed } = prepared;
  const arenas = arenaFiles(prepared, language);
  const program = await loadProgram();
  const manifest = renderManifest(program, language, packed, sceneCamera(scene, settings, packed.origin), settings);
  return {
    [TARGETS[language].kernelFile]: printStages(program, language, manifest.stages, renderPins(packed, settings)),
    ...arenas,
    'README.md': readme(language, manifest, window),
    ...(language === 'wgsl' ? wgslFiles(manifest) : cHostFiles(language, manifest, window)),
  };
}
