import { describe, expect, test } from 'vitest';
import { intersectRays } from '../../dist/src/index.js';
import { diffuse } from '../render/sample-scenes.ts';
import { openBuffers } from './buffer-reader.ts';
import { BUFFER_SCENES, exportBuffers, raysAbout } from './buffer-scenes.ts';

const WALKS = ['wide', 'wald', 'pbrt', 'ailaLaine'] as const;
const MISS = 2 ** 32 - 1;
const range = (length: number) => Array.from({ length }, (_, i) => i);

describe.each(Object.entries(BUFFER_SCENES))('in a scene of %s', (_name, { shapes, center }) => {
  test('a reader of layout.json finds the hits of intersectRays in every layout', async () => {
    const rays = raysAbout(center, 200);
    const expected = await intersectRays(
      { shapes },
      Float64Array.from(rays.flatMap((ray) => [...ray.origin, ...ray.direction])),
    );
    const { trace } = openBuffers(await exportBuffers({ shapes }));
    for (const walk of WALKS) {
      let hits = 0;
      for (const [i, ray] of rays.entries()) {
        const { hit, reached } = trace(walk, ray);
        if (expected.primitive[i] !== MISS) expect(reached).toContain(expected.primitive[i]);
        if (hit?.clear === false) continue;
        expect(hit?.primitive ?? MISS).toBe(expected.primitive[i]);
        if (hit) expect(hit.t).toBeCloseTo(expected.distance[i], 4);
        hits += hit ? 1 : 0;
      }
      expect(hits).toBeGreaterThan(20);
    }
  });

  test("pbrt's boxes hold their contents, its leaves list the primitives in order, and its first child is the lower", async () => {
    const { layout, element } = openBuffers(await exportBuffers({ shapes }));
    const { layouts, primitives } = layout.twoChild;
    const nodes = range(layouts.pbrt.count).map((index) => element(layouts.pbrt, index));
    const points = [
      ...range(primitives.triangles.count)
        .map((i) => element(primitives.triangles, i))
        .map(({ a, b, c }) => [a, b, c]),
      ...range(primitives.spheres.count)
        .map((i) => element(primitives.spheres, i))
        .map(({ center: middle, radius }) => [-1, 1].map((sign) => middle.map((x) => x + sign * radius[0]))),
    ];
    const listed: number[] = [];
    for (const [index, { low, high, offset, countAndAxis }] of nodes.entries()) {
      const [count, axis] = [countAndAxis[0] & 0xffff, countAndAxis[0] >>> 16];
      const own = range(count).map((i) => offset[0] + i);
      const children = count > 0 ? [] : [nodes[index + 1], nodes[offset[0]]];
      const held = [...own.flatMap((i) => points[i] ?? []), ...children.flatMap((child) => [child.low, child.high])];
      expect(held.filter((point) => point.some((x, k) => x < low[k] || x > high[k]))).toEqual([]);
      const centers = children.map((child) => child.low[axis] + child.high[axis]);
      expect(centers).toEqual(centers.toSorted((a, b) => a - b));
      listed.push(...own);
    }
    for (const { first, count } of Object.values<{ first: number; count: number }>(primitives)) {
      expect(listed.filter((i) => i >= first && i < first + count)).toEqual(range(count).map((i) => first + i));
    }
  });
});

test('every ray misses an empty scene, in every layout', async () => {
  const { trace, layout } = openBuffers(await exportBuffers({ shapes: [] }));
  expect(layout.counts).toMatchObject({ triangles: 0, spheres: 0, instances: 0 });
  for (const walk of WALKS) for (const ray of raysAbout([0, 0, 0], 10)) expect(trace(walk, ray).reached).toEqual([]);
});

test('the nodes have the published sizes and offsets', async () => {
  const { records } = openBuffers(await exportBuffers({ shapes: [] })).layout;
  const placesIn = (name: string) => [
    records[name].bytes,
    records[name].fields.map((field: { name: string; offset: number }) => `${field.name}@${field.offset}`).join(' '),
  ];
  expect(placesIn('WaldNode')).toEqual([32, 'low@0 leftFirst@12 high@16 count@28']);
  expect(placesIn('PbrtNode')).toEqual([32, 'low@0 high@12 offset@24 countAndAxis@28']);
  expect(placesIn('AilaLaineNode')).toEqual([
    64,
    'x0@0 y0@8 x1@16 y1@24 z0@32 z1@40 child0@48 child1@52 count0@56 count1@60',
  ]);
});

test('four clusters in a row are paired with their neighbours, on cache lines', async () => {
  const cluster = (x: number) =>
    range(4).map((i) => ({ type: 'sphere', center: [x, i / 8, 0], radius: 0.5, material: diffuse(0.5) }) as const);
  const { layout, element } = openBuffers(await exportBuffers({ shapes: [20, 0, 30, 10].flatMap(cluster) }));
  const { wald } = layout.twoChild.layouts;
  const [first] = element(wald, 0).leftFirst;
  const spans = [first, first + 1].map((index) => element(wald, index)).flatMap(({ low, high }) => [low[0], high[0]]);
  expect([first % 2, layout.twoChild.depth]).toEqual([0, 2]);
  for (const [i, x] of [-0.5, 10.5, 19.5, 30.5].entries()) expect(spans[i]).toBeCloseTo(x, 3);
});

test('the description leads to the camera, the materials and the lights of the scene', async () => {
  const { layout, recordAt } = openBuffers(
    await exportBuffers({
      camera: { position: [0, 0, 5], target: [0, 0, 0], fov: 90 },
      shapes: [
        { type: 'sphere', center: [-1, 0, 0], radius: 0.5, material: { type: 'glass', ior: 1.25 } },
        {
          type: 'sphere',
          center: [1, 0, 0],
          radius: 0.25,
          material: { type: 'diffuse', color: [0, 0, 0], emission: [1, 2, 3] },
        },
      ],
    }),
  );
  const { arenas, materials, lights, records, camera } = layout;
  expect(camera).toMatchObject({ width: 40, height: 20, position: [0, 0, 5], forward: [0, 0, -1], right: [1, 0, 0] });
  expect(camera.pixelSize).toBeCloseTo(0.1, 6);
  expect([materials.count, lights.count]).toEqual([2, 1]);
  const materialAt = (byte: number) => recordAt(arenas[materials.arena].file, materials.record, byte);
  expect(materialAt(materials.offset)).toMatchObject({ kind: [materials.kinds.glass], parameter: [1.25] });
  const { leaf, lane } = recordAt(arenas[lights.arena].file, lights.record, lights.offset);
  const lamp = recordAt(arenas.geometry.file, 'SphereLeaf', 4 * (leaf[0] & ~layout.links.kindMask), lane[0]);
  expect([lamp.radius, 4 * lamp.material[0]]).toEqual([[0.25], records[materials.record].bytes]);
  expect(materialAt(4 * lamp.material[0]).emission).toEqual([1, 2, 3]);
});
