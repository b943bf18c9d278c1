import { type Expr, nodesOf, type Program } from '../compiler/ir.ts';

export interface MaterialKind {
  /** As in a scene file: `fuzzy-metal`. */
  readonly name: string;
  /** Its functions: `sampleFuzzyMetal`, and `evalFuzzyMetal` if there is one. */
  readonly functions: readonly string[];
}

/** Found from the calls that `interact` makes, so that a new material needs no entry here. */
export function materialKinds({ functions }: Program): MaterialKind[] {
  const calls = [...nodesOf(functions.interact.body)].filter(
    (node): node is Extract<Expr, { kind: 'call' }> => node.kind === 'call' && node.type === 'Scatter',
  );
  return [...new Set(calls.map(({ name }) => name.replace(/^sample/, '')))].map((stem) => ({
    name: stem.replace(/(?<=.)(?=[A-Z])/g, '-').toLowerCase(),
    functions: [`sample${stem}`, `eval${stem}`].filter((name) => Object.hasOwn(functions, name)),
  }));
}
