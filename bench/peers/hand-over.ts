/** Writes a scene in the neutral form that the renderers' drivers read: scene.json, and binary PLY files. */

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Material, Mesh, Scene } from '../../src/scene/scene.ts';

/** The triangles of a mesh that have one material. */
interface Part {
  readonly file: string;
  readonly material: Material;
}

/** Peers get each mesh in its own space, with the transform beside it, so that they apply it by themselves. */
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
    writeFileSync(file, encodePly(mesh, indices));
    return [{ file, material }];
  });
}

function encodePly({ positions, normals }: Mesh, indices: Uint32Array): Buffer {
  const attributes = normals ? [positions, normals] : [positions];
  const properties = ['x', 'y', 'z', 'nx', 'ny', 'nz'].slice(0, 3 * attributes.length);
  const header = [
    'ply',
    'format binary_little_endian 1.0',
    `element vertex ${positions.length / 3}`,
    ...properties.map((name) => `property float ${name}`),
    `element face ${indices.length / 3}`,
    'property list uchar uint vertex_indices',
    'end_header\n',
  ].join('\n');
  const bytes = Buffer.alloc(header.length + 4 * positions.length * attributes.length + (13 * indices.length) / 3);
  let at = bytes.write(header);
  for (let first = 0; first < positions.length; first += 3) {
    for (const values of attributes) {
      for (let axis = 0; axis < 3; axis++) at = bytes.writeFloatLE(values[first + axis], at);
    }
  }
  for (let corner = 0; corner < indices.length; corner++) {
    if (corner % 3 === 0) at = bytes.writeUInt8(3, at);
    at = bytes.writeUInt32LE(indices[corner], at);
  }
  return bytes;
}
