/** Loads each distinct mesh of a scene once, so that the shapes that use it become instances. */

import { InputError } from '../io/input-error.ts';
import { resolveInlineMesh } from './inline-mesh.ts';
import type { Mesh } from './scene.ts';
import type { InlineMeshEntry, MeshEntry } from './schema.ts';
import { fault, type Site, within } from './site.ts';

/** How the host reaches the mesh files that a scene names. */
export interface MeshFiles {
  /** The path of the file with this name. Names that give one path share one mesh. */
  find(name: string): Promise<string>;
  read(path: string, geometryOnly: boolean): Promise<{ mesh: Mesh; approximations: readonly string[] }>;
}

export interface MeshUse {
  readonly entry: MeshEntry;
  /** Where the entry is written. */
  readonly site: Site;
  /** The mesh's own materials are replaced, so an unsupported one does not matter. */
  readonly geometryOnly: boolean;
}

export interface MeshTable {
  readonly meshes: ReadonlyMap<MeshEntry, Mesh>;
  readonly approximations: readonly string[];
}

export async function loadMeshes(uses: readonly MeshUse[], files: MeshFiles): Promise<MeshTable> {
  const meshes = new Map<MeshEntry, Mesh>();
  const inline = inlineMeshCache();
  const paths = new Map<string, string>();
  const usesByPath = new Map<string, MeshUse[]>();
  for (const use of uses) {
    const { entry, site } = use;
    if ('file' in entry) {
      const path = paths.get(entry.file) ?? (await reportedAt(site, files.find(entry.file), 'reason'));
      paths.set(entry.file, path);
      listAt(usesByPath, path).push(use);
    } else meshes.set(entry, inline(entry, site));
  }

  const approximations = new Set<string>();
  for (const [path, sharers] of usesByPath) {
    const geometryOnly = sharers.every((use) => use.geometryOnly);
    const file = await reportedAt(sharers[0].site, files.read(path, geometryOnly), 'message');
    for (const { entry } of sharers) meshes.set(entry, file.mesh);
    for (const sentence of file.approximations) approximations.add(sentence);
  }
  return { meshes, approximations: [...approximations] };
}

/** Validation copies objects but not their arrays, so the arrays tell which entries were one object. */
function inlineMeshCache(): (entry: InlineMeshEntry, site: Site) => Mesh {
  const byPositions = new Map<ArrayLike<number>, { entry: InlineMeshEntry; mesh: Mesh }[]>();
  return (entry, site) => {
    const known = listAt(byPositions, entry.positions);
    const same = known.find((other) => other.entry.indices === entry.indices && other.entry.normals === entry.normals);
    if (same !== undefined) return same.mesh;
    const mesh = resolveInlineMesh(entry, site);
    known.push({ entry, mesh });
    return mesh;
  };
}

function listAt<K, V>(lists: Map<K, V[]>, key: K): V[] {
  const list = lists.get(key) ?? [];
  lists.set(key, list);
  return list;
}

/** A fault inside a mesh file keeps its own position. One with the file as a whole is the scene's. */
async function reportedAt<T>(site: Site, work: Promise<T>, text: 'reason' | 'message'): Promise<T> {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof InputError) || (error.place.line ?? error.place.byte) !== undefined) throw error;
    throw fault(within(site, 'file'), error[text]);
  }
}
