/** Struct declarations whose bytes are those of the described records. */

import { commentLines, indent } from '../../compiler/print/functions.ts';
import type { Language } from '../../compiler/print/gpu.ts';
import type { FieldDescription, RecordDescription } from './describe.ts';

type Scalar = FieldDescription['type'];

interface Spelling {
  readonly opening: readonly string[];
  readonly scalar: Readonly<Record<Scalar, string>>;
  /** Undefined where no such vector takes just `4 * size` bytes. */
  readonly vector: (scalar: Scalar, size: number) => string | undefined;
  readonly member: (type: string, name: string, length?: number) => string;
  readonly struct: (name: string) => [open: string, close: string];
}

const C_SCALARS: Spelling['scalar'] = { f32: 'float', u32: 'uint', i32: 'int' };

function cMember(type: string, name: string, length?: number): string {
  return `${type} ${name}${length === undefined ? '' : `[${length}]`};`;
}

const SPELLINGS: Readonly<Record<Language, Spelling>> = {
  cuda: {
    opening: ['#pragma once', '#include <vector_types.h>'],
    scalar: { ...C_SCALARS, u32: 'unsigned int' },
    vector: (scalar, size) => `${C_SCALARS[scalar]}${size}`,
    member: cMember,
    struct: (name) => [`struct ${name} {`, '};'],
  },
  opencl: {
    opening: ['// A float3 takes 16 bytes, so three floats are an array. vload3(0, field) reads one.'],
    scalar: C_SCALARS,
    vector: (scalar, size) => (size === 3 ? undefined : `${C_SCALARS[scalar]}${size}`),
    member: cMember,
    struct: (name) => ['typedef struct {', `} ${name};`],
  },
  glsl: {
    opening: ['// For std430 buffers. std140 would pad the arrays.'],
    scalar: C_SCALARS,
    vector: (scalar, size) => `${scalar === 'f32' ? '' : scalar[0]}vec${size}`,
    member: cMember,
    struct: (name) => [`struct ${name} {`, '};'],
  },
  wgsl: {
    opening: ['// For the storage address space.'],
    scalar: { f32: 'f32', u32: 'u32', i32: 'i32' },
    vector: (scalar, size) => `vec${size}<${scalar}>`,
    member: (type, name, length) => `${name}: ${length === undefined ? type : `array<${type}, ${length}>`},`,
    struct: (name) => [`struct ${name} {`, '}'],
  },
};

/** A field is a vector only where the strictest alignment would move neither it nor the record's end. */
function memberOf(
  spelling: Spelling,
  record: RecordDescription,
  { member, type, count, offset }: FieldDescription,
): string {
  const alignment = count === 2 ? 8 : 16;
  const fits =
    record.lanes === 1 && count > 1 && count <= 4 && offset % alignment === 0 && record.bytes % alignment === 0;
  const whole = fits ? spelling.vector(type, count) : undefined;
  if (whole) return spelling.member(whole, member);
  const element = record.lanes === 1 ? spelling.scalar[type] : (spelling.vector(type, record.lanes) as string);
  return spelling.member(element, member, count > 1 ? count : undefined);
}

function structOf(spelling: Spelling, name: string, record: RecordDescription): string[] {
  const members = record.fields.flatMap((field) => [
    ...commentLines(field.doc),
    `${memberOf(spelling, record, field)} // byte ${field.offset}`,
  ]);
  const spare = record.bytes / 4 - record.fields.reduce((words, { count }) => words + count * record.lanes, 0);
  if (spare > 0) members.push(spelling.member(spelling.scalar.u32, 'padding', spare));
  const [open, close] = spelling.struct(`Etalon${name}`);
  return ['', ...commentLines(`${record.doc} ${record.bytes} bytes.`), open, ...indent(members), close];
}

export function printStructs(records: Readonly<Record<string, RecordDescription>>, language: Language): string {
  const spelling = SPELLINGS[language];
  const structs = Object.entries(records).flatMap(([name, record]) => structOf(spelling, name, record));
  return [
    '// The records of layout.json. Matrices are stored column by column.',
    ...spelling.opening,
    ...structs,
    '',
  ].join('\n');
}
