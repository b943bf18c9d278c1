/** The `js` engine: JavaScript in which every float operation is rounded to f32 and every integer one wraps. */

import * as lang from '../../lang/index.ts';
import { laneType, type Operator, type Program, type Type } from '../ir.ts';
import type { Dialect } from './dialect.ts';
import { printExpression } from './expressions.ts';
import { indent, printFunction } from './functions.ts';

function operator(op: Operator, type: Type, left: string, right: string): string | undefined {
  if (/^([<>=!]=?|&&|\|\|)$/.test(op)) return undefined;
  if (type === 'f32') return `$fround(${left} ${op} ${right})`;
  const written = op === '>>' && type === 'u32' ? '>>>' : op;
  const exact = op === '*' ? `$imul(${left}, ${right})` : `(${left} ${written} ${right})`;
  return type === 'u32' ? `(${exact} >>> 0)` : `(${exact} | 0)`;
}

function dialectFor(program: Program): Dialect {
  return {
    name: (name) => name,
    field: (name) => name,
    literal: (type, value) => (type === 'bool' ? String(value !== 0) : Object.is(value, -0) ? '-0' : String(value)),
    uniform: (name) => `$uniforms.${name}`,
    builtin: (name, args) =>
      name === 'sqrt' || name === 'toF32' ? `$fround(${name}(${args[0]}))` : `${name}(${args.join(', ')})`,
    operator,
    select: (_type, test, yes, no) => `(${test} ? ${yes} : ${no})`,
    construct: (type, parts) =>
      laneType(type)
        ? `[${parts.join(', ')}]`
        : `({ ${program.records[type].fields.map(({ name }, i) => `${name}: ${parts[i]}`).join(', ')} })`,
    lane: (_type, of, index) => `${of}[${index}]`,
    load: (type, arena, index) =>
      laneType(type) ? `loadLanes($$${arena}.${laneType(type)}, ${index})` : `$$${arena}.${type}[${index}]`,
    store: (type, arena, index, value) =>
      laneType(type)
        ? `storeLanes($$${arena}.${laneType(type)}, ${index}, ${value})`
        : `$$${arena}.${type}[${index}] = ${value}`,
    dereference: (name) => name,
    reference: (name) => name,
    declare: ({ binding }, name, value) =>
      `${binding === 'let' ? 'let' : 'const'} ${name} = ${binding === 'ref' ? `ref(${value})` : value}`,
    array: (name, length) =>
      `const ${name} = localWords(${printExpression({ program, dialect: dialectFor(program) }, length)})`,
    signature: (func) => `function ${func.name}(${func.parameters.map(({ name }) => name).join(', ')})`,
    leadingArguments: () => [],
  };
}

/** A module whose default export is a `JsKernels` (see engine/js.ts). No kernel's name has a `$`, so its own all do. */
export function printJavaScript(program: Program): string {
  const dialect = dialectFor(program);
  const body = [
    `const { ${Object.keys(lang).join(', ')} } = $lang;`,
    ...program.arenas.map((arena) => `const $$${arena} = $arenas.${arena};`),
    `const $uniforms = { ${program.uniforms.map(({ name }) => `${name}: 0`).join(', ')} };`,
    `const $floats = ${JSON.stringify(program.uniforms.filter(({ type }) => type === 'f32').map(({ name }) => name))};`,
    'function $set(name, value) {\n  $uniforms[name] = $floats.includes(name) ? $fround(value) : value;\n}',
    ...Object.values(program.constants).map(
      ({ name, value }) => `const ${name} = ${printExpression({ program, dialect }, value)};`,
    ),
    ...Object.values(program.functions).map((func) => printFunction(program, dialect, func)),
    `return { set: $set, stages: { ${program.stages.join(', ')} } };`,
  ];
  return [
    'const { fround: $fround, imul: $imul } = Math;',
    'export default function instantiate($lang, $arenas) {',
    ...indent(body),
    '}',
    '',
  ].join('\n');
}
