/** What the front end knows while it translates. */

import type { Binding, Constant, Func, RecordType, Type, Uniform } from '../ir.ts';
import type { Declaration } from './modules.ts';

/** What a function does, counting all that it calls. This decides where it may be called. */
export interface Conduct {
  readsMemory: boolean;
  writesMemory: boolean;
  /** Has any statement but `const` and a final `return`. */
  branches: boolean;
}

/** The program so far. Its tables fill on first use. */
export interface Unit {
  readonly declarations: ReadonlyMap<string, Declaration>;
  readonly records: Record<string, RecordType>;
  readonly constants: Record<string, Constant>;
  readonly functions: Record<string, Func>;
  readonly conduct: Map<string, Conduct>;
  readonly uniforms: Uniform[];
  readonly arenas: Set<string>;
  /** Translates a declared function, if that is still to do. */
  readonly translate: (name: string) => Func;
}

export interface Local {
  readonly type: Type;
  readonly binding: Binding | 'array';
  readonly isParameter?: boolean;
}

export interface Scope {
  readonly unit: Unit;
  readonly locals: Map<string, Local>;
  readonly result: Type;
  readonly conduct: Conduct;
  /** Set inside the sides of `?:` and the body of `lanes`, which run whether their value is used or not. */
  readonly within?: '?:' | 'lanes';
}

export function innerScope(scope: Scope, within: Scope['within'] = scope.within): Scope {
  return { ...scope, locals: new Map(scope.locals), within: scope.within === 'lanes' ? 'lanes' : within };
}
