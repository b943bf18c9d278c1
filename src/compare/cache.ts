/** Keeps rendered references. A file's name is a hash of all that decides its bits, so none is ever stale. */

import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { viewRegion } from '../engine/memory.ts';
import { generatedFile } from '../engine/variants.ts';
import type { Image } from '../image/image.ts';
import { encodePfm } from '../image/pfm.ts';
import { readImage } from '../image/read/image-file.ts';
import { replaceFile } from '../io/replace-file.ts';
import type { Settings } from '../render/options.ts';
import type { PreparedScene } from '../render/prepare.ts';
import { sceneCamera } from '../scene/pack/camera.ts';

export function defaultCache(): string {
  return process.env.ETALON_CACHE || join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'etalon');
}

function keyOf({ scene, packed }: PreparedScene, settings: Settings): string {
  const hash = createHash('sha256').update(readFileSync(generatedFile('render.json')));
  for (const region of Object.values(packed.arenas)) hash.update(viewRegion(packed.memory, region).u32);
  return hash
    .update(JSON.stringify([packed.world, sceneCamera(scene, settings, packed.origin), settings]))
    .digest('hex');
}

/** A file that is missing or damaged is rendered again. A folder that cannot be written only costs time. */
export async function cached(
  folder: string | false,
  prepared: PreparedScene,
  settings: Settings,
  make: () => Promise<Image>,
): Promise<Image> {
  if (folder === false) return make();
  const path = join(folder, `${keyOf(prepared, settings)}.pfm`);
  const kept = await readImage(path).catch(() => undefined);
  if (kept) return kept;
  const image = await make();
  try {
    mkdirSync(folder, { recursive: true });
    replaceFile(path, encodePfm(image));
  } catch {}
  return image;
}
