import type { Builtin, Func, Operator, Pins, Scalar, Type, Uniform } from '../ir.ts';
import type { Dialect } from './dialect.ts';

/** Threads in a workgroup, on every target. */
export const WORKGROUP_SIZE: number = 128;

export interface Member {
  readonly name: string;
  readonly type: string;
}

/** A function of the target's own, for a built-in that it lacks or that means something else there. */
export interface Shim {
  readonly name: string;
  readonly parameters: readonly Member[];
  readonly result: string;
  readonly body: string;
}

/** What a language may ask of the file that is being printed. */
export interface Sheet {
  readonly pins: Pins;
  /** A type's name. The file gets its definition. */
  readonly type: (type: Type) => string;
  /** Calls a shim, whose types are those of the IR. The file gets its definition. */
  readonly shim: (shim: Shim, args: readonly string[]) => string;
  /** A name at the top level of the file. */
  readonly global: (name: string) => string;
  /** Whether a function, or any that it calls, uses an arena or a uniform. */
  readonly isBound: (func: Func) => boolean;
  readonly isWritten: (arena: string) => boolean;
}

export interface Bindings {
  /** Those that the file uses, each with its place among all the program's. */
  readonly arenas: readonly { readonly name: string; readonly index: number }[];
  readonly uniforms: readonly Uniform[];
  /** The first binding number after the arenas. */
  readonly next: number;
}

/** Where the four GPU languages differ. */
export interface Spelling extends Pick<Dialect, 'dereference' | 'reference' | 'leadingArguments'> {
  readonly scalars: Readonly<Record<Scalar, string>>;
  readonly opening: readonly string[];
  readonly closing: readonly string[];
  readonly float: (digits: string) => string;
  readonly signed: (digits: string) => string;
  /** `type` is that of the first argument. */
  readonly builtin: (
    name: Exclude<Builtin, 'laneMask' | 'mul32' | 'div32' | 'rem32'>,
    args: readonly string[],
    type: Type,
  ) => string;
  /** Only where the plain operator will not do. Shift counts have been masked. */
  readonly operator: (op: Operator, type: Type, left: string, right: string, unfused: boolean) => string | undefined;
  readonly select: Dialect['select'];
  /** What goes before and after the parts of a record. */
  readonly brackets: (type: string, atTopLevel: boolean) => readonly [string, string];
  /** A word of an arena, as a `u32` that can be read or assigned. */
  readonly word: (arena: string, index: string) => string;
  /** Four aligned words, as a vector of `u32` with fields x to w, where the language can load them at once. */
  readonly fourWords?: (arena: string, index: string) => { readonly type: string; readonly code: string };
  readonly uniforms: string;
  readonly member: (member: Member) => string;
  readonly struct: (name: string, members: readonly string[]) => string;
  readonly constant: (member: Member, value: string) => string;
  readonly variable: (member: Member, value: string, mutable: boolean) => string;
  readonly array: (name: string, length: number) => string;
  readonly signature: (
    name: string,
    parameters: readonly (Member & { readonly byReference?: boolean })[],
    result: string | undefined,
    func?: Func,
  ) => string;
  readonly bindings: (bindings: Bindings) => string[];
  readonly entryPoints: (stages: readonly Func[], bindings: Bindings) => string[];
}

/** For the common case of a shim over one type. */
export function shimOf(name: string, result: Type, parameters: Readonly<Record<string, Type>>, body: string): Shim {
  return {
    name,
    result,
    parameters: Object.entries(parameters).map(([parameter, type]) => ({ name: parameter, type })),
    body,
  };
}

/** `mulHi32` from products of 16-bit halves. `declare` is the word that starts the declaration of a `u32`. */
export function mulHiByHalves(declare: string): Shim {
  const body = `${declare} first = (a >> 16u) * (b & 0xffffu) + (((a & 0xffffu) * (b & 0xffffu)) >> 16u);
${declare} second = (a & 0xffffu) * (b >> 16u) + (first & 0xffffu);
return (a >> 16u) * (b >> 16u) + (first >> 16u) + (second >> 16u);`;
  return shimOf('mulHi32', 'u32', { a: 'u32', b: 'u32' }, body);
}
