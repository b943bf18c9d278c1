const SLICE_MS: number = 50;

/** Lets long work on the calling thread make way for timers and signals now and then. */
export class Pacer {
  private readonly signal: AbortSignal | undefined;
  private since: number = performance.now();

  constructor(signal: AbortSignal | undefined) {
    this.signal = signal;
  }

  get isDue(): boolean {
    return performance.now() - this.since > SLICE_MS;
  }

  /** Throws if the work has been aborted. */
  async pause(): Promise<void> {
    await new Promise((resume) => setTimeout(resume));
    this.signal?.throwIfAborted();
    this.since = performance.now();
  }
}
