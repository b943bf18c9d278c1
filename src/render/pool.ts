/** Worker threads that run one of the entries in `workers`. */

import { Piscina } from 'piscina';

export interface Pool<Task, Result> {
  /** Rejects if any thread dies, or on the signal. */
  readonly run: (task: Task) => Promise<Result>;
  readonly destroy: () => Promise<void>;
}

export function startPool<Task, Result>(entry: string, size: number, signal?: AbortSignal): Pool<Task, Result> {
  const filename = new URL(`../bundle/${entry}.js`, import.meta.url).href;
  // The caller's own flags, such as --input-type, could stop a worker from loading.
  const pool = new Piscina<Task, Result>({ filename, minThreads: size, maxThreads: size, execArgv: [] });
  const abort = (): boolean => pool.emit('error', signal?.reason);
  const broken = new Promise<never>((_, reject) => pool.on('error', reject));
  broken.catch(() => {});
  if (signal?.aborted) abort();
  signal?.addEventListener('abort', abort);
  return {
    run: (task) => Promise.race([pool.run(task), broken]),
    destroy: () => {
      signal?.removeEventListener('abort', abort);
      return pool.destroy();
    },
  };
}
