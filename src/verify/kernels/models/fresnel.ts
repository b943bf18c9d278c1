/** Fresnel's and Snell's laws, in f64. Nothing in this folder calls a kernel, other than for vector arithmetic. */

import { dot, scale, sub, type Vec3, vec3 } from '../../../kernel/math/vector.ts';

/**
 * The unpolarised reflectance of a medium of relative index eta + i k, from the two amplitudes. With p + i q for the
 * index times the refracted cosine, they are (c - (p + i q)) / (c + (p + i q)), and the same with the index squared times c.
 */
export function fresnel(cosine: number, eta: number, k: number = 0): number {
  const c = Math.abs(cosine);
  const [real, imaginary] = [eta * eta - k * k, 2 * eta * k];
  const rest = real - (1 - c * c);
  const size = Math.sqrt(rest * rest + imaginary * imaginary);
  const [p, q] = [Math.sqrt((size + rest) / 2), Math.sqrt((size - rest) / 2)];
  const power = (a: number, b: number): number => ((a - p) ** 2 + (b - q) ** 2) / ((a + p) ** 2 + (b + q) ** 2);
  return (power(c, 0) + power(real * c, imaginary * c)) / 2;
}

export function schlick(cosine: number, atNormal: number): number {
  return atNormal + (1 - atNormal) * (1 - Math.abs(cosine)) ** 5;
}

export function reflectanceAtNormal(ior: number): number {
  return ((ior - 1) / (ior + 1)) ** 2;
}

/** The index on the far side from `w` over that on its own, where `ior` is that of z < 0 over that of z > 0. */
export function indexBeyond(ior: number, w: Vec3): number {
  return w.z < 0 ? 1 / ior : ior;
}

export const NORMAL: Vec3 = vec3(0, 0, 1);

export function reflected(w: Vec3, normal: Vec3 = NORMAL): Vec3 {
  return sub(scale(normal, 2 * dot(w, normal)), w);
}

/** The cosine beyond the boundary. There is none past the critical angle. */
export function refractedCosine(cosine: number, eta: number): number | undefined {
  const squared = 1 - (1 - cosine * cosine) / (eta * eta);
  return squared > 0 ? Math.sqrt(squared) : undefined;
}

export function refracted(w: Vec3, eta: number, normal: Vec3 = NORMAL): Vec3 | undefined {
  const near = dot(w, normal);
  const far = refractedCosine(near, eta);
  return far === undefined ? undefined : sub(scale(normal, near / eta - Math.sign(near) * far), scale(w, 1 / eta));
}
