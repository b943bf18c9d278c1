/** Known answers for the stages of test/kernels/control.ts. */

import type { Case } from './case.ts';
import { bitsOf } from './float-bits.ts';

/** Each answer is a row of inputs, then its outputs. */
function known(fact: string, stage: string, ...answers: [number[], number[]][]): Case {
  const outputs = new Map<readonly number[], number[]>(answers);
  const rows = answers.map(([row]) => row);
  return {
    fact,
    module: 'control',
    stage,
    rows,
    type: 'u32',
    first: 0,
    expected: (row) => outputs.get(row) as number[],
  };
}

// biome-ignore format: one answer a line
export const CONTROL_CASES: readonly Case[] = [
  known('break and continue act on the innermost loop', 'countPrimes',
    [[0], [0]],
    [[2], [1]],
    [[100], [25]],
    [[1000], [168]]),
  known('return leaves nested loops, and only its own function', 'returnEarly',
    [[0], [100, 1, 0]],
    [[25], [3, 2, 1]],
    [[7], [0, 0, 0]],
    [[40], [2, 2, 4]]),
  known('a record is assigned whole, and its copies keep their values', 'fibonacci',
    [[0], [0, 0]],
    [[10], [55, 34]],
    [[46], [1836311903, 1134903170]]),
  known('a Ref changes in place, and what was read from it does not', 'changeRefs',
    [[3, 4], [3, 21, 7, 4, 3, 3]],
    [[200, 5], [200, 410, 5, 5, 200, 200]]),
  known('the local arrays of a caller and a callee are apart', 'sortReversed',
    [[0x12345678, 1, 0x10000000, 0, 0xf0, 0xffffffff, 0x20000000, 0x100], [0, 1, 2, 0x100000, 0xf000000, 0x10000000, 0x87654321, 0xffffffff]]),
  known('a lane may be picked at run time', 'pickLanes',
    [[10, 21, 32, 43, 3, 1, 0, 6], [43, 21, 10, 32, 43, 1, 0, 0b1010, 15]],
    [[11, 20, 33, 42, 2, 3, 2, 0], [33, 42, 33, 11, 33, 0, 1, 0b0101, 0]]),
  known('lanes can be shuffled, blended, chosen and reassigned', 'shuffleLanes',
    [[1, 2, 3, 4, 5, 6, 7, 8], [4, 3, 2, 1, 2, 1, 6, 6, 7, 7, 7, 7, 1, 2, 3, 4, 2, 3, 4, 1]],
    [[9, 8, 7, 6, 2, 3, 4, 5], [6, 7, 8, 9, 8, 9, 3, 3, 4, 4, 4, 4, 2, 3, 4, 5, 7, 6, 9, 8]]),
  known('a lane out of range does no harm where it is not chosen', 'guardLanes',
    [[1, 2, 3, 4, 2], [9, 1, 2, 3, 3, 1]],
    [[1, 2, 3, 4, 0x12345678], [9, 1, 2, 3, 9, 0]]),
  known('the result of an @outlined call outlasts the next call', 'callOutlined',
    [[10, 7], [10, 11, 12, 13, 17, 18, 19, 20, 14, 0]],
    [[500, 7], [7, 7, 7, 7, 14, 14, 14, 14, 0, 1]]),
  known('&& and || skip a right side that would trap or never end', 'shortCircuit',
    [[0], [0, 0, 0]],
    [[4, 0, 0, 0, 5], [1, 1, 1]],
    [[2, 0, 4], [0, 0, 0]],
    [[0x20000000], [0, 1, 1]]),
  known('records move in the order of their layout, at any stride', 'moveRecords',
    [[7, 1, 20, 0, 30, 0, bitsOf(1.5)], [43, 1, 20, 30, bitsOf(-1.5), 0]],
    [[0, 3, 0xffc00001, 0, 30, 0, 0], [43, 0, 0, 0, 0xffc00001, 0, 0, 30, 0, 0, 0x80000000, 0]]),
  known('two layouts of one record stay apart', 'useTwoLayouts',
    [[5, 6], [5, 6, 6, 5]]),
  known('a large Ref of vectors behaves as a small one does', 'moveParticle',
    [[...[1, 3, 2, 1, -2, 5].map(bitsOf), 0, 1],
     [...[12, 5, 9, 5, 2, 1].map(bitsOf), 1, 0, ...[-2, 18, -26, 0, 45, 90, 135, 180].map(bitsOf)]]),
  known('an index may wrap on its way to an address', 'wrapAddresses',
    [[0x7fffffff, 11], [11, 11, 11, 11]],
    [[5000000, 12], [12, 12, 12, 12]]),
  known('a kernel may use names that JavaScript has for other things', 'reuseHostNames',
    [[9], [50]]),
];
