/** Shapes, and the instances of objects. */

import { compose, determinant, IDENTITY } from '../../affine.ts';
import { LIMITS } from '../../limits.ts';
import type { Affine, Material, Mesh, Shape } from '../../scene.ts';
import type { Assets } from './assets.ts';
import { type Description, lookUp, type ShapeEntry } from './description.ts';
import type { Entity } from './entity.ts';
import { fitted } from './fitting.ts';
import { hasNormalMap, needsUvs, transposed } from './layers.ts';
import { type Looks, powered, poweredFaces, powerOf } from './looks.ts';
import { bilinearMesh, plyMesh, triangleMesh } from './meshes.ts';
import { readQuadric, tessellated, wholeQuadric } from './quadrics.ts';
import { isSimilarity, requireInvertible, stillTransform } from './transforms.ts';

/** A shape that has been read, and that an instance's transform may yet move. */
type Prototype = (instance: Affine) => Shape;

export function buildShapes({ shapes, objects, instances }: Description, looks: Looks, assets: Assets): Shape[] {
  const read = (entries: readonly ShapeEntry[]): Prototype[] =>
    entries.flatMap((entry) => readShape(entry, looks, assets) ?? []);
  let count = shapes.length;
  const used = instances.map(({ entity }) => {
    const object = lookUp(objects, 'object', { name: entity.type, place: entity.place });
    count += object.length;
    if (count > LIMITS.shapes) throw entity.fault(`passes the limit of ${LIMITS.shapes} shapes`);
    return object;
  });
  const built = read(shapes).map((prototype) => prototype(IDENTITY));
  const prototypes = new Map([...new Set(used)].map((object) => [object, read(object.map(withoutLight))]));
  instances.forEach(({ entity, motion }, at) => {
    const transform = stillTransform(motion, entity);
    for (const prototype of prototypes.get(used[at]) ?? []) built.push(prototype(transform));
  });
  return built;
}

function withoutLight({ areaLight, ...entry }: ShapeEntry): ShapeEntry {
  if (areaLight) entry.entity.standIn('emits within an object, which pbrt does not support', 'it is dark');
  return entry;
}

function readShape(entry: ShapeEntry, looks: Looks, assets: Assets): Prototype | undefined {
  const { entity } = entry;
  const material = looks.materialOf(entry);
  if (material === undefined) return void entity.hint('is left out, since light passes it unchanged');
  const transform = stillTransform(entry.motion, entity);
  const isQuadric = ['sphere', 'disk', 'cylinder'].includes(entity.type);
  const mesh = isQuadric ? undefined : readMesh(entry, material, assets);
  const prototype = isQuadric ? quadric(entry, transform, material) : mesh && meshOf(mesh, entry, transform, material);
  entity.finish();
  return prototype;
}

function readMesh({ entity, areaLight }: ShapeEntry, material: Material, assets: Assets): Mesh | undefined {
  switch (entity.type) {
    case 'trianglemesh':
      return triangleMesh(entity);
    case 'bilinearmesh':
      return bilinearMesh(entity, needsUvs(material));
    case 'plymesh':
      return plyMesh(entity, powerOf(areaLight) > 0, assets);
    case 'loopsubdiv':
      entity.standIn('is not supported', 'its control mesh stands in for it');
      entity.skipRest();
      return triangleMesh(entity);
    case 'curve':
      entity.standIn('is not supported', 'it is left out');
      return void entity.skipRest();
  }
  return void entity.refuse('is unknown');
}

function meshOf(
  written: Mesh,
  { entity, areaLight, reversed }: ShapeEntry,
  own: Affine,
  material: Material,
): Prototype {
  const [charted, tilted] = [needsUvs(material), hasNormalMap(material)];
  return (instance) => {
    const transform = instance === IDENTITY ? own : requireInvertible(compose(instance, own), entity);
    const handedness = tilted ? Math.sign(determinant(transform)) : 0;
    const mesh = fitted(written, { reversed, needsUvs: charted, handedness });
    const shape = { type: 'mesh', mesh, transform, place: entity.place } as const;
    if (areaLight === undefined || powerOf(areaLight) <= 0) return { ...shape, material };
    const run = entity.type === 'bilinearmesh' ? 2 : 1;
    return { ...shape, mesh: poweredFaces(mesh, transform, run, material, areaLight) };
  };
}

function quadric(entry: ShapeEntry, own: Affine, unpowered: Material): Prototype {
  const { entity, areaLight } = entry;
  const shape = readQuadric(entity);
  const material = powered(unpowered, areaLight, shape.area);
  const inward = facesInward(entry, own, material);
  const look = { inward, material: shape.type === 'disk' ? transposed(material) : material };
  let asMesh: Prototype | undefined;
  return (instance) => {
    const transform = compose(instance, own);
    if (shape.isWhole && (shape.type !== 'sphere' || isSimilarity(transform))) {
      checkNormalMap(entity, material, shape.type === 'disk' || inward !== determinant(transform) < 0);
      return wholeQuadric(shape, transform, look, entity);
    }
    entity.standIn(shape.isWhole ? 'is stretched by its transform' : 'is only a part', 'triangles stand in for it');
    asMesh ??= meshOf(tessellated(shape), { ...entry, areaLight: undefined, reversed: inward }, own, material);
    return asMesh(instance);
  };
}

/** A mirror turns a quadric inside out for the rays of pbrt, but not for its samples of lights. */
function facesInward({ entity, areaLight, reversed }: ShapeEntry, own: Affine, material: Material): boolean {
  const mirrored = determinant(own) < 0;
  if (!mirrored || areaLight === undefined || material.emitsBothSides) return reversed !== mirrored;
  entity.standIn(
    'is a mirrored light, which pbrt shows on one side and samples on the other',
    'the sampled side emits',
  );
  return reversed;
}

function checkNormalMap(entity: Entity, material: Material, isTurned: boolean): void {
  if (!isTurned || !hasNormalMap(material)) return;
  entity.standIn("has a normal map whose axes differ from pbrt's on this shape", 'the map tilts it another way');
}
