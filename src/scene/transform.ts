/** The steps of a shape's `transform`, as one affine map. */

import { sinCosTurns } from '../kernel/math/trig.ts';
import { compose, determinant, fromRows, IDENTITY, invert, rowsOf } from './affine.ts';
import type { TransformStep } from './json/value-schema.ts';
import type { Affine, Triple } from './scene.ts';
import { fault, type Site, unexpected, within } from './site.ts';
import { dot, length, normalize } from './triple.ts';

export function resolveTransform(steps: readonly TransformStep[], site: Site, subject: string = 'mesh'): Affine {
  let whole = IDENTITY;
  steps.forEach((step, i) => {
    const map = resolveStep(step, within(site, i));
    if (isSingular(map))
      throw fault(within(site, i), `this step flattens the ${subject}; expected one that can be inverted`);
    whole = compose(map, whole);
  });
  if (![determinant(whole), ...invert(whole)].every(Number.isFinite)) {
    throw fault(site, 'together these steps are too large or too small to invert; expected factors nearer to 1');
  }
  return whole;
}

/** For what lies at infinity, or must stay round. A matrix that was written to five digits passes. */
export function resolveRotation(steps: readonly TransformStep[], site: Site): Affine {
  const whole = resolveTransform(steps, site, 'sphere');
  const rows = rowsOf(whole);
  const rigid = rows.every((a, i) => rows.every((b, j) => Math.abs(dot(a, b) - Number(i === j)) < 1e-4));
  if (rigid && [3, 7, 11].every((i) => whole[i] === 0)) return whole;
  throw fault(site, 'these steps scale or translate; expected steps that only rotate or mirror');
}

function resolveStep(step: TransformStep, site: Site): Affine {
  if ('scale' in step) {
    const [x, y, z] = typeof step.scale === 'number' ? [step.scale, step.scale, step.scale] : step.scale;
    return fromRows([x, 0, 0], [0, y, 0], [0, 0, z]);
  }
  if ('translate' in step) return fromRows(...rowsOf(IDENTITY), step.translate);
  if ('rotate' in step) {
    const { axis, degrees } = step.rotate;
    if (length(axis) === 0) throw unexpected(within(site, 'rotate', 'axis'), 'a direction, such as [0, 1, 0]', axis);
    return rotation(normalize(axis), degrees);
  }
  const lastRow = step.matrix.slice(12);
  if (lastRow.some((entry, i) => entry !== (i === 3 ? 1 : 0))) {
    const expected = 'a last row of [0, 0, 0, 1] (transpose a matrix that is stored column by column)';
    throw unexpected(within(site, 'matrix', 12), expected, lastRow);
  }
  return step.matrix.slice(0, 12);
}

/** Rodrigues' formula. The sine and cosine are good to f32, so they are put back on the unit circle. */
export function rotation([x, y, z]: Triple, degrees: number): Affine {
  const { sin, cos } = sinCosTurns((degrees % 360) / 360);
  const [s, c] = normalize([sin, cos, 0]);
  const k = 1 - c;
  return fromRows(
    [c + x * x * k, x * y * k - z * s, x * z * k + y * s],
    [x * y * k + z * s, c + y * y * k, y * z * k - x * s],
    [x * z * k - y * s, y * z * k + x * s, c + z * z * k],
  );
}

/** Rows of unit length make the test blind to scale, and leave only rounding in a dependent set's determinant. */
export function isSingular(m: Affine): boolean {
  const [x, y, z] = rowsOf(m).map(normalize);
  return !(Math.abs(determinant(fromRows(x, y, z))) > 1e-14);
}
