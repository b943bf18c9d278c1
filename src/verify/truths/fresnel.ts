/** Fresnel's equations for unpolarised light. */

import { integrate } from './quadrature.ts';

/** Into a medium of relative index eta + i k, from the amplitudes of the two polarisations. */
export function reflectance(cosine: number, eta: number, k: number = 0): number {
  const [real, imaginary] = [eta ** 2 - k ** 2, 2 * eta * k];
  // The index times the cosine beyond the interface is the complex root p + i q of index^2 - sin^2.
  const under = real - (1 - cosine ** 2);
  const size = Math.hypot(under, imaginary);
  const [p, q] = [Math.sqrt((size + under) / 2), Math.sqrt((size - under) / 2)];
  const power = (a: number, b: number): number => ((a - p) ** 2 + (b - q) ** 2) / ((a + p) ** 2 + (b + q) ** 2);
  return (power(cosine, 0) + power(real * cosine, imaginary * cosine)) / 2;
}

/** By Snell's law. */
export function refractedCosine(cosine: number, eta: number): number {
  return Math.sqrt(1 - (1 - cosine ** 2) / eta ** 2);
}

/** The share of diffuse light that gets out of a medium of index `eta`: by reciprocity, what gets in, over eta^2. */
export function diffuseEscape(eta: number): number {
  return integrate((cosine) => 2 * cosine * (1 - reflectance(cosine, eta)), 0, 1, 200) / eta ** 2;
}

/** The sums over all inter-reflections in a slab, where a share `survival` of the light lasts each crossing. */
export function slab(cosine: number, eta: number, survival: number = 1): { reflected: number; transmitted: number } {
  const r = reflectance(cosine, eta);
  const transmitted = ((1 - r) ** 2 * survival) / (1 - (r * survival) ** 2);
  return { reflected: r + transmitted * r * survival, transmitted };
}
