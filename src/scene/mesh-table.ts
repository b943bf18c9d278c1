/** Loads each distinct mesh of a scene once, so that the shapes that use it become instances. */

import { resolveInlineMesh } from './json/inline-mesh.ts';
import type { InlineMeshEntry, MeshEntry } from './json/shape-schema.ts';
import type { Mesh } from './scene.ts';
import { reportedAt, type SceneFiles } from './scene-files.ts';
import type { Site } from './site.ts';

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

export async function loadMeshes(uses: readonly MeshUse[], files: SceneFiles): Promise<MeshTable> {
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
    const file = await reportedAt(sharers[0].site, files.readMesh(path, geometryOnly), 'message');
    for (const { entry } of sharers) meshes.set(entry, file.mesh);
    for (const sentence of file.approximations) approximations.add(sentence);
  }
  return { meshes, approximations: [...approximations] };
}

const OPTIONAL_ARRAYS = ['indices', 'normals', 'uvs', 'secondUvs', 'colors', 'tangents'] as const;

/** Validation copies objects but not their arrays, so the arrays tell which entries were one object. */
function inlineMeshCache(): (entry: InlineMeshEntry, site: Site) => Mesh {
  const byPositions = new Map<ArrayLike<number>, { entry: InlineMeshEntry; mesh: Mesh }[]>();
  return (entry, site) => {
    const known = listAt(byPositions, entry.positions);
    const same = known.find((other) => OPTIONAL_ARRAYS.every((key) => other.entry[key] === entry[key]));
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
