import { readFile } from 'node:fs/promises';
import type { Program } from '../compiler/ir.ts';
import { generatedFile } from '../engine/variants.ts';

/** The render kernels' IR, as the build left it. */
export async function loadProgram(): Promise<Program> {
  return JSON.parse(await readFile(generatedFile('render.json'), 'utf8'));
}
