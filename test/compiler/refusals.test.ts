import { join } from 'node:path';
import { expect, test } from 'vitest';
import { KernelError } from '../../dist/src/compiler/front/modules.js';
import { translate } from '../../dist/src/compiler/front/translate.js';
import { temporaryFolder } from '../temporary-folder.ts';

const PRELUDE = [
  'const work: Arena = arena();',
  'interface Pair { readonly a: f32; readonly b: u32; }',
  'interface Wide { readonly all: Lanes<f32>; }',
  'const PAIR: Layout<Pair> = layout({ a: F32, b: U32 });',
  'function bump(pair: Ref<Pair>): u32 { pair.b++; return pair.b; }',
  'function both(one: Ref<Pair>, other: Ref<Pair>): void { one.b = other.b; }',
  'function copy(to: Ref<Pair>, from: Pair): void { to.b = 0; to.a = toF32(from.b); }',
  'function same(pair: Pair): Pair { return pair; }',
  'function peek(at: u32): u32 { return work.u32[at]; }',
  'function poke(at: u32): void { work.u32[at] = 0; }',
  'function sign(x: f32): f32 { if (x < 0) return -1; return 1; }',
  'function halve(n: u32): u32 { let m = n; while ((m & 1) === 0) m = m >>> 1; return m; }',
  'function either(on: boolean, p: Lanes<f32>, q: Lanes<f32>): f32 { return (on ? p : q)[0]; }',
];

const inBody = (code: string) =>
  `function f(x: f32, n: u32, k: i32, on: boolean, v: Lanes<f32>, w: Wide, p: Pair, r: Ref<Pair>): void { ${code} }`;

/** What is refused, its code, and a part of the reason. */
type Refusal = [string, string, string];

// biome-ignore format: one refusal a line
const MODULES: Refusal[] = [
  ['bad syntax', 'function f(: void {}', 'expected'],
  ['a class', 'class C {}', 'holds only functions'],
  ['a global variable', 'let count: u32 = 0;', 'holds only functions'],
  ['a package', "import { join } from 'node:path';", 'imports only the language'],
  ['a missing module', "import { g } from './gone.ts';", 'there is no file'],
  ['a renamed import', "import { g as h } from './kernel.ts';", 'under its own name'],
  ['a default import', "import g from './kernel.ts';", 'under its own name'],
  ['a name declared twice', 'function peek(): void {}', 'share one namespace'],
  ["a built-in's name", 'function min(a: f32, b: f32): f32 { return a; }', 'reserved'],
  ['an arena named stack', 'const stack: Arena = arena();', 'reserved'],
  ['a name with $', 'function f($set: u32): void {}', 'only ASCII letters'],
  ['a name that a layout needs', 'const PAIR_WORDS: u32 = 4; function f(): u32 { return PAIR_WORDS + PAIR.words; }', 'name is taken'],
  ['a name that read needs', 'function readPairFromWork(): Pair { return read(work, PAIR, 0, 1); }', 'name is taken'],
  ['a name that a uniform needs', 'const u: Pair = uniforms(PAIR); function f(u_a: f32): f32 { return u.a; }', 'name is taken'],
  ['recursion', 'function f(): void { g(); } function g(): void { f(); }', 'calls itself'],
  ['a generic function', 'function f<T>(x: T): void {}', 'plain function'],
  ['an async function', 'async function f(): void {}', 'plain function'],
  ['a default argument', 'function f(x: f32 = 1): void {}', 'never optional'],
  ['a missing annotation', 'function f(x): void {}', 'needs a type annotation'],
  ['the type number', 'function f(x: number): void {}', 'not a kernel type'],
  ['a void parameter', 'function f(x: void): void {}', 'not a kernel type'],
  ['a Ref of a scalar', 'function f(x: Ref<f32>): void {}', 'not a record'],
  ['a Ref in an @outlined function', '/** @outlined */ function f(r: Ref<Pair>): void {}', 'takes no Ref'],
  ['returning a Ref parameter', 'function f(r: Ref<Pair>): Pair { return r; }', 'alias'],
  ['a path with no return', 'function f(on: boolean): f32 { if (on) return 1; }', 'on every path'],
  ['a loop that ends with no return', 'function f(on: boolean): f32 { while (true) { if (on) break; return 1; } }', 'on every path'],
  ['a bare return of a value', 'function f(): f32 { return; }', 'returns a f32'],
  ['a stage with a result', 'export function f(item: u32): u32 { return item; }', 'a stage takes one u32'],
  ['a mutable field', 'interface R { a: f32; } function f(r: R): void {}', 'readonly fields'],
  ['inheritance', 'interface R extends Pair {} function f(r: R): void {}', 'extends nothing'],
  ['an empty record', 'interface R {} function f(r: R): void {}', 'at least one field'],
  ['a record within itself', 'interface R { readonly next: R; } function f(r: R): void {}', 'in terms of itself'],
  ['an alias of itself', 'type T = T; function f(t: T): void {}', 'in terms of itself'],
  ['a constant of itself', 'const A: f32 = A + 1; function f(): f32 { return A; }', 'in terms of itself'],
  ['a computed constant', 'const A: f32 = sqrt(2); function f(): f32 { return A; }', 'not a constant'],
  ['a constant with a field missing', 'const A: Pair = { a: 1 }; function f(): Pair { return A; }', 'no field b'],
  ['Lanes of Lanes', 'function f(v: Lanes<Wide>): void {}', 'do not nest'],
  ['U32 for a float', 'const L: Layout<Pair> = layout({ a: U32, b: U32 }); function f(): Pair { return read(work, L, 0, 1); }', 'L.a does not match'],
  ['F32 for an integer uniform', 'const u: Pair = uniforms(layout({ a: F32, b: F32 })); function f(): u32 { return u.b; }', 'u.b does not match'],
  ['a layout with a field missing', 'const L: Layout<Pair> = layout({ a: F32 }); function f(): Pair { return read(work, L, 0, 1); }', 'does not match'],
  ['a layout of Lanes', 'const L: Layout<Wide> = layout({ all: F32 }); function f(): Wide { return read(work, L, 0, 1); }', 'does not match'],
  ['a layout of numbers', 'const L: Layout<Pair> = layout({ a: 1, b: 2 }); function f(): u32 { return L.words; }', 'F32, U32, BOOL'],
];

// biome-ignore format: one refusal a line
const BODIES: Refusal[] = [
  ['var', 'var y = x;', 'const or let'],
  ['two variables at once', 'const y = x, z = x;', 'one variable at a time'],
  ['destructuring', 'const { a } = p;', 'ObjectBindingPattern'],
  ['a hidden variable', 'if (on) { const x: f32 = 1; }', 'hides another'],
  ['a variable out of scope', 'if (on) { const y = x; } const z = y;', 'not a variable'],
  ['switch', 'switch (n) {}', 'SwitchStatement'],
  ['do-while', 'do {} while (on);', 'DoStatement'],
  ['for-of', 'for (const y of v) {}', 'ForOfStatement'],
  ['a for with no test', 'for (;;) {}', 'otherwise use while'],
  ['a label', 'outer: while (on) break outer;', 'LabeledStatement'],
  ['a stray break', 'break;', 'outside any loop'],
  ['throw', 'throw x;', 'ThrowStatement'],
  ['a closure', 'const g = () => x;', 'ArrowFunction'],
  ['a string', "const s = 'x';", 'StringLiteral'],
  ['an array literal', 'const a = [x, x];', 'ArrayLiteralExpression'],
  ['a spread', 'const q: Pair = { ...p };', 'SpreadAssignment'],
  ['a cast', 'const m = x as u32;', 'AsExpression'],
  ['Math', 'const y = Math.sin(x);', 'neither a kernel nor a built-in'],
  ['calling a variable', 'const sqrt = x; const y = sqrt(x);', 'cannot be called'],
  ['too few arguments', 'const y = sqrt();', 'takes 1 argument, not 0'],
  ['too many arguments', 'const y = min(x, x, x);', 'takes 2 arguments, not 3'],
  ['too few arguments to a kernel', 'poke();', 'takes 1 argument, not 0'],
  ['too few arguments to read', 'const q = read(work);', 'takes 4 arguments'],
  ['too few arguments to storeLanes', 'storeLanes(work.f32, 0);', 'takes 3 arguments'],
  ['the value of a void call', 'const y = poke(n);', 'returns nothing'],
  ['a number of no type', 'const y = 1;', 'add an annotation'],
  ['a fraction as an integer', 'const m = n + 0.5;', '0.5 is not a u32'],
  ['a negative u32', 'const m: u32 = -1;', '-1 is not a u32'],
  ['a float too large', 'const y = x * 1e39;', 'is not a f32'],
  ['a float too small', 'const y = x * 1e-50;', 'is not a f32'],
  ['a number as a record', 'const q: Pair = 1;', 'no field a'],
  ['mixed types', 'const y = x + n;', 'u32 where f32 is needed'],
  ['a number as a condition', 'if (n) return;', 'u32 where bool is needed'],
  ['u32 of a float', 'const m = u32(x);', 'use toI32'],
  ['/ on integers', 'const m = n / n;', 'use div32'],
  ['%', 'const m = n % n;', 'use rem32'],
  ['** on a variable', 'const y = x ** 2;', 'use pow'],
  ['==', 'if (x == x) return;', 'use ==='],
  ['>> on a u32', 'const m = n >> 1;', 'use >>>'],
  ['>>> on an i32', 'const m = k >>> 1;', 'use >>'],
  ['negating a u32', 'const m = -n;', 'does not apply to u32'],
  ['comparing records', 'if (p === p) return;', 'does not apply to Pair'],
  ['min of records', 'const q = min(p, p);', 'does not apply to Pair'],
  ['an unwrapped |', 'const m = n | 1;', 'wrap it in u32()'],
  ['an unwrapped mask of the top bit', 'const m = n & 0x80000000;', 'wrap it in u32()'],
  ['an unwrapped ~', 'const m = ~n;', 'wrap it in u32()'],
  ['wrapping a plain product', 'const m = u32(n * n + 1);', 'use mul32'],
  ['an assignment as a value', 'let y = x; const z = (y = x);', '= does not apply'],
  ['assigning a parameter', 'x = 1;', 'can be assigned'],
  ['assigning a field', 'p.a = 1;', 'can be assigned'],
  ['assigning a lane', 'v[0] = 1;', 'can be assigned'],
  ['a missing field', 'const q: Pair = { a: x };', 'needs its field b'],
  ['an extra field', 'const q: Pair = { a: x, b: n, c: n };', 'no field c'],
  ['a record of no type', 'const q = { a: x, b: n };', 'add an annotation'],
  ['a copy of a Ref', 'const q = r;', 'alias'],
  ['a Ref that comes back as a value', 'const q = same(r);', 'alias'],
  ['a Ref as a value beside another Ref', 'const s = ref(p); copy(s, r);', 'alias'],
  ['a Ref as both Ref and value', 'copy(r, r);', 'passed once'],
  ['one Ref twice', 'both(r, r);', 'passed once'],
  ['a value as a Ref', 'bump(p);', 'must name a Ref<Pair>'],
  ['ref of a scalar', 'const s = ref(x);', 'not a record'],
  ['a change within an expression', 'const m = r.b + bump(r);', 'a statement of its own'],
  ['an array of varying length', 'const a = localWords(n);', 'a constant from 1'],
  ['an array too long', 'const a = localWords(100000);', 'a constant from 1'],
  ['an array as a value', 'const a = localWords(2); const b = a;', 'only be indexed'],
  ['an unknown view', 'const u = loadLanes(work.i32, 0);', 'view of an arena'],
  ['memory within ?:', 'const m = on ? peek(n) : 0;', 'must not read memory'],
  ['a loop within ?:', 'const m = n > 0 ? halve(n) : 0;', 'must not loop'],
  ['memory within lanes', 'const u = lanes((i) => work.u32[i]);', 'must not read memory'],
  ['if within lanes', 'const u = lanes((i) => sign(v[i]));', 'only const statements'],
  ['a block in lanes', 'const u = lanes((i) => { return i; });', 'write lanes((i) => expression)'],
  ['nested lanes', 'const u = lanes((i) => lanes((j) => j)[i]);', 'do not nest'],
  ['lanes of a record of Lanes', 'const u = lanes((i) => w);', 'do not nest'],
  ['choosing Lanes within lanes', 'const u = lanes((i) => (v[i] > 0 ? v : w.all)[0]);', 'choose between elements'],
  ['choosing Lanes in a call within lanes', 'const u = lanes((i) => either(v[i] > 0, v, w.all));', 'nor chooses Lanes'],
  ['a fifth lane', 'const y = v[4];', 'a lane is 0, 1, 2 or 3'],
];

function translateAfterPrelude(code: string) {
  const path = join(temporaryFolder({ 'kernel.ts': [...PRELUDE, code].join('\n') }), 'kernel.ts');
  try {
    translate(path);
    return { path };
  } catch (error) {
    return { path, error };
  }
}

test('the code around the refusals is accepted', () => {
  expect(translateAfterPrelude(inBody('')).error).toBeUndefined();
});

test.each([...MODULES, ...BODIES.map(([what, code, reason]): Refusal => [what, inBody(code), reason])])(
  '%s is refused, with file, line and reason',
  (_what, code, reason) => {
    const { path, error } = translateAfterPrelude(code);
    expect(error).toBeInstanceOf(KernelError);
    const [place, ...said] = (error as Error).message.split(/:\d+: /);
    expect(place).toBe(`${path}:${PRELUDE.length + 1}`);
    expect(said.join()).toContain(reason);
  },
);
