import type { Files } from '../gpu/folder.ts';
import type { Triple } from '../scene/scene.ts';

/** A scene in another format, yet to be written. */
export interface Converted {
  readonly files: Files;
  /** The point of the scene's space that is (0, 0, 0) in the files. */
  readonly origin: Triple;
  /** The scene's own, and those made for the format. */
  readonly approximations: readonly string[];
  /** What the user must still do or set in the other renderer. */
  readonly notes: readonly string[];
}
