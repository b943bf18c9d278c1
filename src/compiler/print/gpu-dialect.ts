/** Joins one language's spelling to what the four have in common. `Lanes` is a struct of x, y, z and w. */

import { type Expr, isScalar, lanesOf, laneType, type Pins, type Program, type Type } from '../ir.ts';
import type { Dialect } from './dialect.ts';
import { indent } from './functions.ts';
import { type Sheet, type Spelling, shimOf } from './language.ts';
import { safeName } from './reserved.ts';

export const LANE_FIELDS: readonly string[] = ['x', 'y', 'z', 'w'];

const LONG_LINE: number = 90;

/** The fewest digits that read back as the same f32. */
function floatDigits(value: number): string {
  if (Object.is(value, -0)) return '-0.0';
  let digits = 1;
  while (digits < 9 && Math.fround(Number(value.toPrecision(digits))) !== value) digits++;
  const text = String(Number(value.toPrecision(digits)));
  return /[.e]/.test(text) ? text : `${text}.0`;
}

function literal(spelling: Spelling, type: Type, value: number): string {
  if (type === 'bool') return String(value !== 0);
  if (type === 'f32') return spelling.float(floatDigits(value));
  if (type === 'u32') return value >= 2 ** 31 ? `0x${value.toString(16)}u` : `${value}u`;
  return value === -(2 ** 31) ? `(${spelling.signed('-2147483647')} - 1)` : spelling.signed(String(value));
}

function bracketed([open, close]: readonly [string, string], parts: readonly string[]): string {
  const short = `${open}${parts.join(', ')}${close}`;
  return short.length <= LONG_LINE ? short : [open, ...indent([parts.join(',\n')]), close].join('\n');
}

function enclosed(text: string): string {
  return /^[\w.]+$/.test(text) ? text : `(${text})`;
}

export interface DialectParts {
  readonly program: Program;
  readonly pins: Pins;
  readonly sheet: Sheet;
  readonly spelling: Spelling;
  readonly name: (name: string) => string;
}

export function gpuDialect({ program, pins, sheet, spelling, name }: DialectParts, atTopLevel: boolean): Dialect {
  const construct = (type: Type, parts: readonly string[]): string =>
    bracketed(spelling.brackets(sheet.type(type), atTopLevel), parts);
  const fromWord = (type: Type, word: string): string =>
    type === 'f32' ? spelling.builtin('bitsToFloat', [word], 'u32') : word;
  const toWord = (type: Type, value: string): string =>
    type === 'f32' ? spelling.builtin('floatToBits', [value], 'f32') : value;
  const plainName = (type: Type): string => type.replace(/\W/g, '_').replace(/_$/, '');
  const lengthOf = (length: Expr): number =>
    length.kind === 'constant'
      ? lengthOf(program.constants[length.name].value)
      : (length as Expr & { value: number }).value;

  function loadLanes(scalar: Type, arena: string, index: string): string {
    const type = lanesOf(scalar);
    const four = spelling.fourWords?.(arena, index);
    if (!four)
      return construct(
        type,
        LANE_FIELDS.map((_, i) => fromWord(scalar, spelling.word(arena, `${enclosed(index)} + ${i}u`))),
      );
    const body = `return ${construct(
      type,
      LANE_FIELDS.map((field) => fromWord(scalar, `words.${field}`)),
    )};`;
    return sheet.shim(shimOf(`as${plainName(type)}`, type, { words: four.type }, body), [four.code]);
  }

  return {
    ...spelling,
    name,
    field: (field) => safeName(field, false),
    construct,
    literal: (type, value) => literal(spelling, type, value),
    uniform(uniform, type) {
      if (uniform in pins) return sheet.global(uniform);
      return type === 'bool' ? `(${spelling.uniforms}.${uniform} != 0u)` : `${spelling.uniforms}.${uniform}`;
    },
    builtin(builtin, args, type) {
      const [a, b] = args.map(enclosed);
      if (builtin === 'mul32') return `(${a} * ${b})`;
      if (builtin === 'div32' || builtin === 'rem32')
        return `(${a} ${builtin === 'div32' ? '/' : '%'} max(${args[1]}, 1u))`;
      if (builtin !== 'laneMask') return spelling.builtin(builtin, args, type);
      const bits = LANE_FIELDS.map((field, i) => spelling.select('u32', `flags.${field}`, `${2 ** i}u`, '0u'));
      return sheet.shim(shimOf(builtin, 'u32', { flags: type }, `return ${bits.join(' | ')};`), args);
    },
    operator(op, type, left, right, within) {
      const needsMask = (op === '<<' || op === '>>') && !/^([12]?\d|3[01])u$/.test(right);
      const count = needsMask ? `(${right} & 31u)` : right;
      return (
        spelling.operator(op, type, left, count, within?.unfused ?? false) ??
        (needsMask ? `(${left} ${op} ${count})` : undefined)
      );
    },
    lane(type, of, index) {
      if (typeof index === 'number') return `${of}.${LANE_FIELDS[index]}`;
      // Choosing, rather than indexing, keeps the four in registers.
      const lane = laneType(type) as Type;
      const [low, high] = ['xy', 'zw'].map(([even, odd]) =>
        spelling.select(lane, '(i & 1u) == 0u', `four.${even}`, `four.${odd}`),
      );
      const body = `return ${spelling.select(lane, '(i & 2u) == 0u', low, high)};`;
      return sheet.shim(shimOf(`pick_${plainName(lane)}`, lane, { four: type, i: 'u32' }, body), [of, index]);
    },
    load: (type, arena, index) =>
      isScalar(type) ? fromWord(type, spelling.word(arena, index)) : loadLanes(laneType(type) as Type, arena, index),
    store(type, arena, index, value) {
      if (isScalar(type)) return `${spelling.word(arena, index)} = ${toWord(type, value)}`;
      const held = [
        spelling.variable({ name: 'stored_at', type: sheet.type('u32') }, index, false),
        spelling.variable({ name: 'stored_lanes', type: sheet.type(type) }, value, false),
      ];
      const stores = LANE_FIELDS.map(
        (field, i) =>
          `${spelling.word(arena, `stored_at + ${i}u`)} = ${toWord(laneType(type) as Type, `stored_lanes.${field}`)}`,
      );
      return ['{', ...indent([...held, ...stores].map((line) => `${line};`)), '}'].join('\n');
    },
    declare: (statement, variable, value) =>
      spelling.variable(
        { name: variable, type: sheet.type(statement.value.type) },
        value,
        statement.binding !== 'const',
      ),
    array: (array, length) => spelling.array(array, lengthOf(length)),
    signature: (func) =>
      spelling.signature(
        name(func.name),
        func.parameters.map((parameter) => ({
          ...parameter,
          name: name(parameter.name),
          type: sheet.type(parameter.type),
        })),
        func.result === 'void' ? undefined : sheet.type(func.result),
        func,
      ),
  };
}
