import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compose, determinant, IDENTITY, invert, transformPoint } from '../../src/scene/affine.ts';
import type { TransformStep } from '../../src/scene/json/value-schema.ts';
import { IN_MEMORY } from '../../src/scene/site.ts';
import { resolveTransform } from '../../src/scene/transform.ts';

const runs = { seed: 1, numRuns: 200 };
// Small integers keep every product exact.
const entry = fc.integer({ min: -9, max: 9 });
const affine = fc.array(entry, { minLength: 12, maxLength: 12 });
const point = fc.tuple(entry, entry, entry);
const near = (values: readonly number[], digits = 9) => values.map((value) => expect.closeTo(value, digits));
const steps = (...list: TransformStep[]) => resolveTransform(list, IN_MEMORY);

test('compose(a, b) applies b and then a', () => {
  fc.assert(
    fc.property(affine, affine, point, (a, b, p) => {
      expect(transformPoint(compose(a, b), p)).toEqual(near(transformPoint(a, transformPoint(b, p))));
    }),
    runs,
  );
});

test('the determinant of a composition is the product of the determinants', () => {
  expect(determinant([2, 0, 0, 5, 0, -3, 0, 6, 0, 0, 4, 7])).toBe(-24);
  fc.assert(
    fc.property(affine, affine, (a, b) => determinant(compose(a, b)) === determinant(a) * determinant(b)),
    runs,
  );
});

test('a map composed with its inverse is the identity', () => {
  const invertible = affine.filter((m) => determinant(m) !== 0);
  fc.assert(
    fc.property(invertible, (m) => {
      expect(compose(invert(m), m)).toEqual(near(IDENTITY));
    }),
    runs,
  );
});

test('steps apply first to last, and a quarter turn about z takes x exactly to y', () => {
  const m = steps({ scale: [2, 1, 1] }, { rotate: { axis: [0, 0, 5], degrees: 90 } }, { translate: [10, 20, 30] });
  expect(transformPoint(m, [1, 0, 0])).toEqual([10, 22, 30]);
});

test('a third of a turn about (1, 1, 1) cycles the axes', () => {
  expect(transformPoint(steps({ rotate: { axis: [1, 1, 1], degrees: 120 } }), [1, 2, 3])).toEqual(near([3, 1, 2], 5));
});

test('a rotation by any angle keeps volumes, and agrees with Math.sin and Math.cos', () => {
  fc.assert(
    fc.property(fc.double({ min: -1e4, max: 1e4, noNaN: true }), (degrees) => {
      const m = steps({ rotate: { axis: [0, 0, 1], degrees } });
      const angle = (degrees * Math.PI) / 180;
      expect(determinant(m)).toBeCloseTo(1, 14);
      expect(transformPoint(m, [1, 0, 0])).toEqual(near([Math.cos(angle), Math.sin(angle), 0], 6));
    }),
    runs,
  );
});

test('a matrix is read row by row', () => {
  const matrix = [0, 1, 0, 10, 0, 0, 1, 20, 1, 0, 0, 30, 0, 0, 0, 1];
  expect(transformPoint(steps({ matrix }), [1, 2, 3])).toEqual([12, 23, 31]);
});

test('a small scale is not taken for a singular one', () => {
  expect(transformPoint(steps({ scale: [1e-9, 1e-9, 1e6] }), [1, 1, 1])).toEqual([1e-9, 1e-9, 1e6]);
});
