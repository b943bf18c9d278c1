import type { Language } from '../compiler/print/gpu.ts';
import { InputError } from '../io/input-error.ts';
import { oneOf, type RenderOptions, settingsOf } from '../render/options.ts';
import { openScene, type SceneSource } from '../render/prepare.ts';
import type { Triple } from '../scene/scene.ts';
import { checkFolder, writeFolder } from './folder.ts';
import { TARGETS } from './targets.ts';

export interface ExportOptions extends Omit<RenderOptions, 'workers' | 'tile' | 'order' | 'onProgress'> {
  readonly to: Language;
  /** A folder, which is created if need be. */
  readonly output: string;
  /** For CUDA: adds a program that shows the image as it converges. */
  readonly window?: boolean;
}

export interface Exported {
  /** Their names within the folder. */
  readonly files: readonly string[];
  /** The point of the scene's space that is (0, 0, 0) in the export. */
  readonly origin: Triple;
  readonly approximations: readonly string[];
}

/** Writes a folder that needs no Etalon to build and run: the kernels, the packed scene and a host program. */
export async function exportScene(source: SceneSource, options: ExportOptions): Promise<Exported> {
  const { output, window = false, signal } = options;
  const to = oneOf('the target', options.to ?? '', Object.keys(TARGETS) as Language[]);
  if (window && to !== 'cuda') throw new InputError(`only cuda has a window, not ${to}`);
  checkFolder(output);
  const { scene, prepare } = await openScene(source, options);
  const settings = settingsOf(scene.settings, options);
  const prepared = await prepare();
  const { rendererFiles } = await import('./renderer.ts');
  const files = await rendererFiles(prepared, settings, to, window);
  signal?.throwIfAborted();
  writeFolder(output, files);
  return { files: Object.keys(files), origin: prepared.packed.origin, approximations: scene.approximations };
}
