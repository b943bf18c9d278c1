/** Tests what a leaf holds, whatever its kind. */

import { type f32, type Ref, ref, u32 } from '../../lang/index.ts';
import { features, NONE } from '../bindings.ts';
import { isCutOut } from '../bsdf/mask.ts';
import { holdsRound, holdsSpheres } from '../geometry/hit-surface.ts';
import {
  EVERY_CROSSING,
  FIRST_CROSSING,
  type Hit,
  keepNearer,
  missAt,
  type Ray,
  SECOND_CROSSING,
} from '../geometry/ray.ts';
import { hitRound } from '../geometry/round.ts';
import { hitSpheres } from '../geometry/sphere.ts';
import { hitTriangles, type ShearRay } from '../geometry/triangle.ts';

/** A ray, made ready for primitives. */
export interface LeafRay {
  readonly ray: Ray;
  /** 1 / |direction|^2 */
  readonly perLengthSquared: f32;
  /** In the space of the instance that is being walked, if any. */
  readonly sheared: ShearRay;
  readonly instance: u32;
  readonly firstPrimitive: u32;
}

function hitLeaf(nearest: Ref<Hit>, leaf: u32, ready: LeafRay, wanted: u32): void {
  if (holdsRound(leaf)) hitRound(nearest, leaf, ready.ray, wanted);
  else if (holdsSpheres(leaf)) hitSpheres(nearest, leaf, ready.ray, ready.perLengthSquared, wanted);
  else hitTriangles(nearest, leaf, ready.sheared, ready.instance, ready.firstPrimitive, wanted);
}

/** The nearest of the `wanted` crossings, up to t = `limit`. */
export function hitInLeaf(leaf: u32, ready: LeafRay, wanted: u32, limit: f32): Hit {
  const found: Ref<Hit> = ref(missAt(limit));
  hitLeaf(found, leaf, ready, wanted);
  return found;
}

/** As `hitLeaf`, but passes over the crossings that masks cut out for the ray with this `key`. `NONE` ignores masks. */
export function hitSolidParts(nearest: Ref<Hit>, leaf: u32, ready: LeafRay, key: u32): void {
  if (!features.masks) {
    hitLeaf(nearest, leaf, ready, EVERY_CROSSING);
    return;
  }
  let wanted = EVERY_CROSSING;
  while (true) {
    const trial = hitInLeaf(leaf, ready, wanted, nearest.t);
    if (trial.primitive === NONE) return;
    if (key === NONE || !isCutOut(ready.ray, trial, key)) {
      keepNearer(nearest, trial);
      return;
    }
    const first = u32(FIRST_CROSSING << trial.lane);
    wanted -= u32(wanted & first) !== 0 ? first : u32(SECOND_CROSSING << trial.lane);
  }
}
