/** The textures of the scene format, and the values that they vary. */

import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { amount, number, numbers, rgb } from './value-schema.ts';

const pair = z.tuple([number, number], { error: 'two numbers, [u, v]' }).readonly();
const uvStep = z
  .union(
    [
      z.strictObject({
        scale: z.union([number, pair], { error: 'one number, or [u, v]' }).describe('2 repeats the texture twice.'),
      }),
      z.strictObject({ rotate: number.describe('Degrees about (0, 0). The texture turns clockwise.') }),
      z.strictObject({ translate: pair.describe('Added to (u, v).') }),
      z.strictObject({
        matrix: z
          .array(number)
          .length(6, { error: '6 numbers, row by row' })
          .readonly()
          .describe('[a, b, c, d, e, f] takes (u, v) to (a u + b v + c, d u + e v + f).'),
      }),
    ],
    { error: 'a step with one key: "scale", "rotate", "translate" or "matrix"' },
  )
  .meta({ id: 'uvStep' });

const uvMapping = {
  transform: z.array(uvStep).readonly().default([]).describe('Steps that move (u, v) before the look-up.'),
  uvSet: z.literal([0, 1]).default(0).describe('1 takes the "secondUvs" of a mesh.'),
};

const side = z.int().min(1).max(LIMITS.imageSide);
const inlineImage = z.strictObject({
  width: side,
  height: side,
  texels: numbers({ type: 'number', minimum: 0 }, 'Linear grey, RGB or RGBA for each texel, row by row from the top.'),
});

export const imageSource = {
  file: z.string().min(1).optional().describe('An image file, relative to the scene file.'),
  image: inlineImage.optional().describe('In place of "file".'),
  colorSpace: z
    .enum(['srgb', 'linear'])
    .optional()
    .describe('Of whole numbers. By default, sRGB for colours and light, and linear for other values.'),
  filter: z.enum(['bilinear', 'nearest']).default('bilinear'),
};

const wrap = z.enum(['repeat', 'clamp', 'mirror']);
const wraps = '"repeat", "clamp", "mirror", or two of them for u and v';
const channel = z
  .enum(['rgb', 'r', 'g', 'b', 'a', 'luminance'])
  .optional()
  .describe(
    'By default, rgb for a colour, and luminance for a number. Opacity takes the alpha of an image that has it.',
  );

export const imageTexture = z.strictObject({
  type: z.literal('image'),
  ...imageSource,
  wrap: z.union([wrap, z.tuple([wrap, wrap], { error: wraps }).readonly()], { error: wraps }).default('repeat'),
  channel,
  ...uvMapping,
});

const square = rgb(amount);
export const texture = z
  .discriminatedUnion('type', [
    imageTexture,
    z.strictObject({
      type: z.literal('checkerboard'),
      colors: z
        .tuple([square, square], { error: 'two colours' })
        .readonly()
        .describe('The unit square has two squares a side. The one at (0, 0) has the first colour.'),
      channel,
      ...uvMapping,
    }),
    z.strictObject({ type: z.literal('vertex-colors'), channel }),
  ])
  .meta({ id: 'texture' });

export type TextureEntry = z.output<typeof texture>;
export type ImageSourceEntry = z.output<z.ZodObject<typeof imageSource>>;
export type InlineImageEntry = z.output<typeof inlineImage>;
export type UvStep = z.output<typeof uvStep>;

type TextureInput = z.input<typeof texture>;

/** A constant, a texture, or a list of both to be multiplied. */
export type Varying<T, Tex = TextureEntry> = T | Tex | readonly (T | Tex)[];

export function isTexture(value: unknown): value is TextureEntry {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A list without a texture is one constant, such as [r, g, b]. */
export function isProduct(value: unknown): value is readonly unknown[] {
  return Array.isArray(value) && value.some(isTexture);
}

/** `factor` is a constant in a list, whose range holds only for the product. `name` is for the JSON schema. */
export function varying<Out, In>(
  name: string,
  expected: string,
  constant: z.ZodType<Out, In>,
  factor: z.ZodType<Out, In>,
): z.ZodType<Varying<Out>, Varying<In, TextureInput>> {
  const error = `${expected}, or a texture`;
  const product = z.array(z.union([factor, texture], { error }));
  const options = [onlyIf((value) => !isProduct(value), constant), texture, onlyIf(isProduct, product)] as const;
  return z.union(options, { error }).meta({ id: name });
}

/** Rules an option of a union out, so that a message comes from the option that was meant. */
function onlyIf<Out, In>(isMeant: (value: unknown) => boolean, option: z.ZodType<Out, In>): z.ZodType<Out, In> {
  return z.preprocess((input: In, { issues }) => {
    if (!isMeant(input)) issues.push({ code: 'invalid_type', expected: 'never', input });
    return input;
  }, option);
}
