import { type Expr, laneType, nodesOf, type Scalar } from '../ir.ts';
import { address, type Frame, type Named } from './context.ts';
import { binary, builtin, extractLane, laneByLane, select, shuffle, unary } from './instructions.ts';
import { lowerCall } from './statements.ts';
import { constant, type Leaf, leavesOf, mapLeaves, type Value, wasmType } from './values.ts';

type Of<Kind extends Expr['kind']> = Extract<Expr, { kind: Kind }>;

export function lowerLeaf(frame: Frame, expr: Expr): Leaf {
  return lower(frame, expr) as Leaf;
}

function fieldOf(frame: Frame, value: Value, expr: Of<'field'>): Value {
  const index = frame.module.program.records[expr.of.type].fields.findIndex((field) => field.name === expr.name);
  return (value as readonly Value[])[index];
}

/** Where a mutable variable or a part of one is kept. */
export function storageOf(frame: Frame, expr: Expr): Value | undefined {
  if (expr.kind === 'field') {
    const whole = storageOf(frame, expr.of);
    return whole && fieldOf(frame, whole, expr);
  }
  const named = expr.kind === 'variable' ? frame.names.get(expr.name) : undefined;
  return named?.kind === 'variable' ? named.value : undefined;
}

export function locate(frame: Frame, expr: Of<'word' | 'element'>): Leaf {
  const index = lowerLeaf(frame, expr.index);
  const lane = laneType(expr.type);
  const home =
    expr.kind === 'word'
      ? address(frame, expr.arena, index)
      : address(frame, 'stack', index, (frame.names.get(expr.array) as Extract<Named, { kind: 'array' }>).offset);
  return { type: (lane ?? expr.type) as Scalar, wide: lane !== undefined, code: '', home };
}

function pickLane(frame: Frame, leaf: Leaf, index: Leaf): Leaf {
  const { out } = frame;
  if (!leaf.wide || index.known?.join() === '0,1,2,3') return leaf;
  if (index.known) return index.wide ? shuffle(out, leaf, leaf, index.known) : extractLane(out, leaf, index.known[0]);
  if (index.wide) return laneByLane(out, [index], ([each]) => pickLane(frame, leaf, each));
  const spill = frame.module.reserve(16);
  out.emit(`(v128.store ${address(frame, 'stack', constant('u32', [0]), spill)} ${leaf.code})`);
  const load = `(${wasmType({ type: leaf.type, wide: false })}.load ${address(frame, 'stack', index, spill)})`;
  return out.compute(leaf.type, false, leaf.type === 'bool' ? `(i32.and ${load} (i32.const 1))` : load);
}

/** The right side is skipped only if that is needed or worth a branch: when it reads memory or calls. */
function logical(frame: Frame, expr: Of<'binary'>): Leaf {
  const { out } = frame;
  const left = lowerLeaf(frame, expr.left);
  const settles = expr.op === '||' ? 1 : 0;
  if (left.known && !left.wide) return left.known[0] === settles ? left : lowerLeaf(frame, expr.right);
  const costly = [...nodesOf(expr.right)].some(({ kind }) => kind === 'call' || kind === 'word' || kind === 'element');
  if (frame.inLanes || !costly) return binary(out, expr.op, 'bool', left, lowerLeaf(frame, expr.right));
  const result = out.compute('bool', false, left.code);
  out.emit(`(if ${settles ? `(i32.eqz ${left.code})` : left.code} (then`);
  out.assign(result, lower(frame, expr.right));
  out.emit('))');
  return result;
}

function choose(frame: Frame, expr: Of<'select'>): Value {
  const test = lowerLeaf(frame, expr.test);
  if (test.known && !test.wide) return lower(frame, test.known[0] ? expr.yes : expr.no);
  const yes = lower(frame, expr.yes);
  const no = leavesOf(lower(frame, expr.no));
  return mapLeaves(yes, (leaf, i) => (leaf.code === no[i].code ? leaf : select(frame.out, test, leaf, no[i])));
}

/** Emits the code for an expression. The leaves that it returns never change. */
export function lower(frame: Frame, expr: Expr): Value {
  const { out, module } = frame;
  const storage = storageOf(frame, expr);
  if (storage) return out.snapshot(storage);
  const type = expr.type as Scalar;
  switch (expr.kind) {
    case 'literal':
      return constant(type, [expr.value]);
    case 'constant':
      return lower(frame, module.program.constants[expr.name].value);
    case 'variable':
      return (frame.names.get(expr.name) as Extract<Named, { value: Value }>).value;
    case 'uniform':
      return expr.name in module.pins
        ? constant(type, [module.pins[expr.name]])
        : out.compute(type, false, `(global.get $${expr.name})`);
    case 'unary':
      return unary(out, expr.op, lowerLeaf(frame, expr.of));
    case 'binary':
      if (expr.op === '&&' || expr.op === '||') return logical(frame, expr);
      return binary(out, expr.op, type, lowerLeaf(frame, expr.left), lowerLeaf(frame, expr.right));
    case 'select':
      return choose(frame, expr);
    case 'builtin':
      return builtin(
        out,
        expr.name,
        type,
        expr.args.map((arg) => lowerLeaf(frame, arg)),
      );
    case 'call':
      return lowerCall(frame, module.program.functions[expr.name], expr.args);
    case 'record':
      return expr.fields.map((field) => lower(frame, field));
    case 'field':
      return fieldOf(frame, lower(frame, expr.of), expr);
    case 'lanes': {
      const names = new Map(frame.names).set(expr.index, { kind: 'value', value: constant('u32', [0, 1, 2, 3]) });
      return lower({ ...frame, names, inLanes: true }, expr.each);
    }
    case 'lane': {
      const index = lowerLeaf(frame, expr.index);
      return mapLeaves(lower(frame, expr.of), (leaf) => pickLane(frame, leaf, index));
    }
    case 'word':
    case 'element':
      return out.snapshot(locate(frame, expr));
  }
}
