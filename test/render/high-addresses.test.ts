/** Untouched pages take no real memory, so these tests need little. */

import { describe, expect, test } from 'vitest';
import { ENGINES } from '../../dist/src/engine/engine.js';
import { allocate, createMemory, type Region, viewRegion } from '../../dist/src/engine/memory.js';
import { type PreparedScene, prepareScene, render } from '../../dist/src/index.js';
import { LINK_SPHERES } from '../../dist/src/kernel/bvh/node.js';
import { Pieces } from '../../dist/src/scene/pack/pieces.js';
import { type Primitives, treeBuilder, writeBox } from '../../dist/src/scene/pack/tree.js';
import { SAMPLE_SCENES } from './sample-scenes.ts';

const GIB: number = 2 ** 30;
const FRAME = { width: 17, height: 9, spp: 4 };

/** A copy whose arenas lie end to end from `address`. Scratch space will come after them. */
function movedTo(address: number, prepared: PreparedScene): PreparedScene {
  const { packed } = prepared;
  const memory = createMemory();
  allocate(memory, (address + prepared.bytes) / 4);
  let next = address;
  function move(from: Region): Region {
    const to = { address: next, words: from.words };
    viewRegion(memory, to).u32.set(viewRegion(packed.memory, from).u32);
    next += 4 * from.words;
    return to;
  }
  const { nodes, geometry, shading } = packed.arenas;
  const arenas = { nodes: move(nodes), geometry: move(geometry), shading: move(shading) };
  return { ...prepared, packed: { ...packed, memory, arenas } };
}

describe.each([
  ['across 2 GiB', 2 * GIB - 512],
  ['just below 4 GiB', 4 * GIB - 2 ** 23],
])('a scene that lies %s', (_where, address) => {
  test.each(ENGINES)('renders to the same bits on the %s engine, in both orders', async (engine) => {
    for (const scene of Object.values(SAMPLE_SCENES)) {
      const low = await prepareScene(scene);
      for (const order of ['path', 'wavefront'] as const) {
        const { hash } = await render(low, { ...FRAME, engine, order });
        expect((await render(movedTo(address, low), { ...FRAME, engine, order })).hash).toBe(hash);
      }
    }
  });

  test('renders to the same bits on workers', async () => {
    const low = await prepareScene(SAMPLE_SCENES.everything);
    expect((await render(movedTo(address, low), { ...FRAME, workers: 2 })).hash).toBe((await render(low, FRAME)).hash);
  });
});

test.each(ENGINES)('the %s engine builds the same tree when its arrays lie above 3 GiB', async (engine) => {
  async function nodesAfter(ownWords: number): Promise<Uint32Array> {
    const primitives: Primitives = {
      count: 300,
      kind: LINK_SPHERES,
      leafSize: 4,
      leafWords: 32,
      ownWords,
      bound({ work }, boxes) {
        for (let i = 0; i < 300; i++) {
          const [x, y, z] = [i % 7, i % 11, i % 13];
          writeBox(work, boxes, i, { min: [x, y, z], max: [x + 1, y + 2, z + 1] });
        }
      },
      pack() {},
    };
    const arenas = { nodes: new Pieces(), geometry: new Pieces() };
    await (await treeBuilder([primitives], arenas, { engine }))(primitives);
    const words = new Uint32Array(arenas.nodes.words);
    arenas.nodes.copyTo(words);
    return words;
  }
  const low = await nodesAfter(0);
  expect(low.length).toBeGreaterThan(300);
  expect(await nodesAfter((3 * GIB) / 4)).toEqual(low);
});
