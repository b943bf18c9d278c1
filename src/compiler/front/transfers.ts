/** Writes the functions that `read` and `write` stand for: one for each layout and arena. */

import type ts from 'typescript';
import type { Layout } from '../../lang/index.ts';
import { type Block, type Expr, type Func, isScalar, type Parameter, type Type } from '../ir.ts';
import { arenaNamed, layoutNamed } from './globals.ts';
import { coin, type Unit } from './unit.ts';

function whole(value: number): Expr {
  return { kind: 'literal', type: 'u32', value };
}

function wordAt(arena: string, type: Type, word: number): Expr {
  const at: Expr = { kind: 'variable', type: 'u32', name: 'at' };
  const stride: Expr = { kind: 'variable', type: 'u32', name: 'stride' };
  const step: Expr = word === 1 ? stride : { kind: 'binary', type: 'u32', op: '*', left: whole(word), right: stride };
  const index: Expr = word === 0 ? at : { kind: 'binary', type: 'u32', op: '+', left: at, right: step };
  return { kind: 'word', type: type === 'bool' ? 'u32' : type, arena, index };
}

/** The record's fields in its own order, each with its layout and first word. */
function placedFields(
  unit: Unit,
  type: Type,
  shape: Layout<unknown>,
  word: number,
): [string, Type, Layout<unknown>, number][] {
  const shapes = new Map(shape.fields);
  const at = shape.at as Record<string, number>;
  return unit.records[type].fields.map(({ name, type: part }) => [
    name,
    part,
    shapes.get(name) as Layout<unknown>,
    word + at[name],
  ]);
}

function loaded(unit: Unit, arena: string, type: Type, shape: Layout<unknown>, word: number): Expr {
  if (type === 'bool') return { kind: 'binary', type, op: '!=', left: wordAt(arena, type, word), right: whole(0) };
  if (isScalar(type)) return wordAt(arena, type, word);
  const fields = placedFields(unit, type, shape, word).map(([, ...field]) => loaded(unit, arena, ...field));
  return { kind: 'record', type, fields };
}

function stored(unit: Unit, arena: string, value: Expr, shape: Layout<unknown>, word: number): Block {
  if (isScalar(value.type)) {
    const asWord: Expr =
      value.type === 'bool' ? { kind: 'select', type: 'u32', test: value, yes: whole(1), no: whole(0) } : value;
    return [{ kind: 'assign', target: wordAt(arena, value.type, word), value: asWord }];
  }
  return placedFields(unit, value.type, shape, word).flatMap(([name, type, ...place]) =>
    stored(unit, arena, { kind: 'field', type, of: value, name }, ...place),
  );
}

export function transferFunction(
  unit: Unit,
  verb: 'read' | 'write',
  arenaNode: ts.Expression,
  layoutNode: ts.Expression,
): Func {
  const arena = arenaNamed(unit, arenaNode);
  const { type, shape } = layoutNamed(unit, layoutNode);
  const writes = verb === 'write';
  const words = [...layoutNode.getText().toLowerCase().split('_'), writes ? 'to' : 'from', arena];
  const spelling = verb + words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
  const name = coin(unit, spelling, `${verb}(${arena}, ${layoutNode.getText()})`, layoutNode);
  const parameter = (label: string, of: Type): Parameter => ({ name: label, type: of, byReference: false });
  unit.functions[name] ??= {
    name,
    doc: `Word k of the ${type} is ${arena}[at + k * stride].`,
    parameters: [parameter('at', 'u32'), parameter('stride', 'u32'), ...(writes ? [parameter('value', type)] : [])],
    result: writes ? 'void' : type,
    body: writes
      ? stored(unit, arena, { kind: 'variable', type, name: 'value' }, shape, 0)
      : [{ kind: 'return', value: loaded(unit, arena, type, shape, 0) }],
    outlined: false,
    unfused: false,
  };
  unit.conduct.set(name, { readsMemory: !writes, writesMemory: writes, branches: writes, loops: false });
  return unit.functions[name];
}
