/** Prints kernels as CUDA, OpenCL C, GLSL or WGSL. */

import {
  type Func,
  isScalar,
  laneType,
  type Named,
  nodesOf,
  type Pins,
  type Program,
  type Type,
  type Uniform,
} from '../ir.ts';
import { cuda } from './cuda.ts';
import { printExpression } from './expressions.ts';
import { commentLines, indent, printFunction } from './functions.ts';
import { glsl } from './glsl.ts';
import { gpuDialect, LANE_FIELDS } from './gpu-dialect.ts';
import type { Bindings, Sheet, Shim, Spelling } from './language.ts';
import { opencl } from './opencl.ts';
import { prune } from './prune.ts';
import { safeName } from './reserved.ts';
import { wgsl } from './wgsl.ts';

export { WORKGROUP_SIZE } from './language.ts';

const SPELLINGS = { cuda, opencl, glsl, wgsl } satisfies Record<string, (sheet: Sheet) => Spelling>;
export type Language = keyof typeof SPELLINGS;
export const LANGUAGES: readonly Language[] = Object.keys(SPELLINGS) as Language[];

export interface LibraryOptions {
  /** The functions, records and constants to print, with all that they need. */
  readonly roots: readonly string[];
  readonly pins?: Pins;
  /** Goes before every name at the top level. */
  readonly prefix?: string;
}

/** The words of a whole program's block of uniforms. A thread past `launch_items` does nothing. */
export function uniformBlock(program: Program, pins: Pins): Uniform[] {
  return [
    { name: 'launch_items', block: 'launch', type: 'u32' },
    ...program.uniforms.filter(({ name }) => !(name in pins)),
  ];
}

/** Some functions and all that they call, each after its callees. */
function reachedFrom(program: Program, roots: readonly string[]): Func[] {
  const reached = new Set(roots);
  for (const name of reached) {
    for (const node of nodesOf(program.functions[name]?.body)) if (node.kind === 'call') reached.add(node.name);
  }
  return Object.values(program.functions).filter(({ name }) => reached.has(name));
}

function namesOf(kind: 'constant' | 'uniform' | 'word', code: unknown): Set<string> {
  const found = [...nodesOf(code)].filter((node) => node.kind === kind);
  return new Set(found.map((node) => (node.kind === 'word' ? node.arena : (node as Named).name)));
}

/** One file. Types and shims are gathered as the functions ask for them. */
class Printer implements Sheet {
  readonly types: Map<Type, string> = new Map();
  readonly shims: Map<string, string> = new Map();
  readonly spelling: Spelling;
  private readonly program: Program;
  readonly pins: Pins;
  private readonly prefix: string;
  private readonly bound: Set<string> = new Set();
  private readonly written: Set<string>;

  constructor(program: Program, language: Language, pins: Pins, prefix: string) {
    [this.program, this.pins, this.prefix] = [program, pins, prefix];
    const targets = [...nodesOf(program.functions)].flatMap((node) =>
      node.kind === 'assign' && node.target.kind === 'word' ? [node.target.arena] : [],
    );
    this.written = new Set(targets);
    for (const { name, body } of Object.values(program.functions)) {
      const binds = [...nodesOf(body)].some(
        (node) =>
          node.kind === 'word' ||
          (node.kind === 'uniform' && !(node.name in pins)) ||
          (node.kind === 'call' && this.bound.has(node.name)),
      );
      if (binds) this.bound.add(name);
    }
    this.spelling = SPELLINGS[language](this);
  }

  readonly isBound = (func: Func): boolean => this.bound.has(func.name);
  readonly isWritten = (arena: string): boolean => this.written.has(arena);
  readonly global = (name: string): string =>
    this.prefix || name === 'uniforms' ? this.prefix + name : safeName(name, true);

  /** A variable that is named like a function is renamed like it, so that it hides nothing else. */
  readonly name = (name: string): string => {
    const { functions, constants, arenas } = this.program;
    return Object.hasOwn(functions, name) || Object.hasOwn(constants, name)
      ? this.global(name)
      : arenas.includes(name)
        ? `${name}_`
        : safeName(name, false);
  };

  readonly type = (type: Type): string => {
    if (isScalar(type)) return this.spelling.scalars[type];
    const lane = laneType(type);
    if (!lane && !Object.hasOwn(this.program.records, type)) return type;
    const name = this.global(lane ? `Lanes_${lane}` : type);
    if (this.types.has(type)) return name;
    const record = lane
      ? { fields: LANE_FIELDS.map((field) => ({ name: field, type: lane, doc: undefined })), doc: undefined }
      : this.program.records[type];
    const members = record.fields.flatMap((field) => [
      ...commentLines(field.doc),
      this.spelling.member({ name: safeName(field.name, false), type: this.type(field.type) }),
    ]);
    this.types.set(type, [...commentLines(record.doc), this.spelling.struct(name, members)].join('\n'));
    return name;
  };

  readonly shim = ({ name, parameters, result, body }: Shim, args: readonly string[]): string => {
    const typed = parameters.map((parameter) => ({ ...parameter, type: this.type(parameter.type) }));
    const signature = this.spelling.signature(this.global(name), typed, this.type(result));
    if (!this.shims.has(name)) this.shims.set(name, [`${signature} {`, ...indent([body]), '}'].join('\n'));
    return `${this.global(name)}(${args.join(', ')})`;
  };

  print(roots: readonly string[], bindings: Bindings, stages: readonly string[]): string {
    const { program, pins, spelling } = this;
    const parts = { program, pins, sheet: this, spelling, name: this.name };
    const reached = reachedFrom(program, roots);
    const functions = reached.map((func) => printFunction(program, gpuDialect(parts, false), func));
    for (const root of roots) if (Object.hasOwn(program.records, root)) this.type(root);

    const [usedConstants, usedUniforms] = [namesOf('constant', reached), namesOf('uniform', reached)];
    const pinned = program.uniforms.filter(({ name }) => name in pins && usedUniforms.has(name));
    const constants = [
      ...pinned.map(({ name, type }) => ({
        name,
        doc: undefined,
        value: { kind: 'literal', type, value: pins[name] } as const,
      })),
      ...Object.values(program.constants).filter(({ name }) => usedConstants.has(name) || roots.includes(name)),
    ].flatMap(({ name, doc, value }) => [
      ...commentLines(doc),
      spelling.constant(
        { name: this.global(name), type: this.type(value.type) },
        printExpression({ program, dialect: gpuDialect(parts, true) }, value),
      ),
    ]);
    const words = bindings.uniforms.map(({ name, type }) =>
      spelling.member({ name, type: this.type(type === 'bool' ? 'u32' : type) }),
    );
    const sections = [
      ['// Generated by Etalon from its TypeScript kernels.', ...spelling.opening].join('\n'),
      ...this.types.values(),
      constants.join('\n'),
      words.length > 0 ? spelling.struct(this.global('Uniforms'), words) : '',
      spelling.bindings(bindings).join('\n'),
      ...this.shims.values(),
      ...functions,
      ...(stages.length > 0
        ? spelling.entryPoints(
            stages.map((stage) => program.functions[stage]),
            bindings,
          )
        : []),
      spelling.closing.join('\n'),
    ];
    return `${sections.filter((section) => section !== '').join('\n\n')}\n`;
  }
}

/** Functions with no entry point, for use in another program. It declares only the arenas and uniforms that they use. */
export function printLibrary(
  whole: Program,
  language: Language,
  { roots, pins = {}, prefix = '' }: LibraryOptions,
): string {
  const program = prune(whole, pins);
  const reached = reachedFrom(program, roots);
  const [arenas, uniforms] = [namesOf('word', reached), namesOf('uniform', reached)];
  const bindings: Bindings = {
    arenas: program.arenas.map((name, index) => ({ name, index })).filter(({ name }) => arenas.has(name)),
    uniforms: program.uniforms.filter(({ name }) => uniforms.has(name) && !(name in pins)),
    next: program.arenas.length,
  };
  return new Printer(program, language, pins, prefix).print(roots, bindings, []);
}

/**
 * A whole source file. It binds every arena and `uniformBlock`, and a stage's entry point is `run_STAGE`. It holds
 * the functions that `roots` reach.
 */
export function printStages(
  program: Program,
  language: Language,
  stages: readonly string[],
  pins: Pins,
  roots: readonly string[] = stages,
): string {
  const arenas = program.arenas.map((name, index) => ({ name, index }));
  const bindings: Bindings = { arenas, uniforms: uniformBlock(program, pins), next: arenas.length };
  return new Printer(prune(program, pins), language, pins, '').print(roots, bindings, stages);
}
