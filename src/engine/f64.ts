import type { Engine, Placement, Stage } from './engine.ts';
import { viewRegion } from './memory.ts';

/** Runs the kernels as written. Their bindings belong to the module, so each run puts this engine's in place first. */
export function f64Engine<Kernels>(kernels: Kernels, { memory, arenas }: Placement): Engine<Kernels> {
  const exported = kernels as Record<string, object>;
  const bound = new Map<string, object>(
    Object.entries(arenas).map(([name, region]) => [name, viewRegion(memory, region)]),
  );
  return {
    set: (block, values) => void bound.set(block, { ...bound.get(block), ...values }),
    run(stage, end, first = 0) {
      for (const [name, values] of bound) Object.assign(exported[name], values);
      for (let item = first; item < end; item++) (exported[stage] as Stage)(item);
    },
  };
}
