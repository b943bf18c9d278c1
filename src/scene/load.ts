/** Loads a scene file, a bare mesh or a scene object. The parsers are imported only when they are needed. */

import { readInput, resolveAsset } from '../io/read-input.ts';
import { IDENTITY } from './affine.ts';
import { defaultSky } from './default-lighting.ts';
import { imageReader, isMeshFile, readMeshFile } from './import/mesh-file.ts';
import type { Scene, Shape } from './scene.ts';
import type { SceneFiles } from './scene-files.ts';
import type { SceneInput } from './schema.ts';
import { IN_MEMORY, type Site } from './site.ts';

export type { SceneInput };

export interface LoadOptions {
  /** Accepts stand-ins for unsupported features, and lists them in `approximations`. */
  readonly approximate?: boolean;
  readonly signal?: AbortSignal;
}

/** Mesh and image files are relative to the scene file, or to the working directory if the scene is an object. */
export async function loadScene(source: string | SceneInput, options: LoadOptions = {}): Promise<Scene> {
  options.signal?.throwIfAborted();
  const bare = typeof source === 'string' && isMeshFile(source);
  const scene = await (bare ? loadBareMesh(source, options) : loadDescription(source, options));
  options.signal?.throwIfAborted();
  return scene;
}

async function loadBareMesh(file: string, { approximate = false, signal }: LoadOptions): Promise<Scene> {
  const { mesh, approximations } = await readMeshFile(file, { approximate, geometryOnly: false }, imageReader(signal));
  const shapes: Shape[] = [{ type: 'mesh', mesh, transform: IDENTITY, place: { file } }];
  return { file, sky: defaultSky(shapes), lamps: [], shapes, settings: {}, approximations };
}

async function loadDescription(source: string | SceneInput, options: LoadOptions): Promise<Scene> {
  const [{ resolveScene }, { value, site }] = await Promise.all([
    import('./resolve.ts'),
    typeof source === 'string' ? readSceneFile(source) : { value: source, site: IN_MEMORY },
  ]);
  return resolveScene(value, site, filesBeside(typeof source === 'string' ? source : './scene', options));
}

async function readSceneFile(file: string): Promise<{ value: unknown; site: Site }> {
  const [{ parseJsonc }, bytes] = await Promise.all([import('./jsonc.ts'), readInput(file)]);
  return parseJsonc(new TextDecoder().decode(bytes), file);
}

function filesBeside(file: string, { approximate = false, signal }: LoadOptions): SceneFiles {
  const readImage = imageReader(signal);
  return {
    find: (name) => resolveAsset(file, name),
    readMesh: (path, geometryOnly) => {
      signal?.throwIfAborted();
      return readMeshFile(path, { approximate, geometryOnly }, readImage);
    },
    readImage,
  };
}
