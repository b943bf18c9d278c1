import type { Language } from '../compiler/print/gpu.ts';
import { InputError } from '../io/input-error.ts';
import { oneOf, type RenderOptions, sceneSettings } from '../render/options.ts';
import { openScene, type SceneSource } from '../render/prepare.ts';
import type { Triple } from '../scene/scene.ts';
import { checkFolder, type Files, writeFolder } from './folder.ts';
import { loadProgram } from './program.ts';
import { TARGETS } from './targets.ts';

export interface ExportOptions extends Omit<RenderOptions, 'workers' | 'tile' | 'order' | 'onProgress'> {
  readonly to: Language | 'buffers' | 'mitsuba';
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

export interface PieceOptions {
  readonly to: Language;
  /** One name, or several with commas between them. */
  readonly piece: string;
  readonly output: string;
}

const LANGUAGES: readonly Language[] = Object.keys(TARGETS) as Language[];

/** Buffers hold a scene and a camera, and no settings of a render. */
function refuseRenderSettings(options: ExportOptions): void {
  const given = (['spp', 'maxBounces', 'seed', 'sampler', 'filter', 'estimator', 'crop'] as const).find(
    (name) => options[name] !== undefined,
  );
  if (given) throw new InputError(`${given} has no effect on buffers; leave it out`);
}

/**
 * Writes a folder that needs no Etalon to build and run: the kernels, the packed scene and a host program. With
 * `to: 'buffers'`, it writes the packed scene and a description of it. With `to: 'mitsuba'`, it writes a scene
 * for Mitsuba 3.
 */
export async function exportScene(source: SceneSource, options: ExportOptions): Promise<Exported> {
  const { output, window = false, signal } = options;
  const to = oneOf('the target', options.to ?? '', [...LANGUAGES, 'buffers', 'mitsuba']);
  if (window && to !== 'cuda') throw new InputError(`only cuda has a window, not ${to}`);
  if (to === 'buffers') refuseRenderSettings(options);
  const mitsubasOwn = to === 'mitsuba' && (['sampler', 'estimator'] as const).find((name) => options[name]);
  if (mitsubasOwn) throw new InputError(`${mitsubasOwn} has no effect on mitsuba; leave it out`);
  checkFolder(output);
  const { scene, prepare } = await openScene(source, options);
  const settings = sceneSettings(scene, options);
  function finish(files: Files, origin: Triple, approximations: readonly string[]): Exported {
    signal?.throwIfAborted();
    writeFolder(output, files);
    return { files: Object.keys(files), origin, approximations };
  }
  if (to === 'mitsuba') {
    const { convertToMitsuba } = await import('../mitsuba/convert.ts');
    const { files, origin, approximations } = convertToMitsuba(scene, settings, options.approximate ?? false);
    return finish(files, origin, approximations);
  }
  const prepared = await prepare();
  const files: Files =
    to === 'buffers'
      ? (await import('./buffers.ts')).bufferFiles(await loadProgram(), prepared, settings)
      : await (await import('./renderer.ts')).rendererFiles(prepared, settings, to, window);
  return finish(files, prepared.packed.origin, scene.approximations);
}

/** Writes some kernels as one header, for use in another renderer. */
export async function exportPieces({ to, piece, output }: PieceOptions): Promise<Pick<Exported, 'files'>> {
  const language = oneOf('the target of a piece', to ?? '', LANGUAGES);
  checkFolder(output);
  const { pieceFiles } = await import('./pieces.ts');
  const files = pieceFiles(await loadProgram(), language, String(piece));
  writeFolder(output, files);
  return { files: Object.keys(files) };
}
