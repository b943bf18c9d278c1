/**
 * Writes a kernel module of random typed expressions. Its stages `narrow` and `wide` work out the same expressions
 * of four pairs of words. Those of integers are exact as written too, and come first.
 */

import { fileURLToPath } from 'node:url';
import seedrandom from 'seedrandom';

export const EXACT_EXPRESSIONS = 12;
export const EXPRESSIONS = 28;

/** A capital stands for an expression: U of a u32, I of an i32, B of a boolean, F of an f32 and V of a Vec3. */
const INTEGER_FORMS = {
  U: [
    ...['+', '-', '&', '|', '^', '<<', '>>>'].map((op) => `u32(#U ${op} #U)`),
    ...['mul32', 'mulHi32', 'div32', 'rem32', 'min', 'max'].map((name) => `${name}(#U, #U)`),
    ...['u32(#U - (#U - #U))', 'u32(~#U)', 'lowestBit(#U)', 'u32(#I)', '(#B ? #U : #U)', 'table[#U & 3]'],
  ],
  I: [
    ...['+', '-', '&', '|', '^'].map((op) => `i32(#I ${op} #I)`),
    ...['(#I >> #U)', '(#I << #U)', 'i32(-#I)', '(~#I)', 'min(#I, #I)', 'max(#I, #I)', 'i32(#U)', '(#B ? #I : #I)'],
  ],
  B: [
    ...['<', '<=', '>', '>=', '===', '!=='].flatMap((op) => [`(#U ${op} #U)`, `(#I ${op} #I)`]),
    ...['(#B && #B)', '(#B || #B)', '(#B && #B || #B)', '(#B === #B)', '(#B !== #B)', '(!#B)', '(#B ? #B : #B)'],
  ],
  F: [] as string[],
  V: [] as string[],
};

const ALL_FORMS = {
  U: INTEGER_FORMS.U,
  I: [...INTEGER_FORMS.I, 'toI32(#F)', 'toI32(#F)'],
  B: [...INTEGER_FORMS.B, ...['<', '<=', '>', '>=', '===', '!=='].flatMap((op) => Array(3).fill(`(#F ${op} #F)`))],
  F: [
    ...['+', '-', '*', '/'].flatMap((op) => [`(#F ${op} #F)`, `(#F ${op} #F * #F)`]),
    ...['(-#F)', 'abs(#F)', 'floor(#F)', 'sqrt(abs(#F))', 'min(#F, #F)', 'max(#F, #F)', 'toF32(#U)', 'toF32(#I)'],
    ...['(#B ? #F : #F)', '(#B ? #F : #F)'],
    ...Array(3).fill(['#V.x', '#V.y', '#V.z', 'dot(#V, #V)']).flat(),
  ],
  V: [
    ...['add', 'sub', 'mul', 'cross', 'maxEach'].map((name) => `${name}(#V, #V)`),
    ...['negate(#V)', 'absEach(#V)', 'scale(#V, #F)', 'scale(#V, #V.y)', '(#B ? #V : #V)'],
    ...['vec3(#F, #F, #F)', 'vec3(#V.x, #V.y, #V.z)', 'vec3(#V.z, #V.x, #V.y)'],
  ],
};

const LEAVES = {
  U: ['a', 'b', 'lane', 'table[1]', 'SMALL', 'LARGE'],
  I: ['i32(a)', 'i32(b)', 'NEGATIVE'],
  B: ['(a < b)', '((a & 1) === 0)', '(lane < 2)', 'true', 'false'],
  F: ['x', 'y', 'x', 'y', 'THIRD'],
  V: ['p', 'q', 'vec3(1, 0, -2)'],
};

type Kind = keyof typeof LEAVES;

function pathOf(module: string): string {
  return JSON.stringify(fileURLToPath(new URL(`../../src/${module}`, import.meta.url)));
}

export function randomProgram(seed: string): string {
  const random = seedrandom(seed);
  const expand = (forms: typeof ALL_FORMS, kind: Kind, depth: number): string => {
    const choices = depth === 0 ? LEAVES[kind] : forms[kind];
    const form = choices[Math.floor(random() * choices.length)];
    return form.replace(/#(\w)/g, (_, part) => expand(forms, part, random() < 0.2 ? 0 : depth - 1));
  };
  const indices = Array.from({ length: EXPRESSIONS }, (_, k) => k);
  const view = (k: number): string => (k < EXACT_EXPRESSIONS ? 'u32' : 'f32');
  const each = (line: (k: number) => string): string => indices.map(line).join('\n');
  const body = (k: number): string =>
    k < EXACT_EXPRESSIONS ? expand(INTEGER_FORMS, 'U', 4) : expand(ALL_FORMS, 'F', 4);
  return `
    import { abs, arena, div32, floor, i32, lanes, loadLanes, lowestBit, max, min } from ${pathOf('lang/index.ts')};
    import { mul32, mulHi32, rem32, sqrt, storeLanes, toF32, toI32, u32 } from ${pathOf('lang/index.ts')};
    import { absEach, add, cross, dot, maxEach, mul, negate, scale, sub, vec3 } from ${pathOf('kernel/math/vector.ts')};
    export const work: Arena = arena();
    const SMALL: u32 = 5;
    const LARGE: u32 = 0xfffffff3;
    const NEGATIVE: i32 = -7;
    const THIRD: f32 = -1 / 3;
    ${each(
      (k) => `function formula${k}(a: u32, b: u32, lane: u32, table: Lanes<u32>): ${view(k)} {
        const x = toF32(i32(a)) * 1e-8;
        const y = toF32(b & 15) - 4;
        const p = vec3(x, y, toF32(a >>> 28));
        const q = vec3(y - 1, 0.3, x * y);
        return ${body(k)};
      }`,
    )}
    export function narrow(item: u32): void {
      const a = loadLanes(work.u32, 128 * item);
      const b = loadLanes(work.u32, 128 * item + 4);
      for (let i: u32 = 0; i < 4; i++) {
        ${each((k) => `work.${view(k)}[128 * item + ${8 + 4 * k} + i] = formula${k}(a[i], b[i], i, b);`)}
      }
    }
    export function wide(item: u32): void {
      const a = loadLanes(work.u32, 128 * item);
      const b = loadLanes(work.u32, 128 * item + 4);
      ${each((k) => `storeLanes(work.${view(k)}, 128 * item + ${8 + 4 * k}, lanes((i) => formula${k}(a[i], b[i], i, b)));`)}
    }`;
}
