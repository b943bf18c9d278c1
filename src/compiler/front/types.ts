/** Machine types come from the written annotations, since TypeScript's checker sees only `number`. */

import ts from 'typescript';
import { isScalar, lanesOf, laneType, type RecordType, type Type } from '../ir.ts';
import { commentOf, KernelError } from './modules.ts';
import { readDefinition, type Unit } from './unit.ts';

function declareRecord(unit: Unit, declaration: ts.InterfaceDeclaration): void {
  if (declaration.heritageClauses || declaration.typeParameters) {
    throw new KernelError(declaration, 'a record extends nothing and has no type parameters');
  }
  if (declaration.members.length === 0) throw new KernelError(declaration, 'a record has at least one field');
  const fields = declaration.members.map((member) => {
    const readonly = ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Readonly;
    if (!ts.isPropertySignature(member) || !ts.isIdentifier(member.name) || member.questionToken || !readonly) {
      throw new KernelError(member, "a record's members are readonly fields, and none is optional");
    }
    return { name: member.name.getText(), type: typeOf(unit, member.type, member), doc: commentOf(member) };
  });
  unit.records[declaration.name.text] = { name: declaration.name.text, fields, doc: commentOf(declaration) };
}

/** The `T` of an annotation `wrapper<T>`. */
export function wrappedBy(wrapper: string, node: ts.TypeNode | undefined): ts.TypeNode | undefined {
  return node && ts.isTypeReferenceNode(node) && node.typeName.getText() === wrapper
    ? node.typeArguments?.[0]
    : undefined;
}

/** `owner` is what should carry the annotation. */
export function typeOf(unit: Unit, node: ts.TypeNode | undefined, owner: ts.Node): Type {
  if (node === undefined) throw new KernelError(owner, 'this needs a type annotation');
  const name = node.getText();
  if (name === 'boolean') return 'bool';
  if (name !== 'bool' && isScalar(name)) return name;
  const lane = wrappedBy('Lanes', node);
  if (lane) return lanesType(unit, typeOf(unit, lane, node), node);

  const declaration = unit.declarations.get(name);
  if (declaration && ts.isTypeAliasDeclaration(declaration)) {
    return readDefinition(unit, node, () => typeOf(unit, declaration.type, declaration));
  }
  if (!declaration || !ts.isInterfaceDeclaration(declaration)) {
    throw new KernelError(
      node,
      `${name} is not a kernel type; use f32, u32, i32, boolean, Lanes or an interface of those`,
    );
  }
  if (!Object.hasOwn(unit.records, name)) readDefinition(unit, node, () => declareRecord(unit, declaration));
  return name;
}

/** A type, and the types of all that a value of it holds. */
export function typesWithin(unit: Unit, type: Type): Type[] {
  const lane = laneType(type);
  const parts = lane ? [lane] : (unit.records[type]?.fields.map((field) => field.type) ?? []);
  return [type, ...parts.flatMap((part) => typesWithin(unit, part))];
}

export function holdsLanes(unit: Unit, type: Type): boolean {
  return typesWithin(unit, type).some(laneType);
}

export function lanesType(unit: Unit, each: Type, user: ts.Node): Type {
  if (holdsLanes(unit, each)) throw new KernelError(user, 'lanes do not nest, even within a record');
  return lanesOf(each);
}

export function recordOf(unit: Unit, type: Type | undefined, user: ts.Node): RecordType {
  if (type === undefined) throw new KernelError(user, "this record's type is unknown here; add an annotation");
  if (!Object.hasOwn(unit.records, type)) throw new KernelError(user, `${type} is not a record`);
  return unit.records[type];
}
