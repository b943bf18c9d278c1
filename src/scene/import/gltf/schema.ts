/** What is read of a glTF file's JSON. glTF-Transform checks none of it. */

import * as z from 'zod';
import { amount, color, index, material } from './material-schema.ts';

function list<T extends z.ZodType>(item: T): z.ZodDefault<z.ZodArray<T>> {
  return z.array(item).default([]);
}

const name = z.string().optional();
const count = z.int().min(1);
const byteOffset = index.default(0);
const triple = z.tuple([z.number(), z.number(), z.number()]);
const attributes = z.record(z.string(), index);
const weights = z.array(z.number()).optional();

const meshopt = z
  .object({
    buffer: index,
    byteOffset,
    byteLength: count,
    byteStride: count.max(256),
    count,
    mode: z.enum(['ATTRIBUTES', 'TRIANGLES', 'INDICES']),
    filter: z.enum(['NONE', 'OCTAHEDRAL', 'QUATERNION', 'EXPONENTIAL']).default('NONE'),
  })
  .optional();

const buffer = z.object({
  uri: z.string().optional(),
  byteLength: index,
  extensions: z
    .object({ EXT_meshopt_compression: z.object({ fallback: z.boolean().optional() }).optional() })
    .optional(),
});

const bufferView = z.object({
  buffer: index,
  byteOffset,
  byteLength: index,
  byteStride: count.max(256).optional(),
  extensions: z.object({ EXT_meshopt_compression: meshopt }).optional(),
});

const accessor = z.object({
  bufferView: index.optional(),
  byteOffset,
  componentType: z.literal([5120, 5121, 5122, 5123, 5125, 5126]),
  normalized: z.boolean().default(false),
  count: index,
  type: z.enum(['SCALAR', 'VEC2', 'VEC3', 'VEC4', 'MAT2', 'MAT3', 'MAT4']),
  sparse: z
    .object({
      count,
      indices: z.object({ bufferView: index, byteOffset, componentType: z.literal([5121, 5123, 5125]) }),
      values: z.object({ bufferView: index, byteOffset }),
    })
    .optional(),
});

const primitive = z.object({
  attributes,
  indices: index.optional(),
  material: index.optional(),
  mode: index.max(6).default(4),
  targets: list(attributes),
  extensions: z
    .object({ KHR_draco_mesh_compression: z.object({ bufferView: index, attributes }).optional() })
    .optional(),
});

const node = z.object({
  name,
  children: list(index),
  matrix: z.array(z.number()).length(16).optional(),
  translation: triple.default([0, 0, 0]),
  rotation: z.tuple([z.number(), z.number(), z.number(), z.number()]).default([0, 0, 0, 1]),
  scale: triple.default([1, 1, 1]),
  mesh: index.optional(),
  skin: index.optional(),
  camera: index.optional(),
  weights,
  extensions: z
    .object({
      EXT_mesh_gpu_instancing: z.object({ attributes }).optional(),
      KHR_lights_punctual: z.object({ light: index }).optional(),
      KHR_node_visibility: z.object({ visible: z.boolean().default(true) }).optional(),
    })
    .optional(),
});

const magnification = z.number().refine((value) => value !== 0, 'a number other than 0');
const clipPlanes = { znear: z.number().min(0), zfar: z.number().positive().optional() };

const camera = z.discriminatedUnion('type', [
  z.object({
    name,
    type: z.literal('perspective'),
    perspective: z.object({
      yfov: z.number().positive().lt(Math.PI),
      aspectRatio: z.number().positive().optional(),
      ...clipPlanes,
    }),
  }),
  z.object({
    name,
    type: z.literal('orthographic'),
    orthographic: z.object({ xmag: magnification, ymag: magnification, ...clipPlanes }),
  }),
]);

const coneAngle = z.number().min(0).max(Math.PI);

const light = z.object({
  type: z.enum(['directional', 'point', 'spot']),
  color: color.default([1, 1, 1]),
  intensity: amount.default(1),
  range: z.number().positive().optional(),
  spot: z.object({ innerConeAngle: coneAngle.default(0), outerConeAngle: coneAngle.default(Math.PI / 4) }).prefault({}),
});

const wrap = z.literal([33071, 33648, 10497]).default(10497);

export const sampler = z.object({
  magFilter: z.literal([9728, 9729]).default(9729),
  minFilter: z.int().optional(),
  wrapS: wrap,
  wrapT: wrap,
});

const texture = z.object({
  sampler: index.optional(),
  source: index.optional(),
  extensions: z.object({ EXT_texture_webp: z.object({ source: index }).optional() }).optional(),
});

export const gltf = z.object({
  asset: z.looseObject({ version: z.string().regex(/^2\.\d+$/, 'glTF 2'), minVersion: z.literal('2.0').optional() }),
  extensionsRequired: list(z.string()),
  buffers: list(buffer),
  bufferViews: list(bufferView),
  accessors: list(accessor),
  images: list(z.object({ uri: z.string().optional(), bufferView: index.optional() })),
  samplers: list(sampler),
  textures: list(texture),
  materials: list(material),
  meshes: list(z.object({ primitives: z.array(primitive), weights })),
  skins: list(z.object({ joints: z.array(index).min(1), inverseBindMatrices: index.optional() })),
  cameras: list(camera),
  nodes: list(node),
  scenes: list(z.object({ nodes: list(index) })),
  scene: index.optional(),
  animations: list(z.unknown()),
  extensions: z.object({ KHR_lights_punctual: z.object({ lights: list(light) }).prefault({}) }).prefault({}),
});

export type Gltf = z.output<typeof gltf>;
export type AccessorEntry = z.output<typeof accessor>;
export type PrimitiveEntry = z.output<typeof primitive>;
export type NodeEntry = z.output<typeof node>;
export type CameraEntry = z.output<typeof camera>;
