import type { Pins } from '../compiler/ir.ts';
import type { Features } from '../kernel/bindings.ts';
import { PCG4D } from '../kernel/sampling/sampler.ts';

export interface Variant {
  readonly features: Features;
  /** The only value of `frame.sampler` that it has code for. Without one, it has all. */
  readonly sampler?: number;
}

const BARE: Features = {
  triangles: false,
  spheres: false,
  instances: false,
  lights: false,
  materials: false,
  textures: false,
};

/** The Wasm builds of the render kernels, leanest first. Each has the code for its features and no other. */
export const VARIANTS: Readonly<Record<string, Variant>> = {
  spheres: { features: { ...BARE, spheres: true }, sampler: PCG4D },
  triangles: { features: { ...BARE, triangles: true }, sampler: PCG4D },
  lamps: { features: { ...BARE, triangles: true, lights: true }, sampler: PCG4D },
  full: {
    features: { triangles: true, spheres: true, instances: true, lights: true, materials: true, textures: true },
  },
};

/** Leave out `sampler` if no random number is drawn. */
export function variantFor(needed: Features, sampler?: number): string {
  const used = (Object.keys(needed) as (keyof Features)[]).filter((feature) => needed[feature]);
  const serves = ({ features, sampler: only }: Variant): boolean =>
    used.every((feature) => features[feature]) && (only === undefined || only === (sampler ?? only));
  return Object.keys(VARIANTS).find((name) => serves(VARIANTS[name])) as string;
}

export function pinsOf({ features, sampler }: Variant): Pins {
  const pins = Object.entries(features).map(([feature, on]) => [`features_${feature}`, Number(on)]);
  return Object.fromEntries(sampler === undefined ? pins : [...pins, ['frame_sampler', sampler]]);
}

/** A file that the compiler writes. */
export function generatedFile(name: string): URL {
  return new URL(`../generated/${name}`, import.meta.url);
}
