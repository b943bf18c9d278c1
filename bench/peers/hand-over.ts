/** Writes a scene in the neutral form that the driver of Cycles reads: scene.json, and binary PLY files. */

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodePly } from '../../src/mitsuba/ply.ts';
import type { Material, Mesh, Scene } from '../../src/scene/scene.ts';

/** The triangles of a mesh that have one material. */
interface Part {
  readonly file: string;
  readonly material: Material;
}

/** Cycles gets each mesh in its own space, with the transform beside it, so that it applies that by itself. */
export function handOver(scene: Scene, folder: string): void {
  if (!scene.camera) throw new Error('A scene for a peer needs a camera');
  const meshShapes = scene.shapes.filter((shape) => shape.type === 'mesh');
  const distinct = [...new Set(meshShapes.map((shape) => shape.mesh))];
  const parts = new Map(distinct.map((mesh, index) => [mesh, writeParts(mesh, join(folder, `mesh${index}`))]));
  const meshes = meshShapes.flatMap(({ mesh, transform, material }) =>
    (parts.get(mesh) ?? []).map((part) => ({
      file: part.file,
      material: material ?? part.material,
      smooth: mesh.normals !== undefined,
      matrix: [transform.slice(0, 4), transform.slice(4, 8), transform.slice(8, 12), [0, 0, 0, 1]],
    })),
  );
  const spheres = scene.shapes.filter((shape) => shape.type === 'sphere');
  writeFileSync(join(folder, 'scene.json'), JSON.stringify({ camera: scene.camera, sky: scene.sky, spheres, meshes }));
}

function writeParts(mesh: Mesh, stem: string): Part[] {
  return mesh.materials.flatMap((material, index) => {
    const indices = mesh.indices.filter((_, at) => (mesh.triangleMaterials?.[Math.floor(at / 3)] ?? 0) === index);
    if (indices.length === 0) return [];
    const file = `${stem}-${index}.ply`;
    writeFileSync(file, encodePly({ positions: mesh.positions, normals: mesh.normals, indices }));
    return [{ file, material }];
  });
}
