import * as lang from '../lang/index.ts';
import { type Engine, type Placement, recordSetter, type Stage } from './engine.ts';
import { viewRegion } from './memory.ts';

/** What the compiler's JavaScript printer writes. */
export type JsKernels = (
  builtins: typeof lang,
  arenas: Readonly<Record<string, lang.Arena>>,
) => { set: (name: string, value: number | boolean) => void; stages: Readonly<Record<string, Stage>> };

export function jsEngine<Kernels>(instantiate: JsKernels, { memory, arenas }: Placement): Engine<Kernels> {
  const views = Object.entries(arenas).map(([name, region]) => [name, viewRegion(memory, region)]);
  const { set, stages } = instantiate(lang, Object.fromEntries(views));
  return {
    set: recordSetter((name) => (value) => set(name, value as number | boolean)),
    run(stage, end, first = 0) {
      for (let item = first; item < end; item++) stages[stage](item);
    },
  };
}
