/** What the front end knows while it translates. */

import type ts from 'typescript';
import type { Binding, Constant, Func, RecordType, Type, Uniform } from '../ir.ts';
import { type Declaration, KernelError } from './modules.ts';

/** What a function does, counting all that it calls. This decides where it may be called. */
export interface Conduct {
  readsMemory: boolean;
  writesMemory: boolean;
  /** Has any statement but `const` and a final `return`. */
  branches: boolean;
  loops: boolean;
}

/** The program so far. Its tables fill on first use. */
export interface Unit {
  readonly declarations: ReadonlyMap<string, Declaration>;
  readonly names: ReadonlySet<string>;
  /** The names that the compiler made up, and what each stands for. */
  readonly coined: Map<string, string>;
  /** The types and constants whose definitions are being read. */
  readonly open: Set<string>;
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
  /** The index of a `lanes`. */
  readonly isLane?: boolean;
}

export interface Scope {
  readonly unit: Unit;
  readonly locals: Map<string, Local>;
  readonly result: Type;
  readonly conduct: Conduct;
  /** Set inside the sides of `?:` and the body of `lanes`, which run whether their value is used or not. */
  readonly within?: '?:' | 'lanes';
  readonly inLoop?: boolean;
}

/** Takes a name for something that has none in the source. */
export function coin(unit: Unit, name: string, meaning: string, user: ts.Node): string {
  if (unit.names.has(name) || (unit.coined.get(name) ?? meaning) !== meaning) {
    throw new KernelError(user, `${meaning} is translated as ${name}, and that name is taken; rename one of them`);
  }
  unit.coined.set(name, meaning);
  return name;
}

/** Reads the definition of the type or constant that `user` names. */
export function readDefinition<T>(unit: Unit, user: ts.Node, read: () => T): T {
  const name = user.getText();
  if (unit.open.has(name)) throw new KernelError(user, `${name} is defined in terms of itself`);
  unit.open.add(name);
  const result = read();
  unit.open.delete(name);
  return result;
}

export function innerScope(scope: Scope, within: Scope['within'] = scope.within): Scope {
  return { ...scope, locals: new Map(scope.locals), within: scope.within === 'lanes' ? 'lanes' : within };
}
