/** How the host reaches the files that a scene names. */

import type { TextureFile } from '../image/texture-file.ts';
import { InputError } from '../io/input-error.ts';
import type { Mesh } from './scene.ts';
import { fault, type Site, within } from './site.ts';

export interface SceneFiles {
  /** The path of the file with this name. Names that give one path share one mesh or image. */
  find(name: string): Promise<string>;
  readMesh(path: string, geometryOnly: boolean): Promise<{ mesh: Mesh; approximations: readonly string[] }>;
  /** Gives one object for one path. */
  readImage(path: string): Promise<TextureFile>;
}

/** A fault inside a file keeps its own position. One with the file as a whole is the scene's. */
export async function reportedAt<T>(site: Site, work: Promise<T>, text: 'reason' | 'message'): Promise<T> {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof InputError) || (error.place.line ?? error.place.byte) !== undefined) throw error;
    throw fault(within(site, 'file'), error[text]);
  }
}
