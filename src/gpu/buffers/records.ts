/** Every record that is exported. Those of the arenas come from the kernels; the others are declared here. */

import { MATERIAL } from '../../kernel/bsdf/record.ts';
import { CHILD, NODE_WORDS, WIDTH } from '../../kernel/bvh/node.ts';
import { INSTANCE, type Instance } from '../../kernel/geometry/instance.ts';
import { SPHERE, type Sphere } from '../../kernel/geometry/sphere.ts';
import { TRIANGLE, type Triangle } from '../../kernel/geometry/triangle.ts';
import { LAMP } from '../../kernel/light/lamp.ts';
import { LIGHT } from '../../kernel/light/sample.ts';
import { SKY_MAP } from '../../kernel/light/sky.ts';
import { BASIS } from '../../kernel/math/basis.ts';
import { VEC3 } from '../../kernel/math/vector.ts';
import { TEXTURE } from '../../kernel/texture/texture.ts';
import { F32, type Layout, layout, U32 } from '../../lang/index.ts';
import { LEAF_WORDS as INSTANCE_LEAF_WORDS } from '../../scene/pack/instances.ts';
import { LEAF_WORDS as SPHERE_LEAF_WORDS } from '../../scene/pack/spheres.ts';
import type { Extent } from './boxes.ts';

export interface Declared<T = unknown> {
  readonly shape: Layout<T>;
  readonly doc: string;
  /** The kernels' record, whose fields' comments it takes. */
  readonly source?: string;
  readonly fieldDocs?: Readonly<Record<string, string>>;
  /** How many records lie side by side as a structure of arrays. */
  readonly lanes?: number;
  /** With padding. */
  readonly words?: number;
  /** Fields that readers should take as `i32`. */
  readonly signed?: readonly string[];
}

export function wordsOf({ shape, lanes = 1, words = lanes * shape.words }: Declared): number {
  return words;
}

export interface WaldNode extends Extent {
  readonly leftFirst: number;
  readonly count: number;
}

export const WALD_NODE: Declared<WaldNode> = {
  shape: layout({ low: VEC3, leftFirst: U32, high: VEC3, count: U32 }),
  doc: 'A node whose children are adjacent (after Wald).',
  fieldDocs: {
    leftFirst: "The index of the first child, which the second follows; or of a leaf's first primitive.",
    count: "A leaf's number of primitives. 0 for an inner node.",
  },
};

export type PbrtNode = Extent & Record<'offset' | 'countAndAxis', number>;

export const PBRT_NODE: Declared<PbrtNode> = {
  shape: layout({ low: VEC3, high: VEC3, offset: U32, countAndAxis: U32 }),
  doc: "A node in depth-first order, so that its first child follows it (pbrt's LinearBVHNode).",
  fieldDocs: {
    offset: "The index of the second child, or of a leaf's first primitive.",
    countAndAxis:
      "Bits 0 to 15: a leaf's number of primitives, or 0 for an inner node. Bits 16 to 23: the axis on which the first child is the lower.",
  },
};

type Interval = Record<'low' | 'high', number>;
const INTERVAL: Layout<Interval> = layout({ low: F32, high: F32 });

export type AilaLaineNode = Record<`${'x' | 'y' | 'z'}${0 | 1}`, Interval> &
  Record<`${'child' | 'count'}${0 | 1}`, number>;

export const AILA_LAINE_NODE: Declared<AilaLaineNode> = {
  shape: layout({
    x0: INTERVAL,
    y0: INTERVAL,
    x1: INTERVAL,
    y1: INTERVAL,
    z0: INTERVAL,
    z1: INTERVAL,
    child0: U32,
    child1: U32,
    count0: U32,
    count1: U32,
  }),
  doc: "An inner node, which holds both children's boxes (after Aila and Laine).",
  fieldDocs: {
    x0: "The low and the high x of child 0's box.",
    child0: "An inner node's address in units of 16 bytes or, if negative, the complement of a leaf's first primitive.",
    count0: 'The number of primitives in child 0, if it is a leaf.',
  },
  signed: ['child0', 'child1'],
};

const TRIANGLE_DOCS: Declared['fieldDocs'] = {
  offset: 'How far along the normal a new ray must start, so as not to hit this triangle again.',
};

/** The plain records put each vector on 16 bytes, where every language can load it whole. */
export const PLAIN_TRIANGLE: Declared<Triangle> = {
  shape: layout({ a: VEC3, primitive: U32, b: VEC3, material: U32, c: VEC3, corners: U32, normal: VEC3, offset: F32 }),
  doc: 'One triangle of the two-child trees.',
  source: 'Triangle',
  fieldDocs: TRIANGLE_DOCS,
};

export const PLAIN_SPHERE: Declared<Sphere> = {
  shape: layout({ center: VEC3, radius: F32, radiusSquared: F32, primitive: U32, material: U32, orientation: U32 }),
  doc: 'One sphere of the two-child trees.',
  source: 'Sphere',
  words: 8,
};

export type PlainInstance = Omit<Instance, 'root'> & Record<'waldRoot' | 'pbrtRoot' | 'ailaLaineRoot', number>;

export const PLAIN_INSTANCE: Declared<PlainInstance> = {
  shape: layout({
    position: VEC3,
    firstPrimitive: U32,
    waldRoot: U32,
    pbrtRoot: U32,
    ailaLaineRoot: U32,
    material: U32,
    toObject: BASIS,
    toWorld: BASIS,
    shape: U32,
    facing: F32,
  }),
  doc: 'One instance of the two-child trees. A point p of its mesh lies at `toWorld p + position`.',
  source: 'Instance',
  fieldDocs: {
    waldRoot: "The index of the mesh's root among the Wald nodes.",
    pbrtRoot: "The index of the mesh's root among the pbrt nodes.",
    ailaLaineRoot: "The address of the mesh's root among the Aila-Laine nodes, in units of 16 bytes.",
  },
  words: 28,
};

export const RECORDS: Readonly<Record<string, Declared>> = {
  WideNode: {
    shape: CHILD,
    doc: 'Four children, in `nodes`. An unused lane has link 0, and a box that is inside out.',
    lanes: WIDTH,
    words: NODE_WORDS,
  },
  TriangleLeaf: {
    shape: TRIANGLE,
    doc: 'Four triangles, in `geometry`. An unused lane is all zeros.',
    source: 'Triangle',
    fieldDocs: TRIANGLE_DOCS,
    lanes: WIDTH,
  },
  SphereLeaf: {
    shape: SPHERE,
    doc: 'Four spheres, in `geometry`. An unused lane is all zeros.',
    source: 'Sphere',
    lanes: WIDTH,
    words: SPHERE_LEAF_WORDS,
  },
  InstanceLeaf: {
    shape: INSTANCE,
    doc: 'One instance, in `geometry`. A point p of its mesh lies at `toWorld p + position`.',
    source: 'Instance',
    words: INSTANCE_LEAF_WORDS,
  },
  MaterialEntry: { shape: MATERIAL, doc: 'A material, in `shading`.', source: 'Material' },
  LightEntry: { shape: LIGHT, doc: 'A column of the alias table of lights, in `shading`.', source: 'Light' },
  LampEntry: { shape: LAMP, doc: 'A point, spot or distant light, in `shading`.', source: 'Lamp' },
  SkyMapEntry: { shape: SKY_MAP, doc: "The sky's image, in `shading`.", source: 'SkyMap' },
  TextureEntry: { shape: TEXTURE, doc: 'One texture of a chain, in `shading`.', source: 'Texture' },
  WaldNode: WALD_NODE,
  PbrtNode: PBRT_NODE,
  AilaLaineNode: AILA_LAINE_NODE,
  PlainTriangle: PLAIN_TRIANGLE,
  PlainSphere: PLAIN_SPHERE,
  PlainInstance: PLAIN_INSTANCE,
};
