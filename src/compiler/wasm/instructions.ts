/** The instructions for each operation on leaves, narrow or wide. */

import type { Builtin, Operator, Scalar } from '../ir.ts';
import { constant, type Leaf, type Writer, wasmType, widened } from './values.ts';

const NAMES: Readonly<Record<Operator, string>> = {
  '+': 'add',
  '-': 'sub',
  '*': 'mul',
  '/': 'div',
  '&': 'and',
  '|': 'or',
  '^': 'xor',
  '<<': 'shl',
  '>>': 'shr',
  '<': 'lt',
  '<=': 'le',
  '>': 'gt',
  '>=': 'ge',
  '==': 'eq',
  '!=': 'ne',
  '&&': 'and',
  '||': 'or',
};

/** On `u32` and booleans only. Lane indices, strides and features fold away through these. */
const FOLDS: Partial<Record<Operator, (a: number, b: number) => number | boolean>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': Math.imul,
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '<<': (a, b) => a << b,
  '>>': (a, b) => a >>> b,
  '<': (a, b) => a < b,
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
};

function signSuffix(type: Scalar): string {
  return type === 'f32' ? '' : type === 'i32' ? '_s' : '_u';
}

function vectorShape(type: Scalar): string {
  return type === 'f32' ? 'f32x4' : 'i32x4';
}

export function extractLane(out: Writer, leaf: Leaf, lane: number): Leaf {
  if (!leaf.wide) return leaf;
  if (leaf.known) return constant(leaf.type, [leaf.known[lane]]);
  const code = `(${vectorShape(leaf.type)}.extract_lane ${lane} ${leaf.code})`;
  const one = out.compute(leaf.type, false, leaf.type === 'bool' ? `(i32.and ${code} (i32.const 1))` : code);
  return { ...one, spread: shuffle(out, leaf, leaf, [lane, lane, lane, lane]).code };
}

/** Lane i of the result is lane `picks[i]` of the eight in `a` and `b`. */
export function shuffle(out: Writer, a: Leaf, b: Leaf, picks: readonly number[]): Leaf {
  const bytes = picks.flatMap((pick) => [0, 1, 2, 3].map((byte) => 4 * pick + byte));
  return out.compute(a.type, true, `(i8x16.shuffle ${bytes.join(' ')} ${widened(a)} ${widened(b)})`);
}

/** For what SIMD lacks: the narrow operation, four times. */
export function laneByLane(out: Writer, args: readonly Leaf[], narrow: (args: Leaf[]) => Leaf): Leaf {
  const parts = [0, 1, 2, 3].map((lane) => narrow(args.map((arg) => extractLane(out, arg, lane))));
  return parts.reduce((all, part, lane) =>
    shuffle(
      out,
      all,
      part,
      [0, 1, 2, 3].map((i) => (i === lane ? 4 + i : i)),
    ),
  );
}

/** V8 branches to choose between two scalar floats. Done in all four lanes, the same choice has no branch. */
function throughLanes(out: Writer, code: string): Leaf {
  const all = out.compute('f32', true, code);
  return { ...extractLane(out, all, 0), spread: all.code };
}

function sumOf(op: Operator, a: Leaf, b: Leaf): Leaf['sum'] {
  const parts = (leaf: Leaf): NonNullable<Leaf['sum']> =>
    leaf.sum ?? (leaf.known ? { terms: [], constant: leaf.known[0] } : { terms: [leaf.code], constant: 0 });
  if (op === '-' && b.known) return { terms: parts(a).terms, constant: parts(a).constant - b.known[0] };
  const terms = [...parts(a).terms, ...parts(b).terms];
  return op === '+' && terms.length <= 3 ? { terms, constant: parts(a).constant + parts(b).constant } : undefined;
}

export function binary(out: Writer, op: Operator, type: Scalar, a: Leaf, b: Leaf): Leaf {
  const fold = FOLDS[op];
  const [left, right] = [a.known, b.known];
  const wide = a.wide || b.wide;
  if (fold && left && right && (a.type === 'u32' || a.type === 'bool')) {
    const at = (values: readonly number[], lane: number): number => values[lane % values.length];
    return constant(
      type,
      (wide ? [0, 1, 2, 3] : [0]).map((lane) => Number(fold(at(left, lane), at(right, lane))) >>> 0),
    );
  }
  const name =
    op === '!=' && a.type === 'bool' ? 'xor' : NAMES[op] + (/^(<=?|>=?|>>)$/.test(op) ? signSuffix(a.type) : '');
  const shifts = op === '<<' || op === '>>';
  if (shifts && b.wide) return laneByLane(out, [a, b], ([x, y]) => binary(out, op, type, x, y));
  const family = /^(and|or|xor)$/.test(name) ? 'v128' : vectorShape(a.type);
  const inLanes = `(${family}.${name} ${widened(a)} ${shifts ? b.code : widened(b)})`;
  if (wide) return out.compute(type, true, inLanes);

  const result = out.compute(type, false, `(${wasmType(a)}.${name} ${a.code} ${b.code})`);
  if (type === 'u32') return { ...result, sum: sumOf(op, a, b) };
  const hasMask = type === 'bool' && (a.type === 'f32' || (a.type === 'bool' && a.spread && b.spread));
  return hasMask ? { ...result, spread: out.compute(type, true, inLanes).code } : result;
}

export function unary(out: Writer, op: '-' | '!' | '~', a: Leaf): Leaf {
  if (op === '!') return binary(out, '==', 'bool', a, constant('bool', [0]));
  if (op === '~') return binary(out, '^', a.type, a, constant(a.type, [a.type === 'u32' ? 0xffffffff : -1]));
  if (a.type !== 'f32') return binary(out, '-', a.type, constant(a.type, [0]), a);
  return out.compute('f32', a.wide, `(${a.wide ? 'f32x4' : 'f32'}.neg ${a.code})`);
}

export function select(out: Writer, test: Leaf, yes: Leaf, no: Leaf): Leaf {
  if (test.known && test.wide)
    return shuffle(
      out,
      yes,
      no,
      test.known.map((chosen, lane) => (chosen ? lane : 4 + lane)),
    );
  const blend = no.known?.every((value) => Object.is(value, 0))
    ? `(v128.and ${widened(yes)} ${widened(test)})`
    : `(v128.bitselect ${widened(yes)} ${widened(no)} ${widened(test)})`;
  if (test.wide || yes.wide || no.wide) return out.compute(yes.type, true, blend);
  if (yes.type === 'f32') return throughLanes(out, blend);
  return out.compute(yes.type, false, `(select ${yes.code} ${no.code} ${test.code})`);
}

function extreme(out: Writer, name: 'min' | 'max', a: Leaf, b: Leaf): Leaf {
  const wide = a.wide || b.wide;
  const instruction = a.type === 'f32' ? `f32x4.p${name}` : `i32x4.${name}${signSuffix(a.type)}`;
  const code = `(${instruction} ${widened(a)} ${widened(b)})`;
  if (wide) return out.compute(a.type, true, code);
  if (a.type === 'f32') return throughLanes(out, code);
  return select(out, binary(out, name === 'min' ? '>' : '<', 'bool', a, b), b, a);
}

function divide(instruction: string, a: Leaf, b: Leaf): string {
  return `(${instruction} ${a.code} ${b.known?.[0] ? b.code : `(select ${b.code} (i32.const 1) ${b.code})`})`;
}

export function builtin(out: Writer, name: Builtin, type: Scalar, args: readonly Leaf[]): Leaf {
  const [a, b] = args;
  const wide = args.some((arg) => arg.wide);
  const either = (narrow: string, inLanes: string): Leaf =>
    out.compute(type, wide, `(${wide ? inLanes : narrow} ${a.code})`);
  const narrowOnly = (code: string): Leaf =>
    wide ? laneByLane(out, args, (parts) => builtin(out, name, type, parts)) : out.compute(type, false, code);
  switch (name) {
    case 'u32':
    case 'i32':
      return { type, wide, code: a.code };
    case 'toF32':
      return either(`f32.convert_i32${signSuffix(a.type)}`, `f32x4.convert_i32x4${signSuffix(a.type)}`);
    case 'toI32':
      return either('i32.trunc_sat_f32_s', 'i32x4.trunc_sat_f32x4_s');
    case 'floatToBits':
      return wide ? { type, wide, code: a.code } : out.compute(type, false, `(i32.reinterpret_f32 ${a.code})`);
    case 'bitsToFloat':
      return wide ? { type, wide, code: a.code } : out.compute(type, false, `(f32.reinterpret_i32 ${a.code})`);
    case 'abs':
      return wide ? either('', 'f32x4.abs') : throughLanes(out, `(f32x4.abs ${widened(a)})`);
    case 'floor':
    case 'sqrt':
      return either(`f32.${name}`, `f32x4.${name}`);
    case 'min':
    case 'max':
      return extreme(out, name, a, b);
    case 'mul32':
      return binary(out, '*', type, a, b);
    case 'mulHi32':
      return narrowOnly(
        `(i32.wrap_i64 (i64.shr_u (i64.mul (i64.extend_i32_u ${a.code}) (i64.extend_i32_u ${b.code})) (i64.const 32)))`,
      );
    case 'div32':
      return narrowOnly(divide('i32.div_u', a, b));
    case 'rem32':
      return narrowOnly(divide('i32.rem_u', a, b));
    case 'lowestBit':
      return narrowOnly(`(i32.ctz ${a.code})`);
    case 'laneMask':
      return out.compute(type, false, `(i32x4.bitmask ${widened(a)})`);
  }
}
