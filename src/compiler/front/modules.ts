/** Reads kernel modules. All share one namespace, as they will on a GPU, so a name is enough to find a thing. */

import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import ts from 'typescript';
import * as lang from '../../lang/index.ts';

export type Declaration =
  ts.FunctionDeclaration | ts.InterfaceDeclaration | ts.TypeAliasDeclaration | ts.VariableDeclaration;

export interface Modules {
  readonly declarations: ReadonlyMap<string, Declaration>;
  /** Every name that the modules use, local ones too. */
  readonly names: ReadonlySet<string>;
  /** The names of the functions that the entry module exports. */
  readonly stages: readonly string[];
}

/** Something in a kernel that is outside the kernel language. */
export class KernelError extends Error {
  constructor(node: ts.Node, reason: string, position: number = node.getStart()) {
    const file = node.getSourceFile();
    const { line, character } = file.getLineAndCharacterOfPosition(position);
    super(`${file.fileName}:${line + 1}:${character + 1}: ${reason}`);
  }
}

export function unsupported(node: ts.Node): KernelError {
  return new KernelError(
    node,
    `${ts.SyntaxKind[node.kind]} is not in the kernel language: ${node.getText().split('\n')[0]}`,
  );
}

export function argumentsOf(node: ts.CallExpression, count: number): readonly ts.Expression[] {
  if (node.arguments.length === count) return node.arguments;
  const wanted = count === 1 ? '1 argument' : `${count} arguments`;
  throw new KernelError(node, `${node.expression.getText()} takes ${wanted}, not ${node.arguments.length}`);
}

/** The text of the comment that stands just before a node, without its markers or tags. */
export function commentOf(node: ts.Node): string | undefined {
  const holder = ts.isVariableDeclaration(node) ? node.parent.parent : node;
  const before = holder.getSourceFile().text.slice(holder.getFullStart(), holder.getStart());
  const lines = (before.split(/\n\s*\n/).at(-1) ?? '').split('\n');
  const text = lines.map((line) => line.replace(/^\s*(\/\*\*|\*\/|\*|\/\/)?\s?|\s*\*\/$/g, '').replace(/^@\w+$/, ''));
  return text.join('\n').trim() || undefined;
}

function declarationsIn(statement: ts.Statement): readonly Declaration[] {
  if (
    ts.isFunctionDeclaration(statement) ||
    ts.isInterfaceDeclaration(statement) ||
    ts.isTypeAliasDeclaration(statement)
  ) {
    return [statement];
  }
  if (ts.isVariableStatement(statement) && statement.declarationList.flags & ts.NodeFlags.Const) {
    return statement.declarationList.declarations;
  }
  throw new KernelError(statement, 'a kernel module holds only functions, interfaces, type aliases and constants');
}

function exportedNames(statement: ts.Statement): string[] {
  if (ts.isExportDeclaration(statement) && statement.exportClause && ts.isNamedExports(statement.exportClause)) {
    return statement.exportClause.elements.map((element) => element.name.text);
  }
  const exported =
    ts.isFunctionDeclaration(statement) && ts.getCombinedModifierFlags(statement) & ts.ModifierFlags.Export;
  return exported && statement.name ? [statement.name.text] : [];
}

function refuseRenaming(node: ts.Node): void {
  const renames =
    ts.isNamespaceImport(node) ||
    ts.isNamespaceExport(node) ||
    (ts.isImportClause(node) && node.name) ||
    ((ts.isImportSpecifier(node) || ts.isExportSpecifier(node)) && node.propertyName);
  if (renames) {
    throw new KernelError(node, 'kernels import and export a thing under its own name');
  }
  node.forEachChild(refuseRenaming);
}

function parse(path: string): ts.SourceFile {
  const file = ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true);
  const [fault] = (file as ts.SourceFile & { parseDiagnostics: ts.DiagnosticWithLocation[] }).parseDiagnostics;
  if (fault) throw new KernelError(file, ts.flattenDiagnosticMessageText(fault.messageText, ' '), fault.start);
  return file;
}

/** Names that all targets can spell. That leaves those with `$` to the printers. */
function collectNames(node: ts.Node, names: Set<string>): void {
  if (ts.isIdentifier(node)) {
    if (!/^(?!__)\w+$/.test(node.text)) {
      throw new KernelError(node, 'a name has only ASCII letters, digits and _, and does not start with __');
    }
    names.add(node.text);
  }
  node.forEachChild((child) => collectNames(child, names));
}

/** Every Wasm module exports `stack` and `initialise`. */
function isReserved(name: string): boolean {
  return (
    name in lang ||
    name in Object.prototype ||
    ['f32', 'bool', 'Lanes', 'Ref', 'Layout', 'stack', 'initialise'].includes(name)
  );
}

export function readModules(entry: string): Modules {
  const declarations = new Map<string, Declaration>();
  const names = new Set<string>();
  const files = new Map<string, ts.SourceFile>();

  function visit(path: string): void {
    if (files.has(path) || /[\\/]lang[\\/]index\.ts$/.test(path)) return;
    const file = parse(path);
    files.set(path, file);
    collectNames(file, names);
    for (const statement of file.statements) {
      if (ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement)) {
        refuseRenaming(statement);
        const from = (statement.moduleSpecifier as ts.StringLiteral | undefined)?.text;
        if (from === undefined) continue;
        if (!from.endsWith('.ts'))
          throw new KernelError(statement, 'a kernel imports only the language and other kernels');
        const imported = resolve(dirname(path), from);
        if (!existsSync(imported)) throw new KernelError(statement, `there is no file ${imported}`);
        visit(imported);
        continue;
      }
      for (const declaration of declarationsIn(statement)) {
        const name = declaration.name?.getText() ?? '';
        if (isReserved(name)) throw new KernelError(declaration, `the name ${name} is reserved`);
        const other = declarations.get(name)?.getSourceFile().fileName;
        if (other)
          throw new KernelError(declaration, `${name} is also declared in ${other}; kernels share one namespace`);
        declarations.set(name, declaration);
      }
    }
  }

  visit(resolve(entry));
  const exported = files.get(resolve(entry))?.statements.flatMap(exportedNames) ?? [];
  return {
    declarations,
    names,
    stages: exported.filter((name) => declarations.get(name)?.kind === ts.SyntaxKind.FunctionDeclaration),
  };
}
