/** Records as plain data: the part of `layout.json` that says where each field lies. */

import type { Program } from '../../compiler/ir.ts';
import { safeName } from '../../compiler/print/reserved.ts';
import type { Layout } from '../../lang/index.ts';
import { type Declared, RECORDS, wordsOf } from './records.ts';

/** Scalar k of lane i is at byte `offset + k * stride + 4 * i`. */
export interface FieldDescription {
  readonly name: string;
  /** Its name in the structs, which differs where a language reserves `name`. */
  readonly member: string;
  readonly type: 'f32' | 'u32' | 'i32';
  /** 3 for a vector. 9 for a matrix, column by column. */
  readonly count: number;
  readonly offset: number;
  readonly stride: number;
  readonly doc?: string;
}

export interface RecordDescription {
  readonly doc: string;
  readonly bytes: number;
  readonly lanes: number;
  readonly fields: readonly FieldDescription[];
}

function isAllFloats({ scalar, fields }: Layout<unknown>): boolean {
  return scalar === undefined ? fields.every(([, part]) => isAllFloats(part)) : scalar === 'f32';
}

/** A record within a record is one field if it holds only floats. Any other is taken apart: `opacityMap`. */
function fieldsOf(shape: Layout<unknown>, first: number = 0): { name: string; part: Layout<unknown>; word: number }[] {
  return shape.fields.flatMap(([name, part]) => {
    const word = first + (shape.at as Record<string, number>)[name];
    if (part.scalar !== undefined || isAllFloats(part)) return [{ name, part, word }];
    return fieldsOf(part, word).map((inner) => ({
      ...inner,
      name: name + inner.name.replace(/^./, (initial) => initial.toUpperCase()),
    }));
  });
}

function describeRecord(program: Program, record: Declared): RecordDescription {
  const { shape, doc, source, fieldDocs, signed, lanes = 1 } = record;
  const inKernels = source === undefined ? [] : program.records[source].fields;
  const fields = fieldsOf(shape).map(
    ({ name, part, word }): FieldDescription => ({
      name,
      member: safeName(name, false),
      type: signed?.includes(name) ? 'i32' : isAllFloats(part) ? 'f32' : 'u32',
      count: part.words,
      offset: 4 * lanes * word,
      stride: 4 * lanes,
      doc: fieldDocs?.[name] ?? inKernels.find((field) => field.name === name)?.doc,
    }),
  );
  return { doc, bytes: 4 * wordsOf(record), lanes, fields };
}

export function describeRecords(program: Program): Record<string, RecordDescription> {
  return Object.fromEntries(Object.entries(RECORDS).map(([name, record]) => [name, describeRecord(program, record)]));
}
