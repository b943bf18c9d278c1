/** Calls to built-ins and to other kernels. */

import ts from 'typescript';
import { type Builtin, type Expr, type Func, lanesOf, laneType, type Type } from '../ir.ts';
import { arenaWord, expression, noteConduct, typed } from './expressions.ts';
import { KernelError } from './modules.ts';
import { matchingPair } from './operators.ts';
import { transferFunction } from './transfers.ts';
import { type Conduct, innerScope, type Scope } from './unit.ts';

/** The result, then the parameters. `integer` is `u32` or `i32`. `min` and `max` take any two numbers of one type. */
const SIGNATURES: Readonly<Record<Exclude<Builtin, 'min' | 'max'>, readonly Type[]>> = {
  u32: ['u32', 'integer'],
  i32: ['i32', 'integer'],
  toF32: ['f32', 'integer'],
  toI32: ['i32', 'f32'],
  floatToBits: ['u32', 'f32'],
  bitsToFloat: ['f32', 'u32'],
  mul32: ['u32', 'u32', 'u32'],
  mulHi32: ['u32', 'u32', 'u32'],
  div32: ['u32', 'u32', 'u32'],
  rem32: ['u32', 'u32', 'u32'],
  lowestBit: ['u32', 'u32'],
  abs: ['f32', 'f32'],
  floor: ['f32', 'f32'],
  sqrt: ['f32', 'f32'],
  laneMask: ['u32', lanesOf('bool')],
};

function integer(scope: Scope, node: ts.Expression): Expr {
  const value = expression(scope, node, 'u32');
  if (value.type === 'u32' || value.type === 'i32') return value;
  throw new KernelError(
    node,
    `this is ${value.type} where an integer is needed${value.type === 'f32' ? '; use toI32' : ''}`,
  );
}

function builtin(scope: Scope, node: ts.CallExpression, name: keyof typeof SIGNATURES): Expr {
  const [type, ...takes] = SIGNATURES[name];
  const args = takes.map((wanted, i) =>
    wanted === 'integer' ? integer(scope, node.arguments[i]) : typed(scope, node.arguments[i], wanted),
  );
  return name === args[0].type ? args[0] : { kind: 'builtin', type, name, args };
}

function lanes(scope: Scope, node: ts.CallExpression, hint?: Type): Expr {
  const [each] = node.arguments;
  if (scope.within === 'lanes') throw new KernelError(node, 'lanes do not nest');
  if (!ts.isArrowFunction(each) || ts.isBlock(each.body) || each.parameters.length !== 1) {
    throw new KernelError(node, 'write lanes((i) => expression), and put longer work in a function');
  }
  const index = each.parameters[0].name.getText();
  const inner = innerScope(scope, 'lanes');
  inner.locals.set(index, { type: 'u32', binding: 'const' });
  scope.conduct.branches = true;
  const body = expression(inner, each.body, laneType(hint));
  return { kind: 'lanes', type: lanesOf(body.type), index, each: body };
}

function reference(scope: Scope, node: ts.Expression, type: Type): Expr {
  const local = scope.locals.get(node.getText());
  if (local?.binding !== 'ref' || local.type !== type) throw new KernelError(node, `this must name a Ref<${type}>`);
  return { kind: 'variable', type, name: node.getText() };
}

/** Targets order the parts of an expression differently, so a call that changes anything must stand alone. */
function standsAlone(node: ts.CallExpression): boolean {
  const user = node.parent;
  const assigned = ts.isBinaryExpression(user) && user.operatorToken.getText() === '=' && ts.isIdentifier(user.left);
  return assigned || ts.isExpressionStatement(user) || ts.isVariableDeclaration(user) || ts.isReturnStatement(user);
}

function invoke(scope: Scope, node: ts.CallExpression, callee: Func, given: readonly ts.Expression[]): Expr {
  const conduct = scope.unit.conduct.get(callee.name) as Conduct;
  const takesRef = callee.parameters.some((parameter) => parameter.byReference);
  if ((conduct.writesMemory || takesRef) && !standsAlone(node)) {
    throw new KernelError(node, `${callee.name} changes state, so its call must be a statement of its own`);
  }
  noteConduct(scope, node, conduct);
  const args = callee.parameters.map(({ type, byReference }, i) =>
    (byReference ? reference : typed)(scope, given[i], type),
  );
  return { kind: 'call', type: callee.result, name: callee.name, args };
}

export function call(scope: Scope, node: ts.CallExpression, hint?: Type): Expr {
  const name = node.expression.getText();
  const [first, second, ...rest] = node.arguments;
  if (scope.unit.declarations.get(name)?.kind === ts.SyntaxKind.FunctionDeclaration) {
    return invoke(scope, node, scope.unit.translate(name), node.arguments);
  }
  if (Object.hasOwn(SIGNATURES, name)) return builtin(scope, node, name as keyof typeof SIGNATURES);
  if (name === 'min' || name === 'max') {
    const args = matchingPair(scope, first, second, hint);
    return { kind: 'builtin', type: args[0].type, name, args };
  }
  if (name === 'lanes') return lanes(scope, node, hint);
  if (name === 'loadLanes') return arenaWord(scope, first, second, true);
  if (name === 'read' || name === 'write')
    return invoke(scope, node, transferFunction(scope.unit, name, first, second), rest);
  throw new KernelError(node, `${name} is neither a kernel nor a built-in that may be called here`);
}
