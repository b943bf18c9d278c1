/** The steps of a texture's `transform`, as one affine map. They are those of a shape, in the plane z = 0. */

import { fault, type Site, within } from '../site.ts';
import type { UvTransform } from '../texture.ts';
import { resolveTransform } from '../transform.ts';
import type { UvStep } from './texture-schema.ts';
import type { TransformStep } from './value-schema.ts';

export function resolveUvTransform(steps: readonly UvStep[], site: Site): UvTransform {
  const [a, b, , c, d, e, , f] = resolveTransform(steps.map(inSpace), within(site, 'transform'), 'texture');
  if ([a, b, c, d, e, f].every((entry) => Number.isFinite(Math.fround(entry)))) return [a, b, c, d, e, f];
  throw fault(within(site, 'transform'), 'together these steps pass the range of 32-bit numbers');
}

function inSpace(step: UvStep): TransformStep {
  if ('scale' in step) return { scale: typeof step.scale === 'number' ? step.scale : [...step.scale, 1] };
  if ('translate' in step) return { translate: [...step.translate, 0] };
  if ('rotate' in step) return { rotate: { axis: [0, 0, -1], degrees: step.rotate } };
  const [a, b, c, d, e, f] = step.matrix;
  return { matrix: [a, b, 0, c, d, e, 0, f, 0, 0, 1, 0, 0, 0, 0, 1] };
}
