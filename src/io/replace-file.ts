import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Synchronous, so that a signal handler that exits can never run while the temporary file exists. */
export function replaceFile(path: string, bytes: string | Uint8Array): void {
  const temporary = join(dirname(path), `.etalon-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  try {
    writeFileSync(temporary, bytes, { flag: 'wx', flush: true });
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw new Error(`${path}: could not be saved: ${(error as Error).message}`, { cause: error });
  }
}
