/** Values while a function is lowered. Records are taken apart, so that each scalar has a Wasm local of its own. */

import { isScalar, laneType, type Program, type Scalar, type Type } from '../ir.ts';

export interface Leaf {
  readonly type: Scalar;
  /** Whether it has a value for each lane, in a `v128`. A wide boolean is all ones or all zeros. */
  readonly wide: boolean;
  /** A constant, or the reading of a local. */
  readonly code: string;
  /** Its value, or its four values, where known. */
  readonly known?: readonly number[];
  /** A narrow value that is already at hand in all four lanes. */
  readonly spread?: string;
  /** For a variable that lives in memory, in place of `code`: the operands that address it. */
  readonly home?: string;
  /** Whether its home holds a narrow float four times over, ready for use in lanes. */
  readonly keptSpread?: boolean;
  /** A narrow integer as a sum, which lets an address keep its constant in the instruction. */
  readonly sum?: { readonly terms: readonly string[]; readonly constant: number };
}

/** `Lanes` of a record is a record of wide leaves. Where all lanes are alike, a leaf may stay narrow. */
export type Value = Leaf | readonly Value[];

export function isLeaf(value: Value): value is Leaf {
  return !Array.isArray(value);
}

export function leavesOf(value: Value): Leaf[] {
  return isLeaf(value) ? [value] : value.flatMap(leavesOf);
}

/** Applies `each` to the leaves of a value, with their places in `leavesOf`. */
export function mapLeaves(value: Value, each: (leaf: Leaf, index: number) => Leaf): Value {
  let index = 0;
  const visit = (part: Value): Value => (isLeaf(part) ? each(part, index++) : part.map(visit));
  return visit(value);
}

/** A value of a type, with leaves from `make`. */
export function shaped(
  program: Program,
  type: Type,
  make: (type: Scalar, wide: boolean) => Leaf,
  wide: boolean = false,
): Value {
  const lane = laneType(type);
  if (lane) return shaped(program, lane, make, true);
  if (isScalar(type)) return make(type, wide);
  return type === 'void' ? [] : program.records[type].fields.map((field) => shaped(program, field.type, make, wide));
}

export function wasmType({ type, wide }: Pick<Leaf, 'type' | 'wide'>): string {
  return wide ? 'v128' : type === 'f32' ? 'f32' : 'i32';
}

function numberText(value: number): string {
  return Object.is(value, -0) ? '-0' : String(value);
}

function vectorConstant(type: Scalar, values: readonly number[]): string {
  const words = values.map((value) => (type === 'bool' ? (value ? '-1' : '0') : numberText(value)));
  return `(v128.const ${type === 'f32' ? 'f32x4' : 'i32x4'} ${words.join(' ')})`;
}

/** Of one value or four. */
export function constant(type: Scalar, known: readonly number[]): Leaf {
  if (known.length > 1) return { type, wide: true, known, code: vectorConstant(type, known) };
  return { type, wide: false, known, code: `(${wasmType({ type, wide: false })}.const ${numberText(known[0])})` };
}

/** The code for a leaf as a `v128`. */
export function widened(leaf: Leaf): string {
  if (leaf.wide) return leaf.code;
  if (leaf.spread) return leaf.spread;
  if (leaf.known) return vectorConstant(leaf.type, new Array(4).fill(leaf.known[0]));
  if (leaf.type === 'bool') return `(i32x4.splat (i32.sub (i32.const 0) ${leaf.code}))`;
  return `(${wasmType(leaf)}x4.splat ${leaf.code})`;
}

/** The address of the instance's own scratch memory. */
export const STACK: string = '(local.get $stack)';

/** The text of one Wasm function, as it grows. */
export class Writer {
  readonly locals: string[] = ['(local $stack i32)'];
  readonly lines: string[] = ['(local.set $stack (global.get $stack))'];
  private labels: number = 0;

  emit(code: string): void {
    this.lines.push(code);
  }

  label(): string {
    return `$L${this.labels++}`;
  }

  variable(type: Scalar, wide: boolean): Leaf {
    const name = `$v${this.locals.length}`;
    this.locals.push(`(local ${name} ${wasmType({ type, wide })})`);
    return { type, wide, code: `(local.get ${name})` };
  }

  /** `target` is made of locals, globals or leaves with a home. */
  assign(target: Value, value: Value): void {
    const sources = leavesOf(value);
    leavesOf(target).forEach((leaf, i) => {
      const wide = leaf.wide || (leaf.keptSpread ?? false);
      const store = `(${wasmType({ type: leaf.type, wide })}.store ${leaf.home}`;
      const setter = leaf.home ? store : leaf.code.replace('.get', '.set').slice(0, -1);
      this.emit(`${setter} ${wide ? widened(sources[i]) : sources[i].code})`);
    });
  }

  /** Evaluates code now, into a local that nothing else writes. */
  compute(type: Scalar, wide: boolean, code: string): Leaf {
    const result = this.variable(type, wide);
    this.assign(result, { type, wide, code });
    return result;
  }

  /** What a variable holds now. Of a float's two loads, the one that is not used is dropped later. */
  snapshot(value: Value): Value {
    return mapLeaves(value, (leaf) => {
      const { type, wide, home } = leaf;
      const copy = this.compute(type, wide, home ? `(${wasmType(leaf)}.load ${home})` : leaf.code);
      return leaf.keptSpread ? { ...copy, spread: this.compute(type, true, `(v128.load ${home})`).code } : copy;
    });
  }
}
