/** The small values of the scene format. Each `error` says what was expected, and schema-issue.ts makes the sentence. */

import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import type { Triple } from '../scene.ts';

export const number: z.ZodNumber = z.number();

export function vector(description: string): z.ZodType<Triple, Triple> {
  return z.tuple([number, number, number], { error: 'three numbers, [x, y, z]' }).describe(description);
}

export function rgb(channel: z.ZodNumber, error: string = COLOR): z.ZodType<Triple, number | Triple> {
  return z
    .union([channel, z.tuple([channel, channel, channel], { error })], { error })
    .transform((value): Triple => (typeof value === 'number' ? [value, value, value] : value));
}

/** Names go into a Map, since `z.record` would drop one called `__proto__`. */
export function byName<T extends z.ZodType>(
  entry: T,
  description: string,
): z.ZodType<Map<string, z.output<T>>, Readonly<Record<string, z.input<T>>>> {
  const toMap = (value: Readonly<Record<string, z.input<T>>>): unknown =>
    typeof value === 'object' && value !== null && !Array.isArray(value) ? new Map(Object.entries(value)) : value;
  return z
    .preprocess(toMap, z.map(z.string(), entry, { error: 'an object whose keys are names' }))
    .meta({ description, type: 'object', additionalProperties: { $ref: `#/$defs/${entry.meta()?.id}` } });
}

/** Passed on untouched, so that what shares an array shares its memory. The resolver checks the numbers. */
export function numbers(
  items: z.core.JSONSchema.JSONSchema,
  description: string,
): z.ZodCustom<ArrayLike<number>, ArrayLike<number>> {
  const isList = (value: unknown): boolean => Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
  return z
    .custom<ArrayLike<number>>(isList, { error: 'a flat array of numbers' })
    .meta({ description, type: 'array', items });
}

export function between(least: number, most: number, error: string): z.ZodNumber {
  return number.min(least, { error }).max(most, { error });
}

export const COLOR: string = 'a colour: [r, g, b], or one number for grey';
export const reflectance: z.ZodType<Triple, number | Triple> = rgb(
  between(0, 1, 'a reflectance from 0 to 1 (linear, not 0 to 255)'),
);
export const radiance: z.ZodType<Triple, number | Triple> = rgb(
  between(0, LIMITS.radiance, `a radiance from 0 to ${LIMITS.radiance.toExponential()}`),
);
export const amount: z.ZodNumber = between(0, LIMITS.radiance, `a number from 0 to ${LIMITS.radiance.toExponential()}`);

const transformStep = z
  .union(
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
  )
  .meta({ id: 'transformStep' });

export const transform = z.array(transformStep).readonly().default([]).describe('Steps, applied first to last.');
export const rotation = transform.describe('Steps that only rotate or mirror, applied first to last.');

export type TransformStep = z.output<typeof transformStep>;
