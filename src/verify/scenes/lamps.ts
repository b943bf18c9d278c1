/** Lights with no area, over a diffuse floor. */

import type { Falloff, Triple } from '../../scene/scene.ts';
import { direction, dot, plus, radians, times, unit } from '../truths/vectors.ts';
import { byChannel, type Case, type ClosedForm, WITH_LAMPS } from './closed-form.ts';
import { diffuse, floor, type LampInput, plan, sun, TINT, underPixel } from './props.ts';

const POSITION: Triple = [0.3, -0.2, 0.9];
const INTENSITY: Triple = [2, 3, 5];
const TARGET: Triple = [-0.1, 0.2, 0];
const [INNER, OUTER]: readonly number[] = [15, 45];

/** The radiance of a white floor at `point`, under a point light of unit intensity. */
export function underPointLight(position: Triple, point: Triple = [0, 0, 0]): number {
  return position[2] / Math.hypot(...plus(position, point, -1)) ** 3 / Math.PI;
}

function lit(label: string, lamp: LampInput, white: (point: Triple) => Triple): Case {
  return {
    label,
    scene: { ...plan(1), lights: [lamp], shapes: [floor(diffuse(TINT))] },
    truth: { pixel: (x, y) => byChannel((channel) => TINT[channel] * white(underPixel(x, y))[channel]) },
  };
}

function ramp(value: number, from: number, to: number): number {
  return Math.max(0, Math.min(1, (value - from) / (to - from)));
}

function cosineRamp(cosine: number): number {
  return ramp(cosine, Math.cos(radians(OUTER)), Math.cos(radians(INNER)));
}

const FALLOFFS: Readonly<Record<Falloff, (cosine: number) => number>> = {
  linear: (cosine) => ramp(Math.acos(cosine), radians(OUTER), radians(INNER)),
  smoothstep: (cosine) => 3 * cosineRamp(cosine) ** 2 - 2 * cosineRamp(cosine) ** 3,
  squared: (cosine) => cosineRamp(cosine) ** 2,
};

function spot(falloff: Falloff): Case {
  const axis = unit(plus(TARGET, POSITION, -1));
  const cone = { target: TARGET, innerAngle: INNER, outerAngle: OUTER, falloff };
  return lit(falloff, { type: 'spot', position: POSITION, intensity: INTENSITY, ...cone }, (point) =>
    times(INTENSITY, underPointLight(POSITION, point) * FALLOFFS[falloff](dot(axis, unit(plus(point, POSITION, -1))))),
  );
}

function distant(tilt: number): Case {
  const from = direction(tilt, 30);
  return lit(`at ${tilt} degrees`, sun(from), () => times([1, 1, 1], Math.max(0, from[2])));
}

export const LAMPS: readonly ClosedForm[] = [
  {
    name: 'point light',
    estimators: WITH_LAMPS,
    cases: () => [
      lit('over a floor', { type: 'point', position: POSITION, intensity: INTENSITY }, (point) =>
        times(INTENSITY, underPointLight(POSITION, point)),
      ),
    ],
  },
  { name: 'spot light', estimators: WITH_LAMPS, cases: () => (Object.keys(FALLOFFS) as Falloff[]).map(spot) },
  { name: 'distant light', estimators: WITH_LAMPS, cases: () => [0, 50, 88, 110].map(distant) },
];
