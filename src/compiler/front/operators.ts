/** Operators, and the rules that make them mean the same as written and as translated. */

import ts from 'typescript';
import type { Expr, Operator, Type } from '../ir.ts';
import { expression, typed, unparenthesized } from './expressions.ts';
import { evaluate, isPlainNumber } from './globals.ts';
import { KernelError, unsupported } from './modules.ts';
import { holdsLanes } from './types.ts';
import { innerScope, type Scope } from './unit.ts';

export const NUMBERS: readonly Type[] = ['f32', 'u32', 'i32'];
const INTEGERS: readonly Type[] = ['u32', 'i32'];

/** For each operator as written: its name in the IR, the types that it takes, and whether it gives a boolean. */
const OPERATORS: Readonly<Record<string, readonly [Operator, readonly Type[], boolean]>> = {
  '+': ['+', NUMBERS, false],
  '-': ['-', NUMBERS, false],
  '*': ['*', NUMBERS, false],
  '/': ['/', ['f32'], false],
  '&': ['&', INTEGERS, false],
  '|': ['|', INTEGERS, false],
  '^': ['^', INTEGERS, false],
  '<<': ['<<', INTEGERS, false],
  '>>': ['>>', ['i32'], false],
  '>>>': ['>>', ['u32'], false],
  '<': ['<', NUMBERS, true],
  '<=': ['<=', NUMBERS, true],
  '>': ['>', NUMBERS, true],
  '>=': ['>=', NUMBERS, true],
  '===': ['==', [...NUMBERS, 'bool'], true],
  '!==': ['!=', [...NUMBERS, 'bool'], true],
  '&&': ['&&', ['bool'], true],
  '||': ['||', ['bool'], true],
};

const ADVICE: Readonly<Record<string, string>> = {
  '/': '; use div32',
  '%': '; use rem32',
  '**': '; use pow',
  '==': '; use ===',
  '!=': '; use !==',
  '>>': '; use >>>',
  '>>>': '; use >>',
};

function takesAnyType(written: ts.Expression): boolean {
  const node = unparenthesized(written);
  return ts.isConditionalExpression(node)
    ? takesAnyType(node.whenTrue) && takesAnyType(node.whenFalse)
    : isPlainNumber(node);
}

/** Two expressions of one type. A plain number takes the other's. */
export function matchingPair(scope: Scope, left: ts.Expression, right: ts.Expression, hint?: Type): [Expr, Expr] {
  if (takesAnyType(left) && !takesAnyType(right)) {
    const second = expression(scope, right, hint);
    return [typed(scope, left, second.type), second];
  }
  const first = expression(scope, left, hint);
  return [first, typed(scope, right, first.type)];
}

/** JavaScript's bit operators give signed numbers, so on a `u32` something must make the result unsigned again. */
function requireUnsigned(scope: Scope, node: ts.Expression): void {
  const isMask = (side: ts.Expression): boolean =>
    isPlainNumber(side) && (evaluate(scope.unit, side) as number) < 2 ** 31;
  if (ts.isBinaryExpression(node) && node.operatorToken.getText() === '&' && (isMask(node.left) || isMask(node.right)))
    return;
  let user = node.parent;
  while (ts.isParenthesizedExpression(user)) user = user.parent;
  if (ts.isCallExpression(user) && INTEGERS.includes(user.expression.getText())) return;
  if (ts.isBinaryExpression(user) && /^(&|\||\^|<<|>>>)$/.test(user.operatorToken.getText())) return;
  throw new KernelError(node, 'run as written, this may be negative; wrap it in u32()');
}

/** Run as written, a product past 2^53 has lost its low bits before anything wraps it. */
function requireExactProduct(scope: Scope, node: ts.Node, factors: readonly Expr[]): void {
  const isSmall = (factor: Expr): boolean =>
    factor.kind === 'constant'
      ? isSmall(scope.unit.constants[factor.name].value)
      : factor.kind === 'literal' && Math.abs(factor.value) <= 2 ** 20;
  let user = node.parent;
  while (
    ts.isParenthesizedExpression(user) ||
    (ts.isBinaryExpression(user) && /^[-+]$/.test(user.operatorToken.getText()))
  )
    user = user.parent;
  if (ts.isCallExpression(user) && INTEGERS.includes(user.expression.getText()) && !factors.some(isSmall)) {
    throw new KernelError(node, 'run as written, this product may be rounded before it wraps; use mul32');
  }
}

export function operate(node: ts.Node, written: string, left: Expr, right: Expr): Expr {
  const [op, takes, compares] = OPERATORS[written] ?? [];
  if (!takes?.includes(left.type)) {
    throw new KernelError(node, `${written} does not apply to ${left.type} in a kernel${ADVICE[written] ?? ''}`);
  }
  return { kind: 'binary', type: compares ? 'bool' : left.type, op, left, right };
}

export function binary(scope: Scope, node: ts.BinaryExpression, hint?: Type): Expr {
  const written = node.operatorToken.getText();
  const [left, right] = /^(<<|>>>?)$/.test(written)
    ? [expression(scope, node.left, hint), typed(scope, node.right, 'u32')]
    : matchingPair(scope, node.left, node.right, hint === 'bool' ? undefined : hint);
  const result = operate(node, written, left, right);
  if (result.type === 'u32' && /^(&|\||\^|<<)$/.test(written)) requireUnsigned(scope, node);
  if (written === '*' && INTEGERS.includes(result.type)) requireExactProduct(scope, node, [left, right]);
  return result;
}

export function unary(scope: Scope, node: ts.PrefixUnaryExpression, hint?: Type): Expr {
  const op = ts.tokenToString(node.operator);
  if (op !== '-' && op !== '!' && op !== '~') throw unsupported(node);
  const of = expression(scope, node.operand, hint);
  const takes = { '-': ['f32', 'i32'], '!': ['bool'], '~': INTEGERS }[op];
  if (!takes.includes(of.type)) throw new KernelError(node, `${op} does not apply to ${of.type} in a kernel`);
  if (of.type === 'u32') requireUnsigned(scope, node);
  return { kind: 'unary', type: of.type, op, of };
}

export function choice(scope: Scope, node: ts.ConditionalExpression, hint?: Type): Expr {
  const test = typed(scope, node.condition, 'bool');
  const [yes, no] = matchingPair(innerScope(scope, '?:'), node.whenTrue, node.whenFalse, hint);
  if (holdsLanes(scope.unit, yes.type)) {
    // Each lane would need four values of its own.
    if (scope.within === 'lanes')
      throw new KernelError(node, 'inside lanes, choose between elements, not between Lanes');
    scope.conduct.branches = true;
  }
  return { kind: 'select', type: yes.type, test, yes, no };
}
