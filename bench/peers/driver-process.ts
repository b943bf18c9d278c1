import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';

/**
 * A peer that stays alive between requests. It reads one JSON request a line, and answers on descriptor 3, because
 * peers log to standard output. Its first line, once it is ready, is its name and version.
 */
export interface Driver<Request, Reply> {
  readonly name: string;
  ask(request: Request): Promise<Reply>;
  close(): Promise<void>;
}

/** The path of something that scripts/install-peers.sh puts in place. */
export function installed(name: string): string {
  const path = fileURLToPath(new URL(`../../.peers/${name}`, import.meta.url));
  if (!existsSync(path)) throw new Error(`${path} is missing: run scripts/install-peers.sh (--bench for benchmarks)`);
  return path;
}

export async function startDriver<Request, Reply>(
  command: string,
  args: readonly string[],
): Promise<Driver<Request, Reply>> {
  const child = spawn(command, args, { stdio: ['pipe', 'ignore', 'pipe', 'pipe'] });
  let log = '';
  child.on('error', (error) => (log += error.message));
  child.stdin?.on('error', (error) => (log += error.message));
  child.stderr?.on('data', (chunk) => (log += chunk));
  const closed = new Promise<void>((resolve) => child.on('close', resolve));
  const lines = createInterface({ input: child.stdio[3] as Readable })[Symbol.asyncIterator]();

  async function nextLine(): Promise<string> {
    const line = await lines.next();
    if (!line.done) return line.value;
    await closed;
    throw new Error(`${[command, ...args].join(' ')} ended with ${child.signalCode ?? child.exitCode}\n${log}`);
  }

  return {
    name: await nextLine(),
    async ask(request: Request): Promise<Reply> {
      child.stdin?.write(`${JSON.stringify(request)}\n`);
      return JSON.parse(await nextLine());
    },
    close(): Promise<void> {
      child.stdin?.end();
      return closed;
    },
  };
}
