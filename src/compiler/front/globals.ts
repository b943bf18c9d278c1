/** Module-level constants: numbers, records of numbers, layouts, arenas and uniforms. */

import ts from 'typescript';
import { BOOL, F32, type Layout, layout, U32 } from '../../lang/index.ts';
import { type Expr, isScalar, type Type } from '../ir.ts';
import { commentOf, KernelError } from './modules.ts';
import { recordOf, typeOf, wrappedBy } from './types.ts';
import type { Unit } from './unit.ts';

const SCALAR_LAYOUTS: ReadonlyMap<string, unknown> = new Map(Object.entries({ F32, U32, BOOL }));

const FOLDS: Readonly<Record<string, (a: number, b: number) => number>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '**': (a, b) => a ** b,
};

/** Whether an expression is made of number literals alone. It takes the type that its place calls for. */
export function isPlainNumber(node: ts.Expression): boolean {
  if (ts.isParenthesizedExpression(node)) return isPlainNumber(node.expression);
  if (ts.isPrefixUnaryExpression(node))
    return node.operator === ts.SyntaxKind.MinusToken && isPlainNumber(node.operand);
  if (!ts.isBinaryExpression(node)) return ts.isNumericLiteral(node);
  return node.operatorToken.getText() in FOLDS && isPlainNumber(node.left) && isPlainNumber(node.right);
}

/** The value that a constant expression has when the kernels run as written. It is rounded once, where it is used. */
export function evaluate(unit: Unit, node: ts.Expression): unknown {
  const number = (operand: ts.Expression): number => evaluate(unit, operand) as number;
  if (ts.isNumericLiteral(node)) return Number(node.text);
  if (ts.isParenthesizedExpression(node)) return evaluate(unit, node.expression);
  if (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.MinusToken) return -number(node.operand);
  if (ts.isBinaryExpression(node) && node.operatorToken.getText() in FOLDS) {
    return FOLDS[node.operatorToken.getText()](number(node.left), number(node.right));
  }
  if (ts.isPropertyAccessExpression(node))
    return (evaluate(unit, node.expression) as Record<string, unknown>)[node.name.text];
  if (ts.isObjectLiteralExpression(node) && node.properties.every(ts.isPropertyAssignment)) {
    const parts = node.properties.filter(ts.isPropertyAssignment);
    return Object.fromEntries(parts.map((part) => [part.name.getText(), evaluate(unit, part.initializer)]));
  }
  if (ts.isCallExpression(node) && node.expression.getText() === 'layout') {
    return layout(evaluate(unit, node.arguments[0]) as Record<string, Layout<unknown>>);
  }
  const initializer = globalNamed(unit, node.getText())?.initializer;
  if (initializer) return evaluate(unit, initializer);
  if (SCALAR_LAYOUTS.has(node.getText())) return SCALAR_LAYOUTS.get(node.getText());
  throw new KernelError(node, `${node.getText()} is not a constant`);
}

export function literal(unit: Unit, value: unknown, type: Type, node: ts.Node): Expr {
  if (!isScalar(type)) {
    const parts = value as Record<string, unknown>;
    const fields = recordOf(unit, type, node).fields.map((field) => literal(unit, parts[field.name], field.type, node));
    return { kind: 'record', type, fields };
  }
  const number = value as number;
  const fits = {
    f32: Number.isFinite(Math.fround(number)),
    u32: number >>> 0 === number,
    i32: (number | 0) === number,
    bool: false,
  };
  if (!fits[type]) throw new KernelError(node, `${number} is not a ${type}`);
  return { kind: 'literal', type, value: type === 'f32' ? Math.fround(number) : number };
}

function globalNamed(unit: Unit, name: string): ts.VariableDeclaration | undefined {
  const declaration = unit.declarations.get(name);
  return declaration && ts.isVariableDeclaration(declaration) ? declaration : undefined;
}

function madeBy(maker: string, declaration: ts.VariableDeclaration | undefined): boolean {
  const initializer = declaration?.initializer;
  return initializer !== undefined && ts.isCallExpression(initializer) && initializer.expression.getText() === maker;
}

export function arenaNamed(unit: Unit, node: ts.Expression): string {
  if (!madeBy('arena', globalNamed(unit, node.getText())))
    throw new KernelError(node, `${node.getText()} is not an arena`);
  unit.arenas.add(node.getText());
  return node.getText();
}

export function layoutNamed(unit: Unit, node: ts.Expression): { type: Type; shape: Layout<unknown> } {
  const annotation = wrappedBy('Layout', globalNamed(unit, node.getText())?.type);
  if (!annotation) throw new KernelError(node, `${node.getText()} is not a constant of type Layout<Record>`);
  return { type: typeOf(unit, annotation, node), shape: evaluate(unit, node) as Layout<unknown> };
}

function uniformValue(unit: Unit, block: string, name: string, type: Type): Expr {
  if (!isScalar(type)) {
    const fields = unit.records[type].fields.map((field) =>
      uniformValue(unit, block, `${name}_${field.name}`, field.type),
    );
    return { kind: 'record', type, fields };
  }
  if (!unit.uniforms.some((uniform) => uniform.name === name)) unit.uniforms.push({ name, block, type });
  return { kind: 'uniform', type, name };
}

function namedConstant(unit: Unit, name: string, value: Expr, doc?: string): Expr {
  unit.constants[name] ??= { name, value, doc };
  return { kind: 'constant', type: value.type, name };
}

/** A use of a module-level name, or of `LAYOUT.words` or `LAYOUT.at.field`. Otherwise undefined. */
export function globalValue(unit: Unit, node: ts.Expression): Expr | undefined {
  const [root, ...path] = node.getText().split('.');
  const declaration = globalNamed(unit, root);
  if (!declaration?.initializer) return undefined;
  if (madeBy('layout', declaration)) {
    const name = [root, ...path]
      .join('_')
      .replace(/(?<=[a-z])(?=[A-Z])/g, '_')
      .toUpperCase();
    return namedConstant(unit, name, literal(unit, evaluate(unit, node), 'u32', node));
  }
  if (path.length > 0) return undefined;
  const type = typeOf(unit, declaration.type, declaration);
  if (madeBy('uniforms', declaration)) return uniformValue(unit, root, root, type);
  return namedConstant(
    unit,
    root,
    literal(unit, evaluate(unit, declaration.initializer), type, declaration),
    commentOf(declaration),
  );
}
