/**
 * Runs four items of a stage at once, one in each lane. A mask says which lanes are at the current statement. Both
 * sides of an `if` run, each under its own mask, unless no lane takes it. Work that cannot be shared, such as a
 * loop, belongs in an `@outlined` function, which is called for one lane after another.
 */

import { type Block, type Expr, type Func, nodesOf, type Statement } from '../ir.ts';
import type { Frame, Named } from './context.ts';
import { lower, lowerLeaf, storageOf, wordOf } from './expressions.ts';
import { scatter } from './gather.ts';
import { binary, unary } from './instructions.ts';
import { callOutlined, declare, newVariable } from './statements.ts';
import { inMemory, load, newLocal, type Storage, storageFor, store } from './storage.ts';
import { constant, flatten, type Leaf, mapTree, STACK, type Value } from './values.ts';

type Masked = Frame & { readonly mask: Leaf };

interface Call {
  readonly callee: Func;
  /** The lanes that made the call. */
  readonly mask: Leaf;
  only?: Value;
  result?: Storage;
}

function ifAny(frame: Frame, mask: Leaf, body: (inner: Masked) => void): void {
  frame.out.emit(`(if (v128.any_true ${mask.code}) (then`);
  body({ ...frame, mask });
  frame.out.emit('))');
}

/** Returns the lanes that go on, if any can. */
function branch(frame: Masked, call: Call, { test, yes, no }: Extract<Statement, { kind: 'if' }>): Leaf | undefined {
  const { out, mask } = frame;
  const chosen = lowerLeaf(frame, test);
  if (chosen.known && !chosen.wide) return lowerBlock(frame, call, chosen.known[0] ? yes : no);
  const goingOn = newLocal(out, 'bool', true);
  store(out, goingOn, constant('bool', [0]));
  let [anyGoesOn, allGoOn] = [false, true];
  for (const [block, takers] of [
    [yes, chosen],
    [no, unary(out, '!', chosen)],
  ] as const) {
    const entering = binary(out, '&&', 'bool', mask, takers);
    const run = (inner: Masked): void => {
      const after = lowerBlock(inner, call, block);
      if (after) store(out, goingOn, binary(out, '||', 'bool', load(out, goingOn) as Leaf, after));
      anyGoesOn ||= after !== undefined;
      allGoOn &&= after === entering;
    };
    if (block.length > 0) ifAny(frame, entering, run);
    else run({ ...frame, mask: entering });
  }
  return allGoOn ? mask : anyGoesOn ? (load(out, goingOn) as Leaf) : undefined;
}

function leave(frame: Masked, call: Call, value: Value): void {
  if (frame.mask === call.mask) {
    call.only = value;
    return;
  }
  const isFirst = call.result === undefined;
  call.result ??= newVariable(frame, call.callee.result);
  store(frame.out, call.result, value, isFirst ? undefined : frame.mask);
}

function isWordStore(
  statement: Statement,
): statement is Statement & { target: Extract<Expr, { kind: 'word' }>; value: Expr } {
  return statement.kind === 'assign' && statement.target.kind === 'word';
}

/** The stores that a block starts with and that can be done as one, since none of the later ones reads memory. */
function leadingStores(block: Block): { target: Extract<Expr, { kind: 'word' }>; value: Expr }[] {
  const reads = (part: unknown): boolean => [...nodesOf(part)].some(({ kind }) => kind === 'word' || kind === 'call');
  const end = block.findIndex((next, i) => !isWordStore(next) || (i > 0 && reads([next.target.index, next.value])));
  return block.slice(0, end < 0 ? undefined : end).filter(isWordStore);
}

function lowerBlock(frame: Masked, call: Call, block: Block): Leaf | undefined {
  const { out, mask } = frame;
  const [statement] = block;
  if (statement === undefined) return mask;
  const stores = leadingStores(block);
  if (stores.length > 0) {
    scatter(
      frame,
      stores.map(({ target }) => wordOf(frame, target)),
      stores.map(({ value }) => lowerLeaf(frame, value)),
    );
    return lowerBlock(frame, call, block.slice(stores.length));
  }

  let after: Leaf | undefined = mask;
  if (statement.kind === 'declare') declare(frame, statement);
  else if (statement.kind === 'assign')
    store(out, storageOf(frame, statement.target) as Storage, lower(frame, statement.value), mask);
  else if (statement.kind === 'do') lower(frame, statement.call);
  else if (statement.kind === 'if') after = branch(frame, call, statement);
  else if (statement.kind === 'return')
    return void leave(frame, call, statement.value ? lower(frame, statement.value) : []);
  if (after === undefined || block.length === 1) return after;
  if (after === mask) return lowerBlock(frame, call, block.slice(1));

  // Some lanes have returned.
  const goingOn = newLocal(out, 'bool', true);
  store(out, goingOn, constant('bool', [0]));
  let last: Leaf | undefined;
  ifAny(frame, after, (inner) => {
    last = lowerBlock(inner, call, block.slice(1));
    if (last) store(out, goingOn, last);
  });
  return last && (load(out, goingOn) as Leaf);
}

export function inlineMasked(caller: Masked, callee: Func, names: Map<string, Named>): Value {
  const unshared = [...nodesOf(callee.body)].some(
    (node) => node.kind === 'loop' || node.kind === 'array' || ('type' in node && node.type.startsWith('Lanes')),
  );
  if (unshared)
    throw new Error(`${callee.name} has a loop, an array or lanes, so four items cannot share it; mark it @outlined`);
  const call: Call = { callee, mask: caller.mask };
  lowerBlock({ ...caller, names }, call, callee.body);
  return call.result ? load(caller.out, call.result) : (call.only ?? []);
}

/** Arguments and results pass through memory, where a lane can be picked by a number. */
export function callForEachLane(frame: Masked, callee: Func, args: readonly Value[]): Value {
  const { out, module } = frame;
  const offsets = new Map<unknown, number>();
  const spill = (type: string): Storage =>
    storageFor(module.program, type, true, (scalar) => {
      const offset = module.reserve(16);
      const slot = inMemory(`offset=${offset} ${STACK}`, scalar, true);
      offsets.set(slot, offset);
      return slot;
    });
  const [passed, result] = [callee.parameters.map(({ type }) => spill(type)), spill(callee.result)];
  store(out, passed, args);

  const [left, again] = [newLocal(out, 'u32', false), out.label()];
  out.emit(`${left.set} (i32x4.bitmask ${frame.mask.code}))`);
  out.emit(`(loop ${again} (if ${left.get} (then`);
  const lane = out.compute('u32', false, `(i32.add ${STACK} (i32.shl (i32.ctz ${left.get}) (i32.const 2)))`);
  const own = (storage: Storage): Storage =>
    mapTree(storage, (slot) => inMemory(`offset=${offsets.get(slot)} ${lane.code}`, slot.type, false));
  // A boolean is 0 or 1 alone, and 0 or -1 in a lane.
  const negated = (value: Value): Leaf[] =>
    flatten(value).map((leaf) =>
      leaf.type === 'bool' ? out.compute('bool', false, `(i32.sub (i32.const 0) ${leaf.code})`) : leaf,
    );
  store(
    out,
    own(result),
    negated(callOutlined({ ...frame, mask: undefined }, callee, negated(load(out, own(passed))))),
  );
  out.emit(`${left.set} (i32.and ${left.get} (i32.sub ${left.get} (i32.const 1))))`);
  out.emit(`(br ${again}))))`);
  return load(out, result);
}
