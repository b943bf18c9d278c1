/**
 * The scene format. docs/scenes.md is its manual, and scenes/scene.schema.json is made from it.
 * Each `error` says what was expected, and schema-issue.ts makes the sentence.
 */

import * as z from 'zod';
import { LIMITS } from './limits.ts';
import type { Triple } from './scene.ts';

export const SCENE_VERSION: number = 1;

function vector(description: string): z.ZodType<Triple, Triple> {
  return z.tuple([number, number, number], { error: 'three numbers, [x, y, z]' }).describe(description);
}

function rgb(channel: z.ZodNumber): z.ZodType<Triple, number | Triple> {
  const error = 'a colour: [r, g, b], or one number for grey';
  return z
    .union([channel, z.tuple([channel, channel, channel], { error })], { error })
    .transform((value): Triple => (typeof value === 'number' ? [value, value, value] : value));
}

/** Names go into a Map, since `z.record` would drop one called `__proto__`. */
function byName<T extends z.ZodType>(
  entry: T,
  description: string,
): z.ZodType<Map<string, z.output<T>>, Readonly<Record<string, z.input<T>>>> {
  const toMap = (value: Readonly<Record<string, z.input<T>>>): unknown =>
    typeof value === 'object' && value !== null && !Array.isArray(value) ? new Map(Object.entries(value)) : value;
  return z
    .preprocess(toMap, z.map(z.string(), entry, { error: 'an object whose keys are names' }))
    .meta({ description, type: 'object', additionalProperties: { $ref: `#/$defs/${entry.meta()?.id}` } });
}

/** Passed on untouched, so that instances stay one array. inline-mesh.ts checks the numbers. */
function numbers(
  items: z.core.JSONSchema.JSONSchema,
  description: string,
): z.ZodCustom<ArrayLike<number>, ArrayLike<number>> {
  const isList = (value: unknown): boolean => Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
  return z
    .custom<ArrayLike<number>>(isList, { error: 'a flat array of numbers' })
    .meta({ description, type: 'array', items });
}

const number = z.number();
const reflectanceRange = { error: 'a reflectance from 0 to 1 (linear, not 0 to 255)' };
const radianceRange = { error: `a radiance from 0 to ${LIMITS.radiance.toExponential()}` };
const reflectance = rgb(number.min(0, reflectanceRange).max(1, reflectanceRange));
const radiance = rgb(number.min(0, radianceRange).max(LIMITS.radiance, radianceRange));

const camera = z.strictObject({
  position: vector('The centre of the lens.'),
  target: vector('The point at the centre of the image.'),
  up: vector('Points to the top of the image.').default([0, 1, 0]),
  fov: number.gt(0).lt(180).default(40).describe('The whole vertical field of view, in degrees.'),
  lensRadius: number.min(0).max(LIMITS.reach).default(0).describe('Zero is a pinhole.'),
  focusDistance: number.gt(0).optional().describe('To the plane in focus. By default, the distance to the target.'),
});

const imageSide = z.int().min(1).max(LIMITS.imageSide).optional();
const render = z.strictObject({
  width: imageSide.describe('In pixels.'),
  height: imageSide.describe('In pixels.'),
  spp: z.int().min(1).max(LIMITS.spp).optional().describe('Samples for each pixel.'),
  maxBounces: z.int().min(0).optional().describe('0 shows emitters only, 1 is direct light. No limit by default.'),
  seed: z.int().min(0).max(0xffffffff).optional().describe('Picks the noise.'),
});

const sky = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('constant'), radiance: radiance.describe('The same from every direction.') }),
  z.strictObject({
    type: z.literal('gradient'),
    bottom: radiance.describe('Radiance from straight below.'),
    top: radiance.describe('Radiance from straight above. The two are blended by (direction.y + 1) / 2.'),
  }),
]);

const color = reflectance.describe('Linear RGB reflectance.');
const emitting = {
  emission: radiance.prefault(0).describe('Linear RGB radiance that leaves the front of the surface.'),
  emitsBothSides: z.boolean().default(false).describe('Makes the back emit too.'),
};
const material = z
  .discriminatedUnion('type', [
    z.strictObject({ type: z.literal('diffuse'), color, ...emitting }),
    z.strictObject({
      type: z.literal('fuzzy-metal'),
      color,
      fuzz: number.min(0).max(1).default(0).describe('The length of the random vector added to the mirror direction.'),
      ...emitting,
    }),
    z.strictObject({
      type: z.literal('glass'),
      ior: number
        .min(1 / LIMITS.ior)
        .max(LIMITS.ior)
        .default(1.5)
        .describe('The index of refraction behind the surface, over that in front.'),
      ...emitting,
    }),
  ])
  .meta({ id: 'material' });
const materialUse = z
  .union([z.string(), material], { error: 'a name from "materials", or a material such as {"type": "glass"}' })
  .describe('A name from "materials", or a material.');

const meshFile = z.strictObject({
  file: z.string().min(1).describe('An OBJ or PLY file, relative to the scene file.'),
});
const inlineMesh = z.strictObject({
  positions: numbers({ type: 'number' }, 'x, y, z for each vertex.'),
  indices: numbers(
    { type: 'integer', minimum: 0 },
    'Three vertices a triangle, from 0. By default, in order.',
  ).optional(),
  normals: numbers({ type: 'number' }, 'x, y, z for each vertex, for smooth shading.').optional(),
});
const mesh = z
  .union([meshFile, inlineMesh], { error: 'either {"file": ...} or {"positions": [...]}' })
  .meta({ id: 'mesh' });

const transformStep = z.union(
  [
    z.strictObject({
      scale: z.union([number, vector('For x, y and z.')], { error: 'one number, or [x, y, z]' }),
    }),
    z.strictObject({
      rotate: z.strictObject({
        axis: vector('Through the origin, of any length.'),
        degrees: number.describe('Anticlockwise when the axis points at you.'),
      }),
    }),
    z.strictObject({ translate: vector('Added to each point.') }),
    z.strictObject({
      matrix: z
        .array(number)
        .length(16, { error: '16 numbers, row by row' })
        .readonly()
        .describe('4x4, row by row, so that the translation is the 4th, 8th and 12th number.'),
    }),
  ],
  { error: 'a step with one key: "scale", "rotate", "translate" or "matrix"' },
);

const shape = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('sphere'),
    center: vector('The centre.'),
    radius: number.gt(0),
    inward: z.boolean().default(false).describe('Makes the inside the front.'),
    material: materialUse,
  }),
  z.strictObject({
    type: z.literal('quad'),
    corner: vector('Where the two edges start.'),
    edge1: vector('The front faces along edge1 x edge2.'),
    edge2: vector('The front faces along edge1 x edge2.'),
    material: materialUse,
  }),
  z.strictObject({
    type: z.literal('mesh'),
    mesh: z
      .union([z.string(), mesh], { error: 'a name from "meshes", {"file": ...} or {"positions": [...]}' })
      .describe('A name from "meshes", or a mesh.'),
    material: materialUse.optional().describe("Replaces the mesh's own materials."),
    transform: z.array(transformStep).readonly().default([]).describe('Steps, applied first to last.'),
  }),
]);

export const sceneSchema = z.strictObject({
  $schema: z.string().optional().describe('For editors. Etalon ignores it.'),
  version: z.literal(SCENE_VERSION).optional().describe('The version of the scene format. Files must have it.'),
  camera: camera.optional().describe('Without one, the shapes are framed.'),
  render: render.default({}).describe('The options of a render override these.'),
  sky: sky.optional().describe('Without one: black if any shape emits, and otherwise a daylight gradient.'),
  materials: byName(material, 'Materials by name.').optional(),
  meshes: byName(mesh, 'Meshes by name. The shapes that use one share its memory.').optional(),
  shapes: z.array(shape).max(LIMITS.shapes).readonly(),
});

/** A scene as its author writes it. */
export type SceneInput = z.input<typeof sceneSchema>;

/** A scene that fits the schema, with defaults filled in and names not yet looked up. */
export type SceneEntry = z.output<typeof sceneSchema>;
export type CameraEntry = z.output<typeof camera>;
export type ShapeEntry = z.output<typeof shape>;
export type MeshEntry = z.output<typeof mesh>;
export type InlineMeshEntry = z.output<typeof inlineMesh>;
export type TransformStep = z.output<typeof transformStep>;
