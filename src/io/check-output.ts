/** Refuses, ahead of long work, outputs that could not or should not be written. */

import { accessSync, constants, existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from './input-error.ts';

export function checkWritable(path: string): void {
  if (path === '') throw new InputError("an output's name is empty; name a file");
  const obstacle = obstacleTo(path);
  if (obstacle !== undefined) throw new InputError(obstacle, { file: path });
}

/** Each output must be writable, and be neither an input nor another output, under any name. */
export function checkOutputs(outputs: readonly string[], inputs: readonly string[]): void {
  const taken = new Map(inputs.filter(existsSync).map((path) => [realPathOf(path), 'an input']));
  for (const path of outputs) {
    checkWritable(path);
    const use = taken.get(realPathOf(path));
    if (use !== undefined) throw new InputError(`is already ${use}; choose another name`, { file: path });
    taken.set(realPathOf(path), 'an output');
  }
}

function realPathOf(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : join(realpathSync.native(dirname(path)), basename(path));
}

function obstacleTo(path: string): string | undefined {
  const folder = dirname(path);
  try {
    accessSync(`${folder}/`, constants.W_OK | constants.X_OK);
    return statSync(path, { throwIfNoEntry: false })?.isDirectory() ? 'is a folder; name a file' : undefined;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return `there is no folder ${folder}; create it first`;
    return `cannot be written in the folder ${folder} (${code}); choose another path`;
  }
}
