import type { Features } from '../kernel/bindings.ts';

/** The Wasm builds of the render kernels, leanest first. Each has the code for its features and no other. */
export const VARIANTS: Readonly<Record<string, Features>> = {
  spheres: { triangles: false, spheres: true, instances: false, lights: true },
  triangles: { triangles: true, spheres: false, instances: false, lights: true },
  full: { triangles: true, spheres: true, instances: true, lights: true },
};

export function variantFor(needed: Features): string {
  const used = (Object.keys(needed) as (keyof Features)[]).filter((feature) => needed[feature]);
  return Object.keys(VARIANTS).find((name) => used.every((feature) => VARIANTS[name][feature])) as string;
}

/** A file that the compiler writes. */
export function generatedFile(name: string): URL {
  return new URL(`../generated/${name}`, import.meta.url);
}
