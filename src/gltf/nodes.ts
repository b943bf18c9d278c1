/** Affine maps as glTF's nodes, each of which may only scale, rotate and translate. */

import type { Document, mat4, Node } from '@gltf-transform/core';
import { fromRows, rowsOf, transformPoint } from '../scene/affine.ts';
import type { Affine, Triple } from '../scene/scene.ts';
import { add, cross, dot, length, normalize, scale, subtract } from '../scene/triple.ts';

export const MIRROR: Affine = fromRows([-1, 0, 0], [0, 1, 0], [0, 0, 1]);

/** A cosine between two axes that floats cannot tell from 0. */
const SQUARE: number = 2 ** -26;
const MOST_SWEEPS: number = 32;
const PAIRS: readonly (readonly [number, number])[] = [
  [0, 1],
  [0, 2],
  [1, 2],
];

function columnsOf(m: Affine): Triple[] {
  return [0, 1, 2, 3].map((column) => [m[column], m[column + 4], m[column + 8]]);
}

/** The three axes must be square to each other. */
function nodeWith(document: Document, [x, y, z]: readonly Triple[], offset: Triple): Node {
  const matrix: mat4 = [...x, 0, ...y, 0, ...z, 0, ...offset, 1];
  return document.createNode().setMatrix(matrix);
}

/** One sweep of Hestenes' one-sided Jacobi method, which turns both lists alike. Returns whether it turned any. */
function squareUp(axes: Triple[], turn: Triple[]): boolean {
  let turned = false;
  for (const [i, j] of PAIRS) {
    const overlap = dot(axes[i], axes[j]);
    if (Math.abs(overlap) <= SQUARE * length(axes[i]) * length(axes[j])) continue;
    const angle = Math.atan2(2 * overlap, dot(axes[i], axes[i]) - dot(axes[j], axes[j])) / 2;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    for (const each of [axes, turn]) {
      const [a, b] = [each[i], each[j]];
      [each[i], each[j]] = [add(scale(a, cos), scale(b, sin)), subtract(scale(b, cos), scale(a, sin))];
    }
    turned = true;
  }
  return turned;
}

/** A shear takes two nodes: `inner` rotates, and its parent `outer` does the rest. Otherwise they are one. */
export function placedNode(document: Document, transform: Affine): { outer: Node; inner: Node } {
  const [x, y, z, offset] = columnsOf(transform);
  const axes = [x, y, z];
  const turn: Triple[] = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];
  let sweeps = 0;
  while (sweeps < MOST_SWEEPS && squareUp(axes, turn)) sweeps++;
  const outer = nodeWith(document, axes, offset);
  if (sweeps === 0) return { outer, inner: outer };
  const inner = nodeWith(document, columnsOf(fromRows(turn[0], turn[1], turn[2])), [0, 0, 0]);
  return { outer: outer.addChild(inner), inner };
}

/** A node whose -z runs along `forward`, as cameras and lights look. `frame` takes the three vectors to the file's space. */
export function aimedNode(document: Document, frame: Affine, position: Triple, forward: Triple, up: Triple): Node {
  const [x, y, z] = rowsOf(frame);
  const turned = (v: Triple): Triple => [dot(x, v), dot(y, v), dot(z, v)];
  const back = normalize(scale(turned(forward), -1));
  const right = normalize(cross(turned(up), back));
  return nodeWith(document, [right, cross(back, right), back], transformPoint(frame, position));
}
