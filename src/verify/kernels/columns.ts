/** Many records at once, as one array for each scalar. */

import seedrandom from 'seedrandom';
import type { Vec3 } from '../../kernel/math/vector.ts';

export type Column = Float32Array | Uint32Array;

export type Columns<T> = T extends object ? { readonly [K in keyof T]: Columns<T[K]> } : Column;

/** A number stands for a column that holds it throughout, and a missing field for one of zeros. */
export type Given<T> = T extends object ? { readonly [K in keyof T]?: Given<T[K]> } : Column | number;

export type Points = Columns<Vec3>;

export function pointAt({ x, y, z }: Points, index: number): Vec3 {
  return { x: x[index], y: y[index], z: z[index] };
}

export function emptyPoints(count: number): Points {
  return { x: new Float32Array(count), y: new Float32Array(count), z: new Float32Array(count) };
}

export function pointsOf(list: readonly Vec3[]): Points {
  const column = (axis: keyof Vec3): Column => Float32Array.from(list, (point) => point[axis]);
  return { x: column('x'), y: column('y'), z: column('z') };
}

/** The points for whose index `keeps` holds. */
export function selectPoints(points: Points, keeps: (index: number) => boolean): Points {
  const { x, y, z } = emptyPoints(points.x.length);
  let count = 0;
  for (let index = 0; index < x.length; index++) {
    if (!keeps(index)) continue;
    x[count] = points.x[index];
    y[count] = points.y[index];
    z[count++] = points.z[index];
  }
  return { x: x.subarray(0, count), y: y.subarray(0, count), z: z.subarray(0, count) };
}

export function isBlack({ x, y, z }: Points, index: number): boolean {
  return x[index] === 0 && y[index] === 0 && z[index] === 0;
}

/** A direction that carries no light counts as absorbed, so its density is left out. */
export function litDensities(pdf: Column, light: Points): Float32Array {
  const densities = new Float32Array(pdf.length);
  for (let index = 0; index < pdf.length; index++) densities[index] = isBlack(light, index) ? 0 : pdf[index];
  return densities;
}

/** Random numbers that owe nothing to the kernels' generators. */
export class RandomColumns {
  private readonly source: seedrandom.PRNG;

  constructor(seed: string) {
    // This generator's first numbers are alike for like seeds, so another one makes its state.
    this.source = seedrandom.xor128(String(seedrandom(`${seed}.`)()));
  }

  words(count: number): Uint32Array {
    const words = new Uint32Array(count);
    for (let index = 0; index < count; index++) words[index] = this.source.int32();
    return words;
  }

  /** Multiples of 2^-24 in [0, 1), like those that paths draw. */
  units(count: number): Float32Array {
    const units = new Float32Array(count);
    for (let index = 0; index < count; index++) units[index] = (this.source.int32() >>> 8) * 2 ** -24;
    return units;
  }
}
