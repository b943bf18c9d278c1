/** A shape in Mitsuba has one material, and is either smooth or flat throughout. So meshes are cut into parts. */

import { meshBounds } from '../scene/bounds.ts';
import { packingOrigin } from '../scene/pack/origin.ts';
import type { Material, Mesh, Triple } from '../scene/scene.ts';
import { length, scale, subtract } from '../scene/triple.ts';

/** It holds only the vertices that it uses, and its normals are unit vectors or zero. */
export interface Part extends Pick<Mesh, 'positions' | 'normals' | 'indices'> {
  readonly material: Material;
  /** The point of the mesh's space that `positions` are measured from, so that floats keep its detail. */
  readonly anchor: Triple;
}

function tripleAt(values: ArrayLike<number>, index: number): Triple {
  return [values[3 * index], values[3 * index + 1], values[3 * index + 2]];
}

function gatherPart(mesh: Mesh, corners: readonly number[], material: Material, anchor: Triple): Part {
  const numbers = new Map<number, number>();
  const indices = Uint32Array.from(corners, (vertex) => {
    if (!numbers.has(vertex)) numbers.set(vertex, numbers.size);
    return numbers.get(vertex) as number;
  });
  const positions = new Float32Array(3 * numbers.size);
  const normals = mesh.normals && new Float32Array(positions.length);
  for (const [vertex, number] of numbers) {
    positions.set(subtract(tripleAt(mesh.positions, vertex), anchor), 3 * number);
    const normal = mesh.normals && tripleAt(mesh.normals, vertex);
    if (normal) normals?.set(scale(normal, 1 / (length(normal) || 1)), 3 * number);
  }
  return { positions, normals, indices, material, anchor };
}

export function partsOf(mesh: Mesh): Part[] {
  const { indices, normals, materials, triangleMaterials } = mesh;
  const groups = materials.map(() => ({ flat: [] as number[], smooth: [] as number[] }));
  for (let triangle = 0; triangle < indices.length / 3; triangle++) {
    const corners = tripleAt(indices, triangle);
    const smooth = normals && corners.some((vertex) => tripleAt(normals, vertex).some(Boolean));
    groups[triangleMaterials?.[triangle] ?? 0][smooth ? 'smooth' : 'flat'].push(...corners);
  }
  const anchor = packingOrigin('a mesh', meshBounds(mesh), undefined);
  return groups
    .flatMap(({ flat, smooth }, index) => [
      gatherPart({ ...mesh, normals: undefined }, flat, materials[index], anchor),
      gatherPart(mesh, smooth, materials[index], anchor),
    ])
    .filter((part) => part.indices.length > 0);
}

/** The same triangles, with their corners running the other way. */
export function rewound(part: Part): Part {
  return { ...part, indices: part.indices.toReversed() };
}
