/** Drops the branches that pinned uniforms rule out, so that printed code holds only what its scene can reach. */

import type { Block, Expr, Func, Operator, Pins, Program, Statement } from '../ir.ts';

type Known = ReadonlyMap<string, number | undefined>;

const FOLDS: Readonly<Partial<Record<Operator, (a: number, b: number) => number>>> = {
  '==': (a, b) => Number(a === b),
  '!=': (a, b) => Number(a !== b),
  '&': (a, b) => (a & b) >>> 0,
  '>>': (a, b) => a >>> b,
};

class Pruner {
  private readonly program: Program;
  private readonly pins: Pins;
  private readonly pruned: Map<string, Func> = new Map();

  constructor(program: Program, pins: Pins) {
    [this.program, this.pins] = [program, pins];
  }

  /** The value of a boolean or a `u32`, if the pins settle it. `known` has those of a called function's parameters. */
  private valueOf(expr: Expr, known: Known = new Map()): number | undefined {
    if (expr.type !== 'bool' && expr.type !== 'u32') return undefined;
    switch (expr.kind) {
      case 'literal':
        return expr.value;
      case 'uniform':
        return this.pins[expr.name];
      case 'variable':
        return known.get(expr.name);
      case 'constant':
        return this.valueOf(this.program.constants[expr.name].value);
      case 'unary': {
        const value = expr.op === '!' ? this.valueOf(expr.of, known) : undefined;
        return value === undefined ? undefined : 1 - value;
      }
      case 'binary': {
        const [left, right] = [expr.left, expr.right].map((side) => this.valueOf(side, known));
        const settling = { '&&': 0, '||': 1 }[expr.op as string];
        if (settling !== undefined && (left === settling || right === settling)) return settling;
        if (left === undefined || right === undefined) return undefined;
        return settling === undefined ? FOLDS[expr.op]?.(left, right) : 1 - settling;
      }
      case 'call': {
        const { parameters, body } = this.func(expr.name);
        if (body[0]?.kind !== 'return' || body[0].value === undefined) return undefined;
        const passed = parameters.map(({ name }, i) => [name, this.valueOf(expr.args[i], known)] as const);
        return this.valueOf(body[0].value, new Map(passed));
      }
      default:
        return undefined;
    }
  }

  private statement(statement: Statement): Block {
    if (statement.kind === 'loop') return [{ ...statement, body: this.block(statement.body) }];
    if (statement.kind !== 'if') return [statement];
    const test = this.valueOf(statement.test);
    if (test === undefined) return [{ ...statement, yes: this.block(statement.yes), no: this.block(statement.no) }];
    const taken = this.block(test ? statement.yes : statement.no);
    // Its names could clash with later ones, unless nothing later runs.
    const needsScope = !leaves(taken) && taken.some(({ kind }) => kind === 'declare' || kind === 'array');
    return needsScope ? [{ kind: 'if', test: { kind: 'literal', type: 'bool', value: 1 }, yes: taken, no: [] }] : taken;
  }

  func(name: string): Func {
    const whole = this.program.functions[name];
    const pruned = this.pruned.get(name) ?? { ...whole, body: this.block(whole.body) };
    this.pruned.set(name, pruned);
    return pruned;
  }

  private block(block: Block): Block {
    const kept: Statement[] = [];
    for (const statement of block) if (!leaves(kept)) kept.push(...this.statement(statement));
    return kept;
  }
}

function leaves(block: Block): boolean {
  const kind = block.at(-1)?.kind;
  return kind === 'return' || kind === 'break' || kind === 'continue';
}

export function prune(program: Program, pins: Pins): Program {
  const pruner = new Pruner(program, pins);
  const functions = Object.keys(program.functions).map((name) => [name, pruner.func(name)]);
  return { ...program, functions: Object.fromEntries(functions) };
}
