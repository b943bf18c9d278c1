import { type Engine, type Placement, recordSetter } from './engine.ts';

export function wasmEngine<Kernels>(module: WebAssembly.Module, { memory, arenas, stack }: Placement): Engine<Kernels> {
  const { exports } = new WebAssembly.Instance(module, { env: { memory } });
  const functions = new Map(Object.entries(exports as Record<string, (...args: unknown[]) => void>));
  // A module cannot set a block or an arena that its kernels never use.
  const set = recordSetter((name) => functions.get(`set ${name}`) ?? (() => {}));
  for (const [name, region] of Object.entries({ ...arenas, stack })) set(name, region.address);
  (functions.get('initialise') as () => void)();
  return {
    set,
    run: (stage, end, first = 0) => (functions.get(stage) as (first: number, end: number) => void)(first, end),
  };
}
