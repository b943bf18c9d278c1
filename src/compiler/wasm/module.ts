/**
 * Assembles a Wasm module. It imports `env.memory`, and exports a function `(first, end)` for each stage and a
 * global for each uniform, for each arena's address and for `stack`, the address of the instance's own scratch.
 * Its function `initialise` is called once `stack` is set.
 */

import binaryen from 'binaryen';
import { STACK_BYTES } from '../../engine/memory.ts';
import type { Func, Pins, Program } from '../ir.ts';
import type { Frame, ModuleContext } from './context.ts';
import { poolConstants } from './pool.ts';
import { inline } from './statements.ts';
import { shaped, type Value, Writer, wasmType } from './values.ts';

function functionText(module: ModuleContext, func: Func, result: Value): string {
  const out = new Writer();
  const parameters: string[] = [];
  const args = func.parameters.map(({ type }) => {
    const value = shaped(module.program, type, (scalar, wide) => {
      const name = `$p${parameters.length}`;
      parameters.push(`(param ${name} ${wasmType({ type: scalar, wide })})`);
      return { type: scalar, wide, code: `(local.get ${name})` };
    });
    return { kind: 'value', value } as const;
  });
  const bases = new Map(
    module.program.arenas.map((name) => [name, out.compute('u32', false, `(global.get $${name})`)]),
  );
  const frame: Frame = { module, out, bases, names: new Map(), inLanes: false };
  out.assign(result, inline(frame, func, args));
  return `(func $${func.name} ${parameters.join(' ')}\n${out.locals.join('\n')}\n${out.lines.join('\n')})`;
}

/** The stage is called for each item, because V8 swaps in optimised code only between calls. */
function stageLoop(stage: string): string {
  return `(func (export "${stage}") (param $item i32) (param $end i32)
    (loop $again (if (i32.lt_u (local.get $item) (local.get $end)) (then
      (call $${stage} (local.get $item))
      (local.set $item (i32.add (local.get $item) (i32.const 1)))
      (br $again)))))`;
}

function globalText(name: string, type: string, exported: boolean): string {
  const zero = type === 'v128' ? '(v128.const i32x4 0 0 0 0)' : `(${type}.const 0)`;
  return `(global $${name} ${exported ? `(export "${name}")` : ''} (mut ${type}) ${zero})`;
}

export function moduleText(program: Program, pins: Pins): string {
  const globals = [
    ...[...program.arenas, 'stack'].map((name) => globalText(name, 'i32', true)),
    ...program.uniforms.map(({ name, type }) => globalText(name, wasmType({ type, wide: false }), true)),
  ];
  const functions: string[] = [];
  const results = new Map<string, Value>();
  let stackBytes = 0;
  const module: ModuleContext = {
    program,
    pins,
    reserve(bytes: number): number {
      const offset = stackBytes;
      stackBytes += Math.ceil(bytes / 16) * 16;
      if (stackBytes > STACK_BYTES) throw new Error(`the kernels' local arrays need more than ${STACK_BYTES} bytes`);
      return offset;
    },
    outline(func: Func): Value {
      const known = results.get(func.name);
      if (known) return known;
      const result = shaped(program, func.result, (type, wide) => {
        const name = `result${globals.length}`;
        globals.push(globalText(name, wasmType({ type, wide }), false));
        return { type, wide, code: `(global.get $${name})` };
      });
      results.set(func.name, result);
      functions.push(functionText(module, func, result));
      return result;
    },
  };
  for (const stage of program.stages) module.outline(program.functions[stage]);
  const memory = '(import "env" "memory" (memory 1 65536 shared))';
  return [
    '(module',
    memory,
    ...globals,
    ...poolConstants(functions, module.reserve),
    ...program.stages.map(stageLoop),
    ')',
  ].join('\n');
}

export function compileWasm(program: Program, pins: Pins): Uint8Array {
  const module = binaryen.parseText(moduleText(program, pins));
  const { Features } = binaryen;
  module.setFeatures(Features.SIMD128 | Features.Atomics | Features.MutableGlobals | Features.NontrappingFPToInt);
  // V8 does the real optimising. These passes drop unused loads and merge locals, which keeps its first tier quick.
  binaryen.setTrapsNeverHappen(true);
  binaryen.setDebugInfo(true);
  module.runPasses([
    'dce',
    'simplify-locals-nostructure',
    'vacuum',
    'reorder-locals',
    'coalesce-locals',
    'simplify-locals-nostructure',
    'vacuum',
    'remove-unused-names',
    'merge-blocks',
    'reorder-locals',
  ]);
  if (!module.validate()) throw new Error('the compiler wrote an invalid Wasm module');
  const bytes = module.emitBinary();
  module.dispose();
  return bytes;
}
