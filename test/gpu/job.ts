/** Work for a device that is no render, and the file that carries it to `run-job`. */

import type { KernelManifest } from '../../dist/src/gpu/manifest.js';

/** `exact` is IEEE 754, bit for bit. `shader` is what the GLSL and WGSL specifications promise. */
export type Floats = 'exact' | 'shader';

export interface Launch {
  readonly stage: string;
  readonly items: number;
  /** Whole numbers, by name. The others are 0. */
  readonly uniforms?: Readonly<Record<string, number>>;
}

export interface Check {
  readonly fact: string;
  /** Describes what is wrong in `work` after the launches. */
  readonly faults: (work: Uint32Array, floats: Floats) => string[];
}

export interface Job {
  readonly name: string;
  readonly work: Uint32Array;
  readonly launches: readonly Launch[];
  readonly checks: readonly Check[];
}

/**
 * Words: the size of `work`, the number of launches, and `work` itself. Then for each launch, the index of its stage
 * and the block of uniforms.
 */
export function encodeJob({ work, launches }: Job, manifest: KernelManifest): Buffer {
  const launchWords = ({ stage, items, uniforms }: Launch): number[] => [
    manifest.stages.indexOf(stage),
    ...manifest.uniforms.map(({ name }, at) => (at === 0 ? items : (uniforms?.[name] ?? 0))),
  ];
  const parts = [[work.length, launches.length], work, launches.flatMap(launchWords)];
  return Buffer.concat(parts.map((words) => new Uint8Array(Uint32Array.from(words).buffer)));
}

/** The runner's output is `work` after the launches. */
export function decodeOutput({ name, work }: Job, output: Uint8Array): Uint32Array {
  if (output.length !== work.byteLength) throw new Error(`${name} gave ${output.length} bytes, not ${work.byteLength}`);
  return new Uint32Array(Uint8Array.from(output).buffer);
}
