/** A scene as a plain list of spheres and triangles in world space. */

import type { Affine, Material, MeshShape, Scene, SphereShape } from '../../../src/scene/scene.ts';
import type { FaultName } from './faults.ts';
import { Vector, vectorOf } from './vector.ts';

export interface Finish {
  readonly type: Material['type'];
  readonly color: Vector;
  /** The fuzz of a metal, or the index of glass. */
  readonly parameter: number;
  readonly emission: Vector;
  readonly emitsBothSides: boolean;
}

export interface Primitive {
  /** 0 for a triangle, and negative for a sphere whose inside is its front. */
  readonly radius: number;
  /** A sphere's centre, or a triangle's first corner. */
  readonly origin: Vector;
  readonly edge1: Vector;
  readonly edge2: Vector;
  /** A triangle's unit normal, on its front. */
  readonly normal: Vector;
  readonly vertexNormals: readonly Vector[] | undefined;
  readonly area: number;
  readonly finish: Finish;
}

type FinishOf = (material: Material) => Finish;

function materialsOf({ shapes }: Scene): Material[] {
  return shapes.flatMap((shape) => shape.material ?? (shape as MeshShape).mesh.materials);
}

function finishes(scene: Scene, fault: FaultName | undefined): FinishOf {
  const materials = materialsOf(scene);
  const lastColoured = materials.findLast((material) => 'color' in material && material.color.some(Boolean));
  const lastEmitting = materials.findLast((material) => material.emission.some(Boolean));
  return (material) => {
    const reflectance = fault === 'wrong-albedo' && material === lastColoured ? 0.8 : 1;
    const power = fault === 'wrong-power' && material === lastEmitting ? 1.25 : 1;
    return {
      type: material.type,
      color: vectorOf('color' in material ? material.color : [1, 1, 1]).scale(reflectance),
      parameter: 'ior' in material ? material.ior : 'fuzz' in material ? material.fuzz : 0,
      emission: vectorOf(material.emission).scale(power),
      emitsBothSides: material.emitsBothSides || fault === 'two-sided-emitters',
    };
  };
}

function sphere({ center, radius, inward, material }: SphereShape, finishOf: FinishOf): Primitive {
  const unused = new Vector();
  return {
    radius: inward ? -radius : radius,
    origin: vectorOf(center),
    edge1: unused,
    edge2: unused,
    normal: unused,
    vertexNormals: undefined,
    area: 4 * Math.PI * radius * radius,
    finish: finishOf(material),
  };
}

const columnOf = (m: Affine, column: number): Vector => vectorOf([m[column], m[column + 4], m[column + 8]]);

function combine([a, b, c]: readonly Vector[], { x, y, z }: Vector): Vector {
  return new Vector().copy(a).scale(x).add(b, y).add(c, z);
}

function triangles({ mesh, transform, material }: MeshShape, finishOf: FinishOf): Primitive[] {
  const axes = [0, 1, 2].map((column) => columnOf(transform, column));
  const cofactors = [0, 1, 2].map((column) => columnOf(transform, (column + 1) % 3).cross(axes[(column + 2) % 3]));
  const handedness = Math.sign(axes[0].dot(cofactors[0]));
  const { positions, normals, indices } = mesh;
  return Array.from({ length: indices.length / 3 }, (_, triangle) => {
    const corners = [0, 1, 2].map((corner) => 3 * indices[3 * triangle + corner]);
    const [origin, b, c] = corners.map((at) => combine(axes, vectorOf(positions, at)).add(columnOf(transform, 3)));
    const [edge1, edge2] = [b.add(origin, -1), c.add(origin, -1)];
    const across = new Vector().copy(edge1).cross(edge2);
    const area = across.length() / 2;
    return {
      radius: 0,
      origin,
      edge1,
      edge2,
      normal: across.normalize().scale(handedness),
      vertexNormals: normals && corners.map((at) => combine(cofactors, vectorOf(normals, at).normalize())),
      area,
      finish: finishOf(material ?? mesh.materials[mesh.triangleMaterials?.[triangle] ?? 0]),
    };
  });
}

export function listPrimitives(scene: Scene, fault: FaultName | undefined): Primitive[] {
  const finishOf = finishes(scene, fault);
  return scene.shapes
    .flatMap((shape) => (shape.type === 'sphere' ? sphere(shape, finishOf) : triangles(shape, finishOf)))
    .filter(({ area }) => area > 0);
}
