import fc from 'fast-check';
import { expect, test } from 'vitest';
import { triangulate } from '../../src/scene/import/triangulate.ts';

const cut = (points) => [
  ...triangulate(Float64Array.from(points.flat()), {
    corners: Uint32Array.from(points.keys()),
    sizes: Uint32Array.of(points.length),
  }),
];
const triples = (indices) => Array.from({ length: indices.length / 3 }, (_, i) => indices.slice(3 * i, 3 * i + 3));
const area = ([a, b, c]) => ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;

test('a convex quad is cut from its first corner', () => {
  const square = [0, 1, 2, 3].map((i) => [i === 1 || i === 2 ? 1 : 0, i >> 1, 0]);
  expect(cut(square)).toEqual([0, 1, 2, 0, 2, 3]);
});

test.each([0, 1, 2, 3])('a dart that starts at corner %i is cut through its notch', (start) => {
  const [x, y] = [Int8Array.of(0, 2, 4, 2), Int8Array.of(0, 1, 0, 3)];
  const dart = [0, 1, 2, 3].map((i) => [x[(i + start) % 4], y[(i + start) % 4], 0]);
  expect(triples(cut(dart)).map((triangle) => area(triangle.map((i) => dart[i])))).toEqual([2, 2]);
});

test('a skyline in any plane, far from the origin, keeps its area, its winding and each edge of its outline', () => {
  const heights = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 2, maxLength: 120, size: 'max' });
  const property = fc.property(heights, fc.nat(), fc.nat(2), fc.constantFrom(1, -1), (heights, start, axis, flip) => {
    const ring = [[0, 0], [heights.length - 1, 0], ...heights.map((height, x) => [x, height]).reverse()];
    const outline = ring.map((_, i) => ring[(i + start) % ring.length]);
    const inSpace = outline.map(([x, y]) => [0, 1, 2].map((i) => 1e9 + [flip * x, y, x / 2][(i + axis) % 3]));
    const triangles = triples(cut(inSpace));
    const areas = triangles.map((triangle) => area(triangle.map((i) => outline[i])));
    const trapezoids = heights.slice(1).reduce((sum, height, i) => sum + (height + heights[i]) / 2, 0);
    expect(triangles.length).toBe(outline.length - 2);
    expect(Math.min(...areas)).toBeGreaterThanOrEqual(0);
    expect(areas.reduce((sum, one) => sum + one)).toBe(trapezoids);
    const edges = new Set(triangles.flatMap(([a, b, c]) => [`${a} ${b}`, `${b} ${c}`, `${c} ${a}`]));
    expect(outline.filter((_, i) => !edges.has(`${i} ${(i + 1) % outline.length}`))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a face without area still gives its count of triangles', () => {
  expect(cut([0, 1, 2, 3, 4, 5].map((x) => [x, 0, 0])).length).toBe(12);
});
