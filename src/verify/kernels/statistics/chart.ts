/** Maps between the unit square and the domain of a density. */

import type { Vec2, Vec3 } from '../../../kernel/math/vector.ts';

export interface Chart {
  flatten(x: number, y: number, z: number): Vec2;
  /** `measure` is the domain's area, or solid angle, for a unit of the square's area. */
  lift(s: number, t: number): Vec3 & { readonly measure: number };
}

/** The octahedral map. The left half of the square has z > 0, so that the horizon never cuts through a box. */
export const SPHERE: Chart = {
  flatten(x, y, z) {
    const size = Math.abs(x) + Math.abs(y) + Math.abs(z);
    return { x: (x + y) / (4 * size) + (z < 0 ? 0.75 : 0.25), y: (x - y) / (2 * size) + 0.5 };
  },
  lift(s, t) {
    const sum = 4 * s - (s < 0.5 ? 1 : 3);
    const difference = 2 * t - 1;
    const x = (sum + difference) / 2;
    const y = (sum - difference) / 2;
    const z = (1 - Math.abs(x) - Math.abs(y)) * (s < 0.5 ? 1 : -1);
    const inverse = 1 / Math.sqrt(x * x + y * y + z * z);
    return { x: x * inverse, y: y * inverse, z: z * inverse, measure: 4 * inverse * inverse * inverse };
  },
};

/** The square from -radius to radius in the plane z = 0. */
export function squareChart(radius: number): Chart {
  const side = 2 * radius;
  return {
    flatten: (x, y) => ({ x: x / side + 0.5, y: y / side + 0.5 }),
    lift: (s, t) => ({ x: (s - 0.5) * side, y: (t - 0.5) * side, z: 0, measure: side * side }),
  };
}
