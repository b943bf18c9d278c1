/**
 * V8 builds a float or vector constant from two to four instructions each time it is used. One load is quicker,
 * so constants are kept in the instance's own stack memory, where `initialise` writes them.
 */

import { STACK } from './values.ts';

const CONSTANT: RegExp = /\((f32|v128)\.const ([^)]*)\)/g;

/** All zeros and all ones take one instruction. */
const CHEAP: RegExp = /^(\w+ )?(0 0 0 0|-1 -1 -1 -1|0)$/;

/** Returns the functions with their constants replaced by loads, and `initialise`. */
export function poolConstants(functions: readonly string[], reserve: (bytes: number) => number): string[] {
  const offsets = new Map<string, number>();
  const stores: string[] = [];
  const load = (text: string, type: string, value: string): string => {
    if (CHEAP.test(value)) return text;
    if (!offsets.has(text)) {
      offsets.set(text, reserve(16));
      stores.push(`(${type}.store offset=${offsets.get(text)} (global.get $stack) ${text})`);
    }
    return `(${type}.load offset=${offsets.get(text)} ${STACK})`;
  };
  const pooled = functions.map((text) => text.replace(CONSTANT, load));
  return [...pooled, `(func (export "initialise")\n${stores.join('\n')})`];
}
