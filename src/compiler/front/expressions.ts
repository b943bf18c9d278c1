import ts from 'typescript';
import { type Expr, lanesOf, laneType, type Type } from '../ir.ts';
import { call } from './calls.ts';
import { arenaNamed, evaluate, globalValue, isPlainNumber, literal } from './globals.ts';
import { KernelError, unsupported } from './modules.ts';
import { binary, choice, unary } from './operators.ts';
import { recordOf } from './types.ts';
import type { Conduct, Scope } from './unit.ts';

export function unparenthesized(node: ts.Expression): ts.Expression {
  return ts.isParenthesizedExpression(node) ? unparenthesized(node.expression) : node;
}

/** Adds to what the current function does, and refuses what its place forbids. */
export function noteConduct(scope: Scope, node: ts.Node, does: Partial<Conduct>): void {
  if (scope.within && does.readsMemory) {
    throw new KernelError(node, `what is inside ${scope.within} may run even if unused, so it must not read memory`);
  }
  if (scope.within === 'lanes' && does.branches) {
    throw new KernelError(
      node,
      'a function called inside lanes has only const statements and a return, and neither makes nor chooses Lanes',
    );
  }
  if (scope.within && does.loops) {
    throw new KernelError(node, `what is inside ${scope.within} may run even if unused, so it must not loop`);
  }
  for (const habit of ['readsMemory', 'writesMemory', 'branches', 'loops'] as const)
    scope.conduct[habit] ||= does[habit] ?? false;
}

/** `view` is `ARENA.f32` or `ARENA.u32`. */
export function arenaWord(scope: Scope, view: ts.Expression, index: ts.Expression, wide: boolean): Expr {
  if (!ts.isPropertyAccessExpression(view) || !/^[fu]32$/.test(view.name.text)) {
    throw new KernelError(view, 'this must be the f32 or the u32 view of an arena');
  }
  noteConduct(scope, view, { readsMemory: true });
  const type = wide ? lanesOf(view.name.text) : view.name.text;
  return { kind: 'word', type, arena: arenaNamed(scope.unit, view.expression), index: typed(scope, index, 'u32') };
}

/** An index may be out of range on the side of `?:` or `&&` that is not taken. Masked, it is harmless there. */
function laneIndex(node: ts.Node, index: Expr, scope: Scope): Expr {
  if (index.kind === 'literal' && index.value > 3) throw new KernelError(node, 'a lane is 0, 1, 2 or 3');
  if (index.kind === 'literal' || (index.kind === 'variable' && scope.locals.get(index.name)?.isLane)) return index;
  return { kind: 'binary', type: 'u32', op: '&', left: index, right: { kind: 'literal', type: 'u32', value: 3 } };
}

function indexed(scope: Scope, node: ts.ElementAccessExpression): Expr {
  const subject = node.expression.getText();
  if (/^\w+\.[fu]32$/.test(subject)) return arenaWord(scope, node.expression, node.argumentExpression, false);
  const index = typed(scope, node.argumentExpression, 'u32');
  if (scope.locals.get(subject)?.binding === 'array') {
    noteConduct(scope, node, { readsMemory: true });
    return { kind: 'element', type: 'u32', array: subject, index };
  }
  const of = expression(scope, node.expression);
  const type = laneType(of.type);
  if (type === undefined) throw new KernelError(node, `${of.type} cannot be indexed`);
  return { kind: 'lane', type, of, index: laneIndex(node.argumentExpression, index, scope) };
}

function variable(scope: Scope, node: ts.Identifier): Expr {
  const local = scope.locals.get(node.text);
  if (local === undefined) {
    const global = globalValue(scope.unit, node);
    if (global === undefined) throw new KernelError(node, `${node.text} is not a variable or a kernel constant`);
    return global;
  }
  if (local.binding === 'array') throw new KernelError(node, 'a local array can only be indexed');
  const user = node.parent;
  const ends = ts.isReturnStatement(user) && !local.isParameter;
  if (local.binding === 'ref' && !ts.isPropertyAccessExpression(user) && !ts.isCallExpression(user) && !ends) {
    throw new KernelError(node, 'run as written, this would be an alias of the Ref and not a copy; use its fields');
  }
  return { kind: 'variable', type: local.type, name: node.text };
}

function field(scope: Scope, node: ts.PropertyAccessExpression): Expr {
  const global = scope.locals.has(node.getText().split('.')[0]) ? undefined : globalValue(scope.unit, node);
  if (global) return global;
  const of = expression(scope, node.expression);
  const { fields } = recordOf(scope.unit, of.type, node);
  const index = fields.findIndex(({ name }) => name === node.name.text);
  if (index < 0) throw new KernelError(node, `${of.type} has no field ${node.name.text}`);
  return of.kind === 'record'
    ? of.fields[index]
    : { kind: 'field', type: fields[index].type, of, name: node.name.text };
}

function record(scope: Scope, node: ts.ObjectLiteralExpression, hint?: Type): Expr {
  const { name: type, fields } = recordOf(scope.unit, hint, node);
  const given = new Map<string, ts.Expression>();
  for (const part of node.properties) {
    if (ts.isShorthandPropertyAssignment(part)) given.set(part.name.text, part.name);
    else if (ts.isPropertyAssignment(part)) given.set(part.name.getText(), part.initializer);
    else throw unsupported(part);
  }
  const extra = [...given.keys()].find((name) => !fields.some((known) => known.name === name));
  if (extra !== undefined) throw new KernelError(node, `${type} has no field ${extra}`);
  const values = fields.map((wanted) => {
    const value = given.get(wanted.name);
    if (value === undefined) throw new KernelError(node, `${type} needs its field ${wanted.name}`);
    return typed(scope, value, wanted.type);
  });
  return { kind: 'record', type, fields: values };
}

/** `hint` is the type that the place calls for, if it is known. It types plain numbers and record literals. */
export function expression(scope: Scope, written: ts.Expression, hint?: Type): Expr {
  const node = unparenthesized(written);
  if (isPlainNumber(node)) {
    if (hint === undefined) throw new KernelError(node, 'this number could be f32, u32 or i32; add an annotation');
    return literal(scope.unit, evaluate(scope.unit, node), hint, node);
  }
  if (node.kind === ts.SyntaxKind.TrueKeyword) return { kind: 'literal', type: 'bool', value: 1 };
  if (node.kind === ts.SyntaxKind.FalseKeyword) return { kind: 'literal', type: 'bool', value: 0 };
  if (ts.isIdentifier(node)) return variable(scope, node);
  if (ts.isPropertyAccessExpression(node)) return field(scope, node);
  if (ts.isElementAccessExpression(node)) return indexed(scope, node);
  if (ts.isObjectLiteralExpression(node)) return record(scope, node, hint);
  if (ts.isCallExpression(node)) {
    const value = call(scope, node, hint);
    if (value.type === 'void') throw new KernelError(node, `${node.expression.getText()} returns nothing`);
    return value;
  }
  if (ts.isBinaryExpression(node)) return binary(scope, node, hint);
  if (ts.isPrefixUnaryExpression(node)) return unary(scope, node, hint);
  if (ts.isConditionalExpression(node)) return choice(scope, node, hint);
  throw unsupported(node);
}

export function typed(scope: Scope, node: ts.Expression, type: Type): Expr {
  const value = expression(scope, node, type);
  if (value.type !== type) throw new KernelError(node, `this is ${value.type} where ${type} is needed`);
  return value;
}
