import type { Builtin, Expr, Func, Operator, Program, Statement, Type } from '../ir.ts';

/** How one language spells the IR. Strings that it is given are ready to use, with any brackets that they need. */
export interface Dialect {
  /** A name that means nothing else in the language. */
  readonly name: (name: string) => string;
  readonly field: (name: string) => string;
  readonly literal: (type: Type, value: number) => string;
  readonly uniform: (name: string, type: Type) => string;
  readonly builtin: (name: Builtin, args: readonly string[], argumentType: Type) => string;
  /** Where the plain operator is wrong: a whole expression that binds as tightly as a call. */
  readonly operator: (
    op: Operator,
    type: Type,
    left: string,
    right: string,
    within: Func | undefined,
  ) => string | undefined;
  readonly select: (type: Type, test: string, yes: string, no: string) => string;
  /** Builds a record from its fields, or `Lanes` from its four. */
  readonly construct: (type: Type, parts: readonly string[]) => string;
  readonly lane: (type: Type, of: string, index: string | number) => string;
  readonly load: (type: Type, arena: string, index: string) => string;
  readonly store: (type: Type, arena: string, index: string, value: string) => string;
  /** A `Ref` parameter as a value, and a `Ref` as an argument. */
  readonly dereference: (name: string) => string;
  readonly reference: (name: string, isParameter: boolean) => string;
  readonly declare: (statement: Extract<Statement, { kind: 'declare' }>, name: string, value: string) => string;
  readonly array: (name: string, length: Expr) => string;
  readonly signature: (func: Func) => string;
  /** Arguments that every call to this function starts with. */
  readonly leadingArguments: (callee: Func) => readonly string[];
}

/** Where an expression is printed. */
export interface Site {
  readonly program: Program;
  readonly dialect: Dialect;
  readonly func?: Func;
  /** Inside `lanes`: its index, and which of the four copies this is. */
  readonly lane?: { readonly name: string; readonly value: number };
}

export type ExprOf<Kind extends Expr['kind']> = Extract<Expr, { kind: Kind }>;
