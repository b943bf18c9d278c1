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

/** All scalars of a field have one type. */
function scalarOf({ scalar, fields }: Layout<unknown>): 'f32' | 'u32' {
  return scalar === undefined ? scalarOf(fields[0][1]) : scalar === 'f32' ? 'f32' : 'u32';
}

function describeRecord(program: Program, record: Declared): RecordDescription {
  const { shape, doc, source, fieldDocs, signed, lanes = 1 } = record;
  const inKernels = source === undefined ? [] : program.records[source].fields;
  const fields = shape.fields.map(
    ([name, part]): FieldDescription => ({
      name,
      member: safeName(name, false),
      type: signed?.includes(name) ? 'i32' : scalarOf(part),
      count: part.words,
      offset: 4 * lanes * (shape.at as Record<string, number>)[name],
      stride: 4 * lanes,
      doc: fieldDocs?.[name] ?? inKernels.find((field) => field.name === name)?.doc,
    }),
  );
  return { doc, bytes: 4 * wordsOf(record), lanes, fields };
}

export function describeRecords(program: Program): Record<string, RecordDescription> {
  return Object.fromEntries(Object.entries(RECORDS).map(([name, record]) => [name, describeRecord(program, record)]));
}
