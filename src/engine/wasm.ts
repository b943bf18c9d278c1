import { type Engine, type Placement, setScalars } from './engine.ts';

export function wasmEngine<Kernels>(module: WebAssembly.Module, { memory, arenas, stack }: Placement): Engine<Kernels> {
  const { exports } = new WebAssembly.Instance(module, { env: { memory } });
  // A module has no global for a block or an arena that its kernels never use.
  const setGlobal = (name: string, value: number | boolean): void => {
    if (name in exports) (exports[name] as WebAssembly.Global).value = value;
  };
  for (const [name, region] of Object.entries({ ...arenas, stack })) setGlobal(name, region.address);
  (exports.initialise as () => void)();
  return {
    set: (block, values) => setScalars(block, values, setGlobal),
    run: (stage, end, first = 0) => (exports[stage] as (first: number, end: number) => void)(first, end),
  };
}
