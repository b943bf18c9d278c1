/** The truths share no code with the renderer, not even this. They work in f64, with `Math`. */

import type { Triple } from '../../scene/scene.ts';

export function radians(degrees: number): number {
  return (degrees * Math.PI) / 180;
}

export function dot(a: Triple, b: Triple): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross([ax, ay, az]: Triple, [bx, by, bz]: Triple): Triple {
  return [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];
}

export function times([x, y, z]: Triple, factor: number): Triple {
  return [x * factor, y * factor, z * factor];
}

export function plus(a: Triple, b: Triple, factor: number = 1): Triple {
  return [a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]];
}

export function unit(vector: Triple): Triple {
  return times(vector, 1 / Math.hypot(...vector));
}

/** In degrees: from +z, and about it from +x. */
export function direction(tilt: number, turn: number): Triple {
  const [theta, phi] = [radians(tilt), radians(turn)];
  return [Math.sin(theta) * Math.cos(phi), Math.sin(theta) * Math.sin(phi), Math.cos(theta)];
}
