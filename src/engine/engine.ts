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

type Setter = (value: unknown) => void;

/**
 * Returns a function that takes records apart and sets each scalar. `setterOf` is asked once for each, by the name
 * that the compiler gave it.
 */
export function recordSetter(
  setterOf: (name: string) => Setter,
  prefix: string = '',
): (name: string, value: unknown) => void {
  const setters = new Map<string, Setter>();
  function make(name: string, example: unknown): Setter {
    if (typeof example !== 'object') return setterOf(prefix + name);
    const setField = recordSetter(setterOf, `${prefix}${name}_`);
    return (record) => {
      for (const field in record as object) setField(field, (record as Record<string, unknown>)[field]);
    };
  }
  return (name, value) => {
    const setter = setters.get(name) ?? setters.set(name, make(name, value)).get(name);
    setter?.(value);
  };
}
