/** The types of material that the scene format has, with their keys and ranges. */

import * as z from 'zod';
import { material, SURFACE_KEYS } from '../../../scene/json/material-schema.ts';

type Schema = z.core.JSONSchema.JSONSchema;

export interface Range {
  readonly least: number;
  readonly most: number;
  /** 3 for a colour, and 2 for a pair of widths. */
  readonly size: number;
  readonly takesTexture: boolean;
}

export interface Form {
  readonly key: string;
  readonly values: Range | readonly (string | boolean)[];
  /** Whether leaving it out means something that no value does. */
  readonly omissible: boolean;
}

/** The integrator applies these, so they never reach the scattering. */
const NOT_SCATTERING: readonly string[] = [
  'type',
  ...SURFACE_KEYS,
  'normalMap',
  'bumpMap',
  'clearcoatNormalMap',
  'absorption',
];

function alternativesOf(schema: Schema, root: Schema): Schema[] {
  if (schema.$ref) return alternativesOf(root.$defs?.[schema.$ref.split('/').at(-1) as string] as Schema, root);
  return (schema.anyOf ?? schema.oneOf)?.flatMap((choice) => alternativesOf(choice, root)) ?? [schema];
}

function valuesOf(key: string, alternatives: readonly Schema[]): Form['values'] {
  const [first] = alternatives;
  if (first.enum) return first.enum as string[];
  if (first.type === 'boolean') return [false, true];
  const number = alternatives.find(({ type }) => type === 'number');
  if (!number) throw new Error(`the checks of materials cannot draw a value for "${key}"`);
  const open = number.exclusiveMinimum as number | undefined;
  return {
    least: open === undefined ? (number.minimum ?? 0) : open + 2 ** -23,
    most: number.maximum ?? 1e6,
    size: alternatives.find(({ prefixItems }) => prefixItems)?.prefixItems?.length ?? 1,
    takesTexture: alternatives.some(({ properties }) => (properties?.type as Schema)?.const === 'checkerboard'),
  };
}

export function materialTypes(): string[] {
  return material.options.map(({ shape }) => shape.type.value);
}

export function formsOf(type: string): Form[] {
  const root = z.toJSONSchema(material, { io: 'input', unrepresentable: 'any' }) as Schema;
  const variant = alternativesOf(root, root).find(({ properties }) => (properties?.type as Schema)?.const === type);
  return Object.entries(variant?.properties as Record<string, Schema>)
    .filter(([key]) => !NOT_SCATTERING.includes(key))
    .map(([key, schema]) => ({
      key,
      values: valuesOf(key, alternativesOf(schema, root)),
      omissible: schema.default === undefined && !variant?.required?.includes(key),
    }));
}
