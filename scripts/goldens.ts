import { type Rendering, render } from '../dist/src/index.js';

/** For each scene in scenes/ that has an image in golden/, that image's size. */
export const GOLDENS = {
  cornell: { width: 48, height: 48 },
  spheres: { width: 64, height: 36 },
  city: { width: 64, height: 36 },
} as const;

export type Golden = keyof typeof GOLDENS;

export function goldenFile(name: Golden): string {
  return `golden/${name}.pfm`;
}

/** 80 samples make one whole block of sums and part of another. */
export function renderGolden(name: Golden): Promise<Rendering> {
  return render(`scenes/${name}.json`, { ...GOLDENS[name], spp: 80, seed: 0 });
}
