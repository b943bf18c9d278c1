/** Module-level constants: numbers, records of numbers, layouts, arenas and uniforms. */

import ts from 'typescript';
import { BOOL, F32, type Layout, layout, U32 } from '../../lang/index.ts';
import { type Expr, isScalar, type Type } from '../ir.ts';
import { argumentsOf, commentOf, KernelError } from './modules.ts';
import { recordOf, typeOf, wrappedBy } from './types.ts';
import { coin, readDefinition, type Unit } from './unit.ts';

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

function partOf(whole: unknown, name: string, user: ts.Node): unknown {
  if (!Object.hasOwn(whole as object, name)) throw new KernelError(user, `this constant has no field ${name}`);
  return (whole as Record<string, unknown>)[name];
}

/** The value that a constant expression has when the kernels run as written. It is rounded once, where it is used. */
export function evaluate(unit: Unit, node: ts.Expression): unknown {
  const number = (operand: ts.Expression): number => evaluate(unit, operand) as number;
  if (ts.isNumericLiteral(node)) return Number(node.text);
  if (node.kind === ts.SyntaxKind.TrueKeyword || node.kind === ts.SyntaxKind.FalseKeyword)
    return node.getText() === 'true';
  if (ts.isParenthesizedExpression(node)) return evaluate(unit, node.expression);
  if (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.MinusToken) return -number(node.operand);
  if (ts.isBinaryExpression(node) && node.operatorToken.getText() in FOLDS) {
    return FOLDS[node.operatorToken.getText()](number(node.left), number(node.right));
  }
  if (ts.isPropertyAccessExpression(node)) return partOf(evaluate(unit, node.expression), node.name.text, node);
  if (ts.isObjectLiteralExpression(node) && node.properties.every(ts.isPropertyAssignment)) {
    const parts = node.properties.filter(ts.isPropertyAssignment);
    return Object.fromEntries(parts.map((part) => [part.name.getText(), evaluate(unit, part.initializer)]));
  }
  if (ts.isCallExpression(node) && node.expression.getText() === 'layout') {
    const parts = evaluate(unit, argumentsOf(node, 1)[0]) as Record<string, Layout<unknown>>;
    if (!Object.values(parts).every((part) => Array.isArray(part.fields))) {
      throw new KernelError(node, 'each field of a layout is F32, U32, BOOL or another layout');
    }
    return layout(parts);
  }
  const initializer = globalNamed(unit, node.getText())?.initializer;
  if (initializer) return readDefinition(unit, node, () => evaluate(unit, initializer));
  if (SCALAR_LAYOUTS.has(node.getText())) return SCALAR_LAYOUTS.get(node.getText());
  throw new KernelError(node, `${node.getText()} is not a constant`);
}

export function literal(unit: Unit, value: unknown, type: Type, node: ts.Node): Expr {
  if (!isScalar(type)) {
    const fields = recordOf(unit, type, node).fields.map((field) =>
      literal(unit, partOf(value, field.name, node), field.type, node),
    );
    return { kind: 'record', type, fields };
  }
  const number = value as number;
  const fits = {
    f32: Number.isFinite(Math.fround(number)) && (number === 0 || Math.fround(number) !== 0),
    u32: number >>> 0 === number,
    i32: (number | 0) === number,
    bool: typeof value === 'boolean',
  };
  if (!fits[type]) throw new KernelError(node, `${number} is not a ${type}`);
  return { kind: 'literal', type, value: type === 'f32' ? Math.fround(number) : number + 0 };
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

/** TypeScript cannot tell `F32` from `U32`, and run as written it is the layout that decides. */
function requireMatch(unit: Unit, shape: Layout<unknown> | undefined, type: Type, path: string, user: ts.Node): void {
  const fields = unit.records[type]?.fields;
  if (fields ? shape?.fields?.length !== fields.length : shape?.scalar !== type) {
    throw new KernelError(user, `the layout of ${path} does not match its type, ${type}`);
  }
  const parts = new Map(shape?.fields);
  for (const field of fields ?? [])
    requireMatch(unit, parts.get(field.name), field.type, `${path}.${field.name}`, user);
}

export function layoutNamed(unit: Unit, node: ts.Expression): { type: Type; shape: Layout<unknown> } {
  const annotation = wrappedBy('Layout', globalNamed(unit, node.getText())?.type);
  if (!annotation) throw new KernelError(node, `${node.getText()} is not a constant of type Layout<Record>`);
  const type = typeOf(unit, annotation, node);
  const shape = evaluate(unit, node) as Layout<unknown>;
  requireMatch(unit, shape, type, node.getText(), node);
  return { type, shape };
}

function uniformValue(unit: Unit, path: readonly string[], type: Type, user: ts.Node): Expr {
  if (!isScalar(type)) {
    const fields = unit.records[type].fields.map((field) =>
      uniformValue(unit, [...path, field.name], field.type, user),
    );
    return { kind: 'record', type, fields };
  }
  const [block] = path;
  const name = coin(unit, path.join('_'), path.join('.'), user);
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
  if (!declaration?.initializer || !path.every((part) => /^\w+$/.test(part))) return undefined;
  if (madeBy('layout', declaration)) {
    const name = [root, ...path]
      .join('_')
      .replace(/(?<=[a-z])(?=[A-Z])/g, '_')
      .toUpperCase();
    const value = literal(unit, evaluate(unit, node), 'u32', node);
    return namedConstant(unit, coin(unit, name, node.getText(), node), value);
  }
  if (path.length > 0) return undefined;
  const type = typeOf(unit, declaration.type, declaration);
  if (madeBy('uniforms', declaration)) {
    const [shape] = argumentsOf(declaration.initializer as ts.CallExpression, 1);
    requireMatch(unit, evaluate(unit, shape) as Layout<unknown>, recordOf(unit, type, declaration).name, root, shape);
    return uniformValue(unit, [root], type, node);
  }
  return namedConstant(
    unit,
    root,
    literal(unit, evaluate(unit, declaration.initializer), type, declaration),
    commentOf(declaration),
  );
}
