/** From Wald's layout of a tree to the others. Each function appends one tree, and returns the address of its root. */

import { separation } from './boxes.ts';
import { AILA_LAINE_NODE, type AilaLaineNode, type PbrtNode, type WaldNode } from './records.ts';
import type { Table } from './table.ts';

export const AILA_LAINE_ADDRESS_BYTES: number = 16;

function bothChildren(wald: Table<WaldNode>, { leftFirst }: WaldNode): [WaldNode, WaldNode] {
  return [wald.get(leftFirst), wald.get(leftFirst + 1)];
}

export function appendPbrt(to: Table<PbrtNode>, wald: Table<WaldNode>, node: WaldNode): number {
  const index = to.reserve(1);
  const { low, high, leftFirst, count } = node;
  if (count > 0) {
    to.set(index, { low, high, offset: leftFirst, countAndAxis: count });
    return index;
  }
  const [first, second] = bothChildren(wald, node);
  appendPbrt(to, wald, first);
  const offset = appendPbrt(to, wald, second);
  to.set(index, { low, high, offset, countAndAxis: separation(first, second).axis << 16 });
  return index;
}

/** The layout has no node for a leaf, so a root that is one becomes both children of a new root. */
export function appendAilaLaine(to: Table<AilaLaineNode>, wald: Table<WaldNode>, node: WaldNode): number {
  const index = to.reserve(1);
  const children = node.count > 0 ? [node, node] : bothChildren(wald, node);
  const [child0, child1] = children.map((child) =>
    child.count > 0 ? ~child.leftFirst >>> 0 : appendAilaLaine(to, wald, child),
  );
  const [[x0, x1], [y0, y1], [z0, z1]] = (['x', 'y', 'z'] as const).map((axis) =>
    children.map(({ low, high }) => ({ low: low[axis], high: high[axis] })),
  );
  to.set(index, { x0, y0, x1, y1, z0, z1, child0, child1, count0: children[0].count, count1: children[1].count });
  return (index * 4 * AILA_LAINE_NODE.shape.words) / AILA_LAINE_ADDRESS_BYTES;
}
