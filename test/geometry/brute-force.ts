/** Every ray against every primitive, in f64 and by the textbook's formulas. It shares no code with the kernels. */

import type { Point } from './solids.ts';

export type Primitive = { readonly corners: readonly Point[] } | { readonly center: Point; readonly radius: number };

export interface Crossing {
  readonly primitive: number;
  readonly t: number;
  readonly u: number;
  readonly v: number;
  /** False where rounding could decide: near an outline, near the ray's origin, or at a grazing angle. */
  readonly clear: boolean;
}

/** In units of a scene about 1 across. */
const DOUBT: number = 1e-4;

const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a: Point, b: Point): Point => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** By Cramer's rule. */
function crossTriangle([a, b, c]: readonly Point[], origin: Point, unit: Point): Omit<Crossing, 'primitive'>[] {
  const [e, f, s] = [minus(b, a), minus(c, a), minus(origin, a)];
  const volume = dot(e, cross(unit, f));
  const [u, v, t] = [dot(s, cross(unit, f)), dot(unit, cross(s, e)), dot(f, cross(s, e))].map((x) => x / volume);
  const longest = Math.sqrt(Math.max(dot(e, e), dot(f, f)));
  const inside = (Math.min(u, v, 1 - u - v) * Math.abs(volume)) / longest;
  if (!(inside > -DOUBT && t > -DOUBT)) return [];
  return [{ t, u, v, clear: inside > DOUBT && t > DOUBT && Math.abs(volume) > 0.02 * longest ** 2 }];
}

function crossSphere(center: Point, radius: number, origin: Point, unit: Point): Omit<Crossing, 'primitive'>[] {
  const s = minus(origin, center);
  const discriminant = dot(s, unit) ** 2 - dot(s, s) + radius ** 2;
  if (discriminant < -DOUBT) return [];
  return [-1, 1]
    .map((side) => -dot(s, unit) + side * Math.sqrt(Math.max(0, discriminant)))
    .filter((t) => t > -DOUBT)
    .map((t) => ({ t, u: 0, v: 0, clear: discriminant > DOUBT && t > DOUBT }));
}

/** The nearest crossing, or nothing for a miss. `t` is a true distance. Of two at one distance, the first wins. */
export function bruteForce(primitives: readonly Primitive[], origin: Point, direction: Point): Crossing | undefined {
  const unit = direction.map((x) => x / Math.hypot(...direction)) as Point;
  const crossings = primitives.flatMap((each, primitive) =>
    ('corners' in each
      ? crossTriangle(each.corners, origin, unit)
      : crossSphere(each.center, each.radius, origin, unit)
    ).map((crossing) => ({ ...crossing, primitive })),
  );
  const [nearest] = crossings.sort((a, b) => a.t - b.t);
  const contested = crossings.some(({ t }) => t !== nearest.t && t < nearest.t + DOUBT);
  return nearest && { ...nearest, clear: nearest.clear && !contested };
}
