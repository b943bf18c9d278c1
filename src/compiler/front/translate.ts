import ts from 'typescript';
import { type Func, nodesOf, type Parameter, type Program } from '../ir.ts';
import { commentOf, KernelError, readModules } from './modules.ts';
import { addLocal, block, reachesEnd } from './statements.ts';
import { recordOf, typeOf, wrappedBy } from './types.ts';
import type { Scope, Unit } from './unit.ts';

function parameterOf(scope: Scope, node: ts.ParameterDeclaration): Parameter {
  if (node.initializer || node.questionToken || node.dotDotDotToken) {
    throw new KernelError(node, 'a parameter is never optional, and has no default');
  }
  const referred = wrappedBy('Ref', node.type);
  const type = typeOf(scope.unit, referred ?? node.type, node);
  if (referred) recordOf(scope.unit, type, node);
  const name = addLocal(scope, node.name, { type, binding: referred ? 'ref' : 'const', isParameter: true });
  return { name, type, byReference: referred !== undefined };
}

function functionOf(unit: Unit, name: string, node: ts.FunctionDeclaration): Func {
  const isAsync = ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Async;
  if (!node.body || !node.name || node.typeParameters || node.asteriskToken || isAsync)
    throw new KernelError(node, 'a kernel is a plain function');
  const conduct = { readsMemory: false, writesMemory: false, branches: false, loops: false };
  unit.conduct.set(name, conduct);
  const result = node.type?.kind === ts.SyntaxKind.VoidKeyword ? 'void' : typeOf(unit, node.type, node);
  const scope: Scope = { unit, locals: new Map(), result, conduct };
  const parameters = node.parameters.map((parameter) => parameterOf(scope, parameter));
  const tags = ts.getJSDocTags(node).map((tag) => tag.tagName.text);
  const outlined = tags.includes('outlined');
  if (outlined && parameters.some((parameter) => parameter.byReference)) {
    throw new KernelError(node, 'an @outlined function takes no Ref');
  }
  conduct.branches = outlined;
  const body = block(scope, node.body);
  if (result !== 'void' && (reachesEnd(body) || ![...nodesOf(body)].some(({ kind }) => kind === 'return'))) {
    throw new KernelError(node, `${name} must return a ${result} on every path`);
  }
  return {
    name,
    doc: commentOf(node),
    parameters,
    result,
    body,
    outlined,
    unfused: tags.includes('unfused'),
  };
}

/** Translates a module and all that it imports. The functions that it exports are the stages. */
export function translate(entry: string): Program {
  const { declarations, names, stages } = readModules(entry);
  const unit: Unit = {
    declarations,
    names,
    coined: new Map(),
    open: new Set(),
    records: {},
    constants: {},
    functions: {},
    conduct: new Map(),
    uniforms: [],
    arenas: new Set(),
    translate(name: string): Func {
      if (Object.hasOwn(unit.functions, name)) return unit.functions[name];
      const node = declarations.get(name) as ts.FunctionDeclaration;
      if (unit.conduct.has(name)) throw new KernelError(node, `${name} calls itself, and GPUs have no recursion`);
      const translated = functionOf(unit, name, node);
      unit.functions[name] = translated;
      return translated;
    },
  };
  for (const [name, node] of declarations) {
    if (!ts.isFunctionDeclaration(node)) continue;
    const { parameters, result } = unit.translate(name);
    if (stages.includes(name) && (result !== 'void' || parameters.map(({ type }) => type).join() !== 'u32')) {
      throw new KernelError(node, 'a stage takes one u32, the index of its item, and returns nothing');
    }
  }
  const { records, constants, functions, uniforms } = unit;
  return { records, constants, functions, uniforms, arenas: [...unit.arenas], stages };
}
