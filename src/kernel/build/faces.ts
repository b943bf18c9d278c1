/** Turns an indexed mesh into boxes for the builder, and the builder's runs into leaves. */

import { F32, type f32, type Layout, layout, read, U32, type u32, write } from '../../lang/index.ts';
import { work } from '../bindings.ts';
import { WIDTH } from '../bvh/node.ts';
import { TRIANGLE, type Triangle, trianglePlane } from '../geometry/triangle.ts';
import { scale, toLanes, VEC3, type Vec3 } from '../math/vector.ts';
import { soup, tree } from './bindings.ts';
import { type Box, boxOf, storeBox, unite } from './box.ts';

/** Three vertex indices, then what a `Triangle` carries. */
export interface Face {
  readonly a: u32;
  readonly b: u32;
  readonly c: u32;
  readonly primitive: u32;
  readonly material: u32;
  readonly corners: u32;
  /** -1 if the mesh was mirrored, which reverses the order of its corners. Otherwise 1. */
  readonly facing: f32;
}

export const FACE: Layout<Face> = layout({
  a: U32,
  b: U32,
  c: U32,
  primitive: U32,
  material: U32,
  corners: U32,
  facing: F32,
});

function readFace(index: u32): Face {
  return read(work, FACE, soup.faces + index * FACE.words, 1);
}

function readVertex(index: u32): Vec3 {
  return read(work, VEC3, soup.positions + index * VEC3.words, 1);
}

function vertexBox(index: u32): Box {
  const point = toLanes(readVertex(index));
  return { low: point, high: point };
}

/** Stage, over the faces. */
export function boundFaces(item: u32): void {
  const face = readFace(item);
  storeBox(boxOf(item), unite(unite(vertexBox(face.a), vertexBox(face.b)), vertexBox(face.c)));
}

/** Stage, over some leaves. `packed` starts as zeros, which is what an unused lane holds. */
export function packFaces(item: u32): void {
  const run = tree.leafRuns + 2 * (soup.firstPacked + item);
  const begin = work.u32[run];
  const count = work.u32[run + 1] - begin;
  for (let lane: u32 = 0; lane < count; lane++) {
    const face = readFace(work.u32[tree.ids + begin + lane]);
    const a = readVertex(face.a);
    const b = readVertex(face.b);
    const c = readVertex(face.c);
    const plane = trianglePlane(a, b, c);
    const triangle: Triangle = {
      a,
      b,
      c,
      normal: scale(plane.normal, face.facing),
      offset: plane.offset,
      primitive: face.primitive,
      material: face.material,
      corners: face.corners,
    };
    write(work, TRIANGLE, soup.packed + item * tree.leafWords + lane, WIDTH, triangle);
  }
}
