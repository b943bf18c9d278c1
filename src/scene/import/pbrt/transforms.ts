/** The directives that make a transform, and what the importer asks of one. */

import { InputError, type Place } from '../../../io/input-error.ts';
import { determinant, fromRows, IDENTITY, invert, rowsOf } from '../../affine.ts';
import type { Affine, Triple } from '../../scene.ts';
import { isSingular, rotation } from '../../transform.ts';
import { cross, dot, length, normalize, subtract } from '../../triple.ts';
import type { Entity } from './entity.ts';
import type { Scanner } from './scanner.ts';

/** The current transform, at the start and at the end of the shutter's time. */
export type Motion = readonly [Affine, Affine];

export const STILL: Motion = [IDENTITY, IDENTITY];

type ReadStep = (scanner: Scanner, place: Place) => Affine;

/** Each is applied before the current transform. */
export const STEPS: ReadonlyMap<string, ReadStep> = new Map<string, ReadStep>([
  ['Translate', (scanner) => translation(readTriple(scanner))],
  ['Scale', (scanner) => scaling(readTriple(scanner))],
  ['Rotate', readRotation],
  ['LookAt', readLookAt],
  ['ConcatTransform', readMatrix],
]);

export function translation(offset: Triple): Affine {
  return fromRows(...rowsOf(IDENTITY), offset);
}

export function scaling([x, y, z]: Triple): Affine {
  return fromRows([x, 0, 0], [0, y, 0], [0, 0, z]);
}

/** The file gives it column by column. */
export function readMatrix(scanner: Scanner, place: Place): Affine {
  const m = scanner.numbers(16);
  if (m[3] !== 0 || m[7] !== 0 || m[11] !== 0 || m[15] === 0) {
    throw new InputError('this matrix is projective; its 4th, 8th and 12th numbers must be 0, and its last not', place);
  }
  return IDENTITY.map((_, at) => m[4 * (at % 4) + (at >> 2)] / m[15]);
}

function readTriple(scanner: Scanner): Triple {
  const [x, y, z] = scanner.numbers(3);
  return [x, y, z];
}

function readRotation(scanner: Scanner, place: Place): Affine {
  const [degrees, x, y, z] = scanner.numbers(4);
  if (length([x, y, z]) === 0) throw new InputError('the axis of Rotate is zero; expected a direction', place);
  return rotation(normalize([x, y, z]), degrees);
}

function readLookAt(scanner: Scanner, place: Place): Affine {
  const [eye, target, up] = [readTriple(scanner), readTriple(scanner), readTriple(scanner)];
  const forward = normalize(subtract(target, eye));
  const across = cross(normalize(up), forward);
  if (!(length(across) > 1e-9)) {
    throw new InputError('LookAt needs two different points, and an up that is not parallel to the view', place);
  }
  const right = normalize(across);
  const upward = cross(forward, right);
  return fromRows(right, upward, forward, [-dot(right, eye), -dot(upward, eye), -dot(forward, eye)]);
}

export function requireInvertible(m: Affine, entity: Entity): Affine {
  const fits = (value: number): boolean => Number.isFinite(Math.fround(value));
  if (!isSingular(m) && Number.isFinite(determinant(m)) && m.every(fits) && invert(m).every(fits)) return m;
  throw entity.fault('has a transform that flattens it or is out of range; expected one that can be inverted');
}

/** The invertible transform of an entity that must not move. */
export function stillTransform([start, end]: Motion, entity: Entity): Affine {
  if (start.some((value, at) => value !== end[at])) {
    entity.standIn('moves, and motion is not supported', 'it stays where it starts');
  }
  return requireInvertible(start, entity);
}

/** Where the x, y and z axes go. */
export function axesOf(m: Affine): Triple[] {
  return [0, 1, 2].map((column): Triple => [m[column], m[4 + column], m[8 + column]]);
}

export function transformVector(m: Affine, v: Triple): Triple {
  const [x, y, z] = rowsOf(m);
  return [dot(x, v), dot(y, v), dot(z, v)];
}

/** Whether it keeps angles. A matrix that was written to four digits passes. */
export function isSimilarity(m: Affine): boolean {
  const axes = axesOf(m);
  const size = dot(axes[0], axes[0]);
  return axes.every((a, i) => axes.every((b, j) => Math.abs(dot(a, b) / size - Number(i === j)) < 5e-4));
}

/** The rotation, with or without a mirror, that turns the z axis as `m` does, and the y axis as nearly as it can. */
export function rotationOf(m: Affine): Affine {
  const [, roughY, roughZ] = axesOf(m);
  const z = normalize(roughZ);
  const right = normalize(cross(roughY, z));
  const [y, sign] = [cross(z, right), Math.sign(determinant(m))];
  return [0, 1, 2].flatMap((row) => [sign * right[row], y[row], z[row], 0]);
}
