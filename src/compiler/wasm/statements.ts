import type { Block, Expr, Func, Statement, Type } from '../ir.ts';
import type { Frame, Named } from './context.ts';
import { locate, lower, lowerLeaf, storageOf } from './expressions.ts';
import { leavesOf, mapLeaves, STACK, shaped, type Value } from './values.ts';

/** Where the jumps of the statements being lowered lead. */
interface Exits {
  readonly call: { readonly label: string; readonly type: Type; result?: Value };
  readonly loop?: { readonly next: string; readonly after: string };
  /** Whether these statements run under a condition that is not known. */
  readonly conditional: boolean;
}

function newVariable(frame: Frame, type: Type): Value {
  return shaped(frame.module.program, type, (scalar, wide) => frame.out.variable(scalar, wide));
}

/** A record of this many scalars is too large for registers. */
const LARGE_RECORD: number = 7;

/**
 * Large mutable records live in memory. That frees registers, and keeps V8 from moving the work that makes their
 * values, divisions included, down into the loops that use them.
 */
function newMutable(frame: Frame, type: Type): Value {
  const variable = newVariable(frame, type);
  const leaves = leavesOf(variable);
  if (leaves.length < LARGE_RECORD || leaves.some((leaf) => leaf.wide)) return variable;
  const start = frame.module.reserve(16 * leaves.length);
  return mapLeaves(variable, (leaf, i) => ({
    ...leaf,
    home: `offset=${start + 16 * i} ${STACK}`,
    keptSpread: leaf.type === 'f32',
  }));
}

function assign(frame: Frame, target: Expr, value: Value): void {
  const inMemory = target.kind === 'word' || target.kind === 'element';
  frame.out.assign(inMemory ? locate(frame, target) : (storageOf(frame, target) as Value), value);
}

function leave(frame: Frame, { call, conditional }: Exits, value: Value): void {
  if (call.result === undefined && !conditional) {
    call.result = value;
    return;
  }
  call.result ??= newVariable(frame, call.type);
  frame.out.assign(call.result, value);
  frame.out.emit(`(br ${call.label})`);
}

function branch(frame: Frame, exits: Exits, statement: Extract<Statement, { kind: 'if' }>): boolean {
  const test = lowerLeaf(frame, statement.test);
  if (test.known) return lowerBlock(frame, exits, test.known[0] ? statement.yes : statement.no);
  const inner = { ...exits, conditional: true };
  frame.out.emit(`(if ${test.code} (then`);
  const yesGoesOn = lowerBlock(frame, inner, statement.yes);
  frame.out.emit(') (else');
  const noGoesOn = lowerBlock(frame, inner, statement.no);
  frame.out.emit('))');
  return yesGoesOn || noGoesOn;
}

function loop(frame: Frame, exits: Exits, { start, test, step, body }: Extract<Statement, { kind: 'loop' }>): void {
  const { out } = frame;
  const [again, next, after] = [out.label(), out.label(), out.label()];
  if (start) lowerStatement(frame, exits, start);
  out.emit(`(block ${after} (loop ${again}`);
  out.emit(`(br_if ${after} (i32.eqz ${lowerLeaf(frame, test).code})) (block ${next}`);
  lowerBlock(frame, { ...exits, loop: { next, after }, conditional: true }, body);
  out.emit(')');
  if (step) lowerStatement(frame, exits, step);
  out.emit(`(br ${again})))`);
}

/** Returns whether the next statement can be reached. */
function lowerStatement(frame: Frame, exits: Exits, statement: Statement): boolean {
  switch (statement.kind) {
    case 'declare': {
      const value = lower(frame, statement.value);
      const variable = statement.binding === 'const' ? undefined : newMutable(frame, statement.value.type);
      if (variable) frame.out.assign(variable, value);
      frame.names.set(statement.name, { kind: variable ? 'variable' : 'value', value: variable ?? value });
      return true;
    }
    case 'array': {
      const [length] = lowerLeaf(frame, statement.length).known as number[];
      frame.names.set(statement.name, { kind: 'array', offset: frame.module.reserve(4 * length) });
      return true;
    }
    case 'assign':
      assign(frame, statement.target, lower(frame, statement.value));
      return true;
    case 'do':
      lower(frame, statement.call);
      return true;
    case 'if':
      return branch(frame, exits, statement);
    case 'loop':
      loop(frame, exits, statement);
      return true;
    case 'break':
    case 'continue':
      frame.out.emit(`(br ${statement.kind === 'break' ? exits.loop?.after : exits.loop?.next})`);
      return false;
    case 'return':
      leave(frame, exits, statement.value ? lower(frame, statement.value) : []);
      return false;
  }
}

function lowerBlock(frame: Frame, exits: Exits, block: Block): boolean {
  return block.every((statement) => lowerStatement(frame, exits, statement));
}

/** Emits a function's body in place. */
export function inline(caller: Frame, callee: Func, args: readonly Named[]): Value {
  const names = new Map(callee.parameters.map(({ name }, i) => [name, args[i]]));
  const call: Exits['call'] = { label: caller.out.label(), type: callee.result };
  const opening = caller.out.lines.push('') - 1;
  lowerBlock({ ...caller, names }, { call, conditional: false }, callee.body);
  if (caller.out.lines.includes(`(br ${call.label})`, opening)) {
    caller.out.lines[opening] = `(block ${call.label}`;
    caller.out.emit(')');
  }
  return call.result ?? [];
}

export function lowerCall(frame: Frame, callee: Func, args: readonly Expr[]): Value {
  if (!callee.outlined) {
    const pass = (arg: Expr, i: number): Named =>
      callee.parameters[i].byReference
        ? { kind: 'variable', value: storageOf(frame, arg) as Value }
        : { kind: 'value', value: lower(frame, arg) };
    return inline(frame, callee, args.map(pass));
  }
  const passed = args.map((arg) => newVariable(frame, arg.type));
  frame.out.assign(
    passed,
    args.map((arg) => lower(frame, arg)),
  );
  frame.out.emit(
    `(call $${callee.name} ${leavesOf(passed)
      .map((leaf) => leaf.code)
      .join(' ')})`,
  );
  return frame.out.snapshot(frame.module.outline(callee));
}
