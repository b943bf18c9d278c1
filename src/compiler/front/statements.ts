import ts from 'typescript';
import { STACK_BYTES } from '../../engine/memory.ts';
import type { Block, Expr, Statement } from '../ir.ts';
import { call } from './calls.ts';
import { arenaWord, expression, typed } from './expressions.ts';
import { argumentsOf, commentOf, KernelError, unsupported } from './modules.ts';
import { operate } from './operators.ts';
import { recordOf, typeOf, wrappedBy } from './types.ts';
import { innerScope, type Local, type Scope } from './unit.ts';

/** No name hides another, since targets differ in where a new name starts to apply. */
export function addLocal(scope: Scope, name: ts.BindingName, local: Local): string {
  if (!ts.isIdentifier(name)) throw unsupported(name);
  if (scope.locals.has(name.text)) throw new KernelError(name, `${name.text} hides another variable; rename it`);
  scope.locals.set(name.text, local);
  return name.text;
}

function argumentOf(callee: string, node: ts.Expression): ts.Expression | undefined {
  return ts.isCallExpression(node) && node.expression.getText() === callee ? argumentsOf(node, 1)[0] : undefined;
}

function declaration(scope: Scope, list: ts.VariableDeclarationList): Statement {
  const [node] = list.declarations;
  if (list.declarations.length > 1 || !node.initializer || !(list.flags & ts.NodeFlags.BlockScoped)) {
    throw new KernelError(list, 'declare one variable at a time, with const or let, and give it a value');
  }
  const length = argumentOf('localWords', node.initializer);
  if (length) {
    const size = typed(scope, length, 'u32');
    const known = size.kind === 'constant' ? scope.unit.constants[size.name].value : size;
    if (known.kind !== 'literal' || known.value < 1 || 4 * known.value > STACK_BYTES) {
      throw new KernelError(length, `an array's length is a constant from 1 to ${STACK_BYTES / 4}`);
    }
    return { kind: 'array', name: addLocal(scope, node.name, { type: 'u32', binding: 'array' }), length: size };
  }
  const initial = argumentOf('ref', node.initializer);
  const annotation = initial ? wrappedBy('Ref', node.type) : node.type;
  const source = initial ?? node.initializer;
  const value = annotation ? typed(scope, source, typeOf(scope.unit, annotation, node)) : expression(scope, source);
  if (initial) recordOf(scope.unit, value.type, initial);
  const binding = initial ? 'ref' : list.flags & ts.NodeFlags.Const ? 'const' : 'let';
  return { kind: 'declare', name: addLocal(scope, node.name, { type: value.type, binding }), binding, value };
}

function assignable(scope: Scope, node: ts.Expression): Expr {
  const target = expression(scope, node);
  const local = target.kind === 'field' && target.of.kind === 'variable' ? scope.locals.get(target.of.name) : undefined;
  if (target.kind === 'word') scope.conduct.writesMemory = true;
  const isLet = target.kind === 'variable' && scope.locals.get(target.name)?.binding === 'let';
  if (isLet || local?.binding === 'ref' || target.kind === 'word' || target.kind === 'element') return target;
  throw new KernelError(
    node,
    'only a let variable, a field of a Ref, an array element or an arena word can be assigned',
  );
}

function effect(scope: Scope, node: ts.Expression): Statement {
  if (ts.isPostfixUnaryExpression(node)) {
    const target = assignable(scope, node.operand);
    const op = node.operator === ts.SyntaxKind.PlusPlusToken ? '+' : '-';
    return {
      kind: 'assign',
      target,
      value: operate(node, op, target, { kind: 'literal', type: target.type, value: 1 }),
    };
  }
  if (ts.isBinaryExpression(node) && /^[-+*/]?=$/.test(node.operatorToken.getText())) {
    const target = assignable(scope, node.left);
    const value = typed(scope, node.right, target.type);
    const op = node.operatorToken.getText().slice(0, -1);
    return { kind: 'assign', target, value: op === '' ? value : operate(node, op, target, value) };
  }
  if (!ts.isCallExpression(node)) throw unsupported(node);
  if (node.expression.getText() !== 'storeLanes') return { kind: 'do', call: call(scope, node) };
  const [view, at, values] = argumentsOf(node, 3);
  const target = arenaWord(scope, view, at, true);
  scope.conduct.writesMemory = true;
  return { kind: 'assign', target, value: typed(scope, values, target.type) };
}

function loopBody(scope: Scope, node: ts.Statement): Block {
  scope.conduct.loops = true;
  return block({ ...scope, inLoop: true }, node);
}

function forLoop(outer: Scope, node: ts.ForStatement): Statement {
  const { initializer, condition, incrementor } = node;
  if (!initializer || !ts.isVariableDeclarationList(initializer) || !condition || !incrementor) {
    throw new KernelError(node, 'a for loop has a declaration, a test and a step; otherwise use while');
  }
  const scope = innerScope(outer);
  const start = declaration(scope, initializer);
  return {
    kind: 'loop',
    start,
    test: typed(scope, condition, 'bool'),
    step: effect(scope, incrementor),
    body: loopBody(scope, node.statement),
  };
}

function statement(scope: Scope, node: ts.Statement): Statement {
  if (ts.isVariableStatement(node)) return declaration(scope, node.declarationList);
  if (ts.isExpressionStatement(node)) return effect(scope, node.expression);
  if (ts.isIfStatement(node)) {
    const no = node.elseStatement ? block(scope, node.elseStatement) : [];
    return { kind: 'if', test: typed(scope, node.expression, 'bool'), yes: block(scope, node.thenStatement), no };
  }
  if (ts.isWhileStatement(node))
    return { kind: 'loop', test: typed(scope, node.expression, 'bool'), body: loopBody(scope, node.statement) };
  if (ts.isForStatement(node)) return forLoop(scope, node);
  if (ts.isBreakOrContinueStatement(node) && !node.label) {
    if (!scope.inLoop) throw new KernelError(node, 'this is outside any loop');
    return { kind: ts.isBreakStatement(node) ? 'break' : 'continue' };
  }
  if (!ts.isReturnStatement(node)) throw unsupported(node);
  if ((node.expression === undefined) !== (scope.result === 'void')) {
    throw new KernelError(node, `this function returns ${scope.result === 'void' ? 'nothing' : `a ${scope.result}`}`);
  }
  return { kind: 'return', value: node.expression && typed(scope, node.expression, scope.result) };
}

function breaksOut(body: Block): boolean {
  return body.some((part) => part.kind === 'break' || (part.kind === 'if' && breaksOut([...part.yes, ...part.no])));
}

export function reachesEnd(body: Block): boolean {
  return body.every((part) => {
    if (part.kind === 'if') return reachesEnd(part.yes) || reachesEnd(part.no);
    if (part.kind === 'loop') return part.test.kind !== 'literal' || part.test.value === 0 || breaksOut(part.body);
    return part.kind !== 'return';
  });
}

export function block(outer: Scope, node: ts.Statement): Block {
  const scope = innerScope(outer);
  return (ts.isBlock(node) ? node.statements : [node]).map((part) => {
    const result = statement(scope, part);
    const straight = result.kind === 'return' || (result.kind === 'declare' && result.binding === 'const');
    scope.conduct.branches ||= !straight;
    return { ...result, comment: commentOf(part) };
  });
}
