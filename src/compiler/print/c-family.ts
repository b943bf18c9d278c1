/** What CUDA, OpenCL C and GLSL spell alike. */

import type { Operator, Type } from '../ir.ts';
import { indent } from './functions.ts';
import { type Sheet, type Spelling, shimOf } from './language.ts';

export const C_FAMILY = {
  signed: (digits) => digits,
  select: (_type, test, yes, no) => `(${test} ? ${yes} : ${no})`,
  member: ({ type, name }) => `${type} ${name};`,
  struct: (name, members) => [`struct ${name} {`, ...indent(members), '};'].join('\n'),
  variable: ({ type, name }, value, mutable) => `${mutable ? '' : 'const '}${type} ${name} = ${value}`,
  dereference: (name) => name,
  reference: (name) => name,
  leadingArguments: () => [],
} satisfies Partial<Spelling>;

/** The kernels' `min` and `max` on floats, which keep `a` between zeros and when either is NaN. */
export function exactExtreme(name: 'min' | 'max'): string {
  return name === 'min' ? 'return b < a ? b : a;' : 'return a < b ? b : a;';
}

export function extremeShim(sheet: Sheet, name: 'min' | 'max', args: readonly string[], body: string): string {
  return sheet.shim(shimOf(`${name}F32`, 'f32', { a: 'f32', b: 'f32' }, body), args);
}

/** In C, signed arithmetic must not overflow. Unsigned arithmetic wraps. */
export function wrapping(op: Operator, type: Type, left: string, right: string, unsigned: string): string | undefined {
  return type === 'i32' && /^([-+*]|<<)$/.test(op)
    ? `((int)((${unsigned})(${left}) ${op} (${unsigned})(${right})))`
    : undefined;
}
