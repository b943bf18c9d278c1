/** The three ways to run kernels on a CPU, behind one interface. */

import type { Region } from './memory.ts';

export const ENGINES = ['wasm', 'js', 'f64'] as const;
export type EngineName = (typeof ENGINES)[number];

export type Stage = (item: number) => void;

export type StageOf<Kernels> = { [Name in keyof Kernels]: Kernels[Name] extends Stage ? Name : never }[keyof Kernels] &
  string;

/** `Kernels` is the type of an entry module, such as kernel/stages.ts. */
export interface Engine<Kernels> {
  /** Sets some or all uniforms of a block. */
  set<Block extends keyof Kernels & string>(block: Block, values: Partial<Kernels[Block]>): void;
  /** Runs a stage on the items from `first` up to `end`, in order. */
  run(stage: StageOf<Kernels>, end: number, first?: number): void;
}

/** Where an engine's data is. */
export interface Placement {
  readonly memory: WebAssembly.Memory;
  readonly arenas: Readonly<Record<string, Region>>;
  /** `STACK_BYTES` that no other running engine uses. */
  readonly stack: Region;
}

/** Calls `set` for each scalar of a block, under the name that the compiler gave it. */
export function setScalars(name: string, value: unknown, set: (name: string, value: number | boolean) => void): void {
  if (typeof value !== 'object') set(name, value as number | boolean);
  else for (const [field, part] of Object.entries(value as object)) setScalars(`${name}_${field}`, part, set);
}
