type OnProgress = (progress: { done: number; total: number }) => void;

/** Runs `work` with a bar on standard error, if that is a terminal, and clears the bar however the work ends. */
export async function withProgress<T>(work: (onProgress?: OnProgress) => Promise<T>): Promise<T> {
  if (!process.stderr.isTTY) return work();
  const { SingleBar } = await import('cli-progress');
  const bar = new SingleBar({
    format: '[{bar}] {percentage}%  {status}',
    barsize: 30,
    clearOnComplete: true,
    linewrap: true,
  });
  const stop = (): void => bar.stop();
  process.once('exit', stop);
  bar.start(1, 0, { status: 'loading' });
  let first: { done: number; time: number } | undefined;
  try {
    return await work(({ done, total }) => {
      const time = performance.now() / 1000;
      first ??= { done, time };
      const secondsLeft = ((total - done) * (time - first.time)) / (done - first.done);
      bar.update(done / total, { status: done > first.done ? `${clock(secondsLeft)} left` : 'rendering' });
    });
  } finally {
    process.off('exit', stop);
    stop();
  }
}

function clock(seconds: number): string {
  const whole = Math.ceil(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  if (hours > 0) return `${hours} h ${minutes} min`;
  return minutes > 0 ? `${minutes} min ${whole % 60} s` : `${whole} s`;
}
