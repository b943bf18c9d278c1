/** Statements and functions, for all languages of the C family. */

import type { Block, Func, Program, Statement } from '../ir.ts';
import type { Dialect, Site } from './dialect.ts';
import { printExpression } from './expressions.ts';

export function commentLines(text: string | undefined): string[] {
  return text === undefined ? [] : text.split('\n').map((line) => `// ${line}`.trimEnd());
}

export function indent(lines: readonly string[]): string[] {
  return lines.flatMap((line) => line.split('\n')).map((line) => `  ${line}`);
}

/** A statement that fits in the head of a `for`, without its semicolon. */
function simple(site: Site, statement: Exclude<Statement, { kind: 'if' | 'loop' }>): string {
  const { dialect } = site;
  switch (statement.kind) {
    case 'declare':
      return dialect.declare(statement, dialect.name(statement.name), printExpression(site, statement.value));
    case 'array':
      return dialect.array(dialect.name(statement.name), statement.length);
    case 'assign': {
      const { target } = statement;
      const value = printExpression(site, statement.value);
      if (target.kind === 'word')
        return dialect.store(target.type, target.arena, printExpression(site, target.index), value);
      return `${printExpression(site, target)} = ${value}`;
    }
    case 'do':
      return printExpression(site, statement.call);
    case 'return':
      return statement.value ? `return ${printExpression(site, statement.value)}` : 'return';
    default:
      return statement.kind;
  }
}

function conditional(site: Site, { test, yes, no }: Extract<Statement, { kind: 'if' }>): string[] {
  const opening = [`if (${printExpression(site, test)}) {`, ...indent(blockLines(site, yes))];
  if (no.length === 0) return [...opening, '}'];
  if (no.length > 1 || no[0].kind !== 'if') return [...opening, '} else {', ...indent(blockLines(site, no)), '}'];
  const [next, ...rest] = conditional(site, no[0]);
  return [...opening, `} else ${next}`, ...rest];
}

function statementLines(site: Site, statement: Statement): string[] {
  if (statement.kind === 'if') return conditional(site, statement);
  if (statement.kind !== 'loop') return [`${simple(site, statement)};`.replace(/^(\{[\s\S]*\});$/, '$1')];
  const test = printExpression(site, statement.test);
  const [start, step] = [statement.start, statement.step].map(
    (part) => part && statementLines(site, part)[0].slice(0, -1),
  );
  return [
    start ? `for (${start}; ${test}; ${step}) {` : `while (${test}) {`,
    ...indent(blockLines(site, statement.body)),
    '}',
  ];
}

function blockLines(site: Site, block: Block): string[] {
  return block.flatMap((statement) => [...commentLines(statement.comment), ...statementLines(site, statement)]);
}

export function printFunction(program: Program, dialect: Dialect, func: Func): string {
  const body = blockLines({ program, dialect, func }, func.body);
  return [...commentLines(func.doc), `${dialect.signature(func)} {`, ...indent(body), '}'].join('\n');
}
