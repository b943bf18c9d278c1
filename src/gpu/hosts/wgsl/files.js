/** Reads the export's own files, and saves the output. */

import { accessSync, constants, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Failure, Refusal } from './failure.js';

export function readOwnFile(name) {
  try {
    return readFileSync(new URL(name, import.meta.url));
  } catch (error) {
    throw new Failure(error.message);
  }
}

/** Refuses, ahead of a long render, a path that cannot be saved to. */
export function checkOutput(path) {
  let existing;
  try {
    accessSync(dirname(path), constants.W_OK | constants.X_OK);
    existing = statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    throw new Refusal(`${path}: cannot be written in ${dirname(path)}: ${error.message}`);
  }
  if (existing?.isFile() === false) throw new Refusal(`${path}: is not a plain file; name one`);
}

/** A reader of `path` sees the old file or the whole new one. */
export function replaceFile(path, bytes) {
  const temporary = `${path}.${process.pid}.tmp`;
  try {
    writeFileSync(temporary, bytes, { flag: 'wx', flush: true });
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw new Failure(`${path}: could not be saved: ${error.message}`);
  }
}
