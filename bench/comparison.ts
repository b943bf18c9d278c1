export interface Reading {
  readonly value: number;
  /** Evidence that the entrants did the same work, such as an image's mean. */
  readonly check?: string;
}

export type Target = { readonly atLeast: number } | { readonly atMost: number };

export interface Entrant {
  readonly name: string;
  /** The first entrant's target is for its own figure. Any other's is for the ratio against it. */
  readonly target?: Target;
  measure(): Promise<Reading>;
  close?(): Promise<void>;
}

export interface Comparison {
  readonly title: string;
  readonly unit: string;
  /** A ratio is the first entrant's figure over another's. This turns it over, so that times give a speed-up. */
  readonly inverse?: boolean;
  readonly entrants: readonly Entrant[];
}

/** Sets up one row. Peers are left out unless `withPeers`. */
export type Row = (withPeers: boolean) => Promise<Comparison>;

export interface Spread {
  readonly median: number;
  readonly min: number;
  readonly max: number;
}

export interface Outcome {
  readonly entrant: Entrant;
  readonly figure: Spread;
  readonly ratio?: Spread;
  readonly check?: string;
}

/** Ratios are taken within a round, so that slow drift of the machine cancels. Odd rounds run in reverse order. */
export async function interleave({ entrants, inverse }: Comparison, rounds: number): Promise<Outcome[]> {
  const readings: Reading[][] = entrants.map(() => []);
  const order = [...entrants.keys()];
  for (let round = 0; round < rounds; round++) {
    for (const index of order) readings[index].push(await entrants[index].measure());
    order.reverse();
  }
  const values = readings.map((each) => each.map((reading) => reading.value));
  return entrants.map((entrant, index) => {
    const ratios = values[0].map((own, round) => (own / values[index][round]) ** (inverse ? -1 : 1));
    const ratio = index === 0 ? undefined : spreadOf(ratios);
    return { entrant, figure: spreadOf(values[index]), ratio, check: readings[index].at(-1)?.check };
  });
}

function spreadOf(values: readonly number[]): Spread {
  const sorted = values.toSorted((a, b) => a - b);
  const last = sorted.length - 1;
  const median = (sorted[Math.floor(last / 2)] + sorted[Math.ceil(last / 2)]) / 2;
  return { median, min: sorted[0], max: sorted[last] };
}
