/** The elements that give a plugin's values: numbers, colours, vectors and transforms. */

import { InputError, type Place } from '../../../io/input-error.ts';
import { compose, fromColumns, fromRows, IDENTITY, rowsOf } from '../../affine.ts';
import type { Affine, Triple } from '../../scene.ts';
import { rotation } from '../../transform.ts';
import { cross, length, normalize, subtract } from '../../triple.ts';
import type { StandIns } from '../stand-ins.ts';
import { quote } from '../text-scanner.ts';
import { allowAttributes, checkLeaf, requireAttribute, type XmlElement } from './elements.ts';
import { isNear } from './frames.ts';

export type Value =
  | { readonly kind: 'float' | 'integer'; readonly value: number }
  /** One level, or wavelengths and levels by turns. One in a file has no value. */
  | { readonly kind: 'spectrum'; readonly value: number | Float64Array | undefined }
  | { readonly kind: 'boolean'; readonly value: boolean }
  | { readonly kind: 'string'; readonly value: string }
  | { readonly kind: 'rgb' | 'point' | 'vector'; readonly value: Triple }
  | { readonly kind: 'transform'; readonly value: Affine };

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const AXES = ['x', 'y', 'z'];

export function parseNumber(text: string, place: Place): number {
  const value = Number(text);
  if (DECIMAL.test(text.trim()) && Number.isFinite(Math.fround(value))) return value;
  throw new InputError(`expected a finite number, but found ${quote(text)}`, place);
}

function numbers(element: XmlElement, attribute: string, counts: readonly number[]): number[] {
  const words = requireAttribute(element, attribute)
    .split(/[\s,]+/)
    .filter(Boolean);
  if (counts.includes(words.length)) return words.map((word) => parseNumber(word, element.place));
  throw new InputError(
    `expected ${counts.join(' or ')} numbers in "${attribute}", but found ${words.length}`,
    element.place,
  );
}

function triple(element: XmlElement, attribute: string, counts: readonly number[] = [1, 3]): Triple {
  const [x, y = x, z = x] = numbers(element, attribute, counts);
  return [x, y, z];
}

function components(element: XmlElement, missing: number): Triple {
  const { attributes, place } = element;
  if (attributes.has('value')) {
    if (!AXES.some((axis) => attributes.has(axis))) return triple(element, 'value');
    throw new InputError('expected either "value", or "x", "y" and "z", but found both', place);
  }
  const [x, y, z] = AXES.map((axis) => parseNumber(attributes.get(axis) ?? `${missing}`, place));
  return [x, y, z];
}

/** Undefined for an element of another sort. */
export function parseValue(element: XmlElement, standIns: StandIns): Value | undefined {
  const { tag: kind, place } = element;
  switch (kind) {
    case 'float':
      return { kind, value: parseNumber(textOf(element), place) };
    case 'integer':
      return { kind, value: Number(matching(element, /^[+-]?\d{1,15}$/, 'a whole number')) };
    case 'boolean':
      return { kind, value: matching(element, /^(true|false)$/i, '"true" or "false"').toLowerCase() === 'true' };
    case 'string':
      return { kind, value: textOf(element) };
    case 'rgb':
      checkLeaf(element, 'name', 'value');
      return { kind, value: triple(element, 'value') };
    case 'point':
    case 'vector':
      checkLeaf(element, 'name', 'value', ...AXES);
      return { kind, value: components(element, 0) };
    case 'spectrum':
      return { kind, value: parseSpectrum(element) };
    case 'transform':
      allowAttributes(element, 'name');
      return {
        kind,
        value: element.children.reduce((whole, step) => compose(parseStep(step, standIns), whole), IDENTITY),
      };
    default:
      return undefined;
  }
}

function textOf(element: XmlElement): string {
  checkLeaf(element, 'name', 'value');
  return requireAttribute(element, 'value');
}

function matching(element: XmlElement, pattern: RegExp, expected: string): string {
  const text = textOf(element).trim();
  if (pattern.test(text)) return text;
  throw new InputError(`expected ${expected}, but found ${quote(text)}`, element.place);
}

function parseSpectrum(element: XmlElement): number | Float64Array | undefined {
  checkLeaf(element, 'name', 'value', 'filename');
  if (element.attributes.has('filename')) return undefined;
  const text = requireAttribute(element, 'value');
  if (!text.includes(':')) return parseNumber(text, element.place);
  const pairs = text
    .split(/[\s,]+/)
    .filter(Boolean)
    .map((pair) => pair.split(':').map((word) => parseNumber(word, element.place)));
  if (pairs.every((pair, at) => pair.length === 2 && pair[0] > (pairs[at - 1]?.[0] ?? 0)))
    return new Float64Array(pairs.flat());
  throw new InputError('expected pairs such as "400:0.1, 500:0.3", with rising wavelengths', element.place);
}

function parseStep(step: XmlElement, standIns: StandIns): Affine {
  switch (step.tag) {
    case 'translate':
      checkLeaf(step, 'value', ...AXES);
      return fromRows(...rowsOf(IDENTITY), components(step, 0));
    case 'scale': {
      checkLeaf(step, 'value', ...AXES);
      const [x, y, z] = components(step, 1);
      return fromRows([x, 0, 0], [0, y, 0], [0, 0, z]);
    }
    case 'rotate':
      return parseRotation(step, standIns);
    case 'lookat':
      return parseLookAt(step);
    case 'matrix':
      return parseMatrix(step);
    default:
      throw new InputError(`expected translate, rotate, scale, lookat or matrix, but found <${step.tag}>`, step.place);
  }
}

function parseRotation(step: XmlElement, standIns: StandIns): Affine {
  checkLeaf(step, 'angle', 'value', ...AXES);
  const axis = components(step, 0);
  if (length(axis) === 0) throw new InputError('<rotate> needs an axis, such as y="1"', step.place);
  if (!isNear(length(axis), 1)) {
    standIns.use('the axis is not of unit length, so Mitsuba would distort the shape', 'it is normalised', step.place);
  }
  return rotation(normalize(axis), parseNumber(requireAttribute(step, 'angle'), step.place));
}

/** The two axes that Mitsuba puts beside a unit vector: those of Duff et al., "Building an Orthonormal Basis, Revisited". */
export function axesAbout([x, y, z]: Triple): readonly [Triple, Triple] {
  const sign = z >= 0 ? 1 : -1;
  const a = -1 / (sign + z);
  return [
    [1 + sign * x * x * a, sign * x * y * a, -sign * x],
    [x * y * a, sign + y * y * a, -y],
  ];
}

function parseLookAt(step: XmlElement): Affine {
  checkLeaf(step, 'origin', 'target', 'up');
  const origin = triple(step, 'origin', [3]);
  const forward = normalize(subtract(triple(step, 'target', [3]), origin));
  const up: Triple = step.attributes.has('up') ? triple(step, 'up', [3]) : [0, 0, 0];
  const left = normalize(cross(up.some(Boolean) ? up : axesAbout(forward)[0], forward));
  if (left.every(Number.isFinite)) return fromColumns(left, cross(forward, left), forward, origin);
  throw new InputError(
    '<lookat> needs a target apart from its origin, and an "up" that is not along the view',
    step.place,
  );
}

function parseMatrix(step: XmlElement): Affine {
  checkLeaf(step, 'value');
  const m = numbers(step, 'value', [9, 16]);
  if (m.length === 9) return fromRows([m[0], m[1], m[2]], [m[3], m[4], m[5]], [m[6], m[7], m[8]]);
  if (m.slice(12).every((entry, i) => Math.abs(entry - Number(i === 3)) < 1e-6)) return m.slice(0, 12);
  throw new InputError(`expected a last row of 0 0 0 1, but found ${m.slice(12).join(' ')}`, step.place);
}
