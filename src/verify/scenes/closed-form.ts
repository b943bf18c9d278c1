/** A scene whose image is known without rendering it. */

import type { SceneInput } from '../../scene/load.ts';
import type { Triple } from '../../scene/scene.ts';
import type { Estimator } from '../estimators.ts';

/** One number is a grey. */
export type Radiance = number | Triple;

export type Truth =
  /** Every pixel has this expectation, so each is a replicate. */
  | Radiance
  /** Rows are replicates. */
  | { readonly column: (x: number) => Radiance }
  /** Columns are replicates. */
  | { readonly row: (y: number) => Radiance }
  /** For an image with no noise. */
  | { readonly pixel: (x: number, y: number) => Radiance };

export interface Case {
  readonly label: string;
  /** Unless it says otherwise, its sky is black, and its image is `SIDE` pixels square. */
  readonly scene: SceneInput;
  readonly truth: Truth;
  /** Estimators whose variance here is too great to judge them by, such as `material` under a tiny light. */
  readonly tooNoisyFor?: readonly Estimator[];
}

export interface ClosedForm {
  readonly name: string;
  /** Those that can render all its cases. The default is all three. */
  readonly estimators?: readonly Estimator[];
  readonly cases: () => readonly Case[];
}

export const SIDE: number = 32;

/** No scattered ray can hit a lamp. */
export const WITH_LAMPS: readonly Estimator[] = ['mis', 'light'];

export function rgbOf(radiance: Radiance): Triple {
  return typeof radiance === 'number' ? [radiance, radiance, radiance] : radiance;
}

export function byChannel(value: (channel: number) => number): Triple {
  return [value(0), value(1), value(2)];
}
