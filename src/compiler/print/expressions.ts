/** Expressions, for all languages of the C family. */

import type { Expr, Operator } from '../ir.ts';
import type { ExprOf, Site } from './dialect.ts';

const TIGHTNESS: Partial<Record<Operator, number>> = {
  '*': 4,
  '/': 4,
  '+': 3,
  '-': 3,
  '<': 2,
  '<=': 2,
  '>': 2,
  '>=': 2,
  '==': 2,
  '!=': 2,
  '&&': 1,
  '||': 1,
};

/** Brackets go wherever any of the languages wants them. WGSL gives bit operators no precedence at all. */
function needsBrackets(outer: Operator, inner: Operator, onLeft: boolean): boolean {
  const [around, within] = [TIGHTNESS[outer], TIGHTNESS[inner]];
  if (around === undefined || within === undefined || within < around) return true;
  return within === around && !(onLeft && (around > 2 || (around === 1 && outer === inner)));
}

/** Text, with its outermost operator if it has one. */
interface Printed {
  readonly text: string;
  readonly op?: Operator;
}

function binary(site: Site, expr: ExprOf<'binary'>): Printed {
  const [left, right] = [print(site, expr.left), print(site, expr.right)];
  const side = ({ text, op }: Printed, onLeft: boolean): string =>
    op && needsBrackets(expr.op, op, onLeft) ? `(${text})` : text;
  const special = site.dialect.operator(expr.op, expr.left.type, side(left, true), side(right, false), site.func);
  return special ? { text: special } : { text: `${side(left, true)} ${expr.op} ${side(right, false)}`, op: expr.op };
}

function tight(site: Site, expr: Expr): string {
  const { text, op } = print(site, expr);
  return op || /^[-!~]/.test(text) ? `(${text})` : text;
}

function isReference(site: Site, name: string): boolean {
  return site.func?.parameters.some((parameter) => parameter.name === name && parameter.byReference) ?? false;
}

function call(site: Site, { name, args }: ExprOf<'call'>): string {
  const { dialect } = site;
  const callee = site.program.functions[name];
  const passed = args.map((arg, i) =>
    callee.parameters[i].byReference && arg.kind === 'variable'
      ? dialect.reference(dialect.name(arg.name), isReference(site, arg.name))
      : printExpression(site, arg),
  );
  return `${dialect.name(name)}(${[...dialect.leadingArguments(callee), ...passed].join(', ')})`;
}

function unary(site: Site, { op, of, type }: ExprOf<'unary'>): Printed {
  if (op === '!' || type === 'f32') return { text: `${op}${tight(site, of)}` };
  const left: Expr = { kind: 'literal', type, value: op === '-' ? 0 : type === 'u32' ? 0xffffffff : -1 };
  return binary(site, { kind: 'binary', type, op: op === '-' ? '-' : '^', left, right: of });
}

function knownIndex(site: Site, expr: Expr): number | undefined {
  if (expr.kind === 'variable' && expr.name === site.lane?.name) return site.lane.value;
  return expr.kind === 'literal' ? expr.value : undefined;
}

function atom(site: Site, expr: Exclude<Expr, { kind: 'binary' | 'unary' }>): string {
  const { dialect } = site;
  const plain = (part: Expr): string => printExpression(site, part);
  switch (expr.kind) {
    case 'literal':
      return dialect.literal(expr.type, expr.value);
    case 'constant':
      return dialect.name(expr.name);
    case 'variable':
      if (expr.name === site.lane?.name) return dialect.literal('u32', site.lane.value);
      return isReference(site, expr.name) ? dialect.dereference(dialect.name(expr.name)) : dialect.name(expr.name);
    case 'uniform':
      return dialect.uniform(expr.name, expr.type);
    case 'select':
      return dialect.select(expr.type, plain(expr.test), plain(expr.yes), plain(expr.no));
    case 'builtin':
      return dialect.builtin(expr.name, expr.args.map(plain), expr.args[0].type);
    case 'call':
      return call(site, expr);
    case 'record':
      return dialect.construct(expr.type, expr.fields.map(plain));
    case 'field':
      return `${tight(site, expr.of)}.${dialect.field(expr.name)}`;
    case 'lanes': {
      const copies = [0, 1, 2, 3].map((value) =>
        printExpression({ ...site, lane: { name: expr.index, value } }, expr.each),
      );
      return dialect.construct(expr.type, copies);
    }
    case 'lane':
      return dialect.lane(expr.of.type, tight(site, expr.of), knownIndex(site, expr.index) ?? plain(expr.index));
    case 'element':
      return `${dialect.name(expr.array)}[${plain(expr.index)}]`;
    case 'word':
      return dialect.load(expr.type, expr.arena, plain(expr.index));
  }
}

function print(site: Site, expr: Expr): Printed {
  if (expr.kind === 'binary') return binary(site, expr);
  return expr.kind === 'unary' ? unary(site, expr) : { text: atom(site, expr) };
}

export function printExpression(site: Site, expr: Expr): string {
  return print(site, expr).text;
}
