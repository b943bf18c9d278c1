import { createHash } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { errorMetrics, flip, type Image, readImage, writeImage } from '../../dist/src/index.js';

/** Each render's seed comes from its name, so none is chosen and no two are alike. */
export function seedOf(name: string): number {
  return createHash('sha256').update(name).digest().readUInt32LE() >>> 1;
}

export function keptPath(folder: string, name: string): string {
  mkdirSync(folder, { recursive: true });
  return join(folder, `${name.replace(/[^\w.]+/g, '-')}.pfm`);
}

export async function kept(
  folder: string,
  name: string,
  make: (seed: number) => Image | Promise<Image>,
): Promise<Image> {
  const path = keptPath(folder, name);
  if (!existsSync(path)) await writeImage(path, await make(seedOf(name)));
  return readImage(path);
}

export const METRICS = ['FLIP', 'MSE'] as const;

/** In the order of `METRICS`. */
export async function scores(reference: Image, candidate: Image): Promise<number[]> {
  return [(await flip(reference, candidate, { range: 'ldr' })).mean, errorMetrics(reference, candidate).mse];
}

export function printTable(head: readonly string[], rows: readonly (readonly (string | number)[])[]): void {
  console.log([head, head.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n'), '\n');
}
