import { spawnSync } from 'node:child_process';
import type { Worker } from 'node:worker_threads';
import { describe, expect, onTestFinished, test } from 'vitest';
import { intersectRays, type Progress, prepareScene, render } from '../../dist/src/index.js';
import { SAMPLE_SCENES } from './sample-scenes.ts';

const SCENE = SAMPLE_SCENES.everything;
const SMALL = { width: 33, height: 17, spp: 8 };

/** Hours of work: a test that asks for this ends only if the render is stopped. */
const ENDLESS = { width: 64, height: 64, spp: 2 ** 24 };

/** The worker threads that start during this test. One that has ended has a `threadId` of -1. */
function watchWorkers(onStart?: (worker: Worker, index: number) => void): Worker[] {
  const workers: Worker[] = [];
  function listener(worker: Worker): void {
    workers.push(worker);
    onStart?.(worker, workers.length - 1);
  }
  process.on('worker', listener);
  onTestFinished(() => void process.off('worker', listener));
  return workers;
}

const running = (workers: readonly Worker[]): Worker[] => workers.filter(({ threadId }) => threadId !== -1);

describe('a worker', () => {
  test('that is terminated at work fails the render, stops the others, and leaves the scene fit for use', async () => {
    const prepared = await prepareScene(SCENE);
    const workers = watchWorkers();
    const onProgress = ({ done }: Progress): void => {
      if (done > 0) workers[0].terminate();
    };
    await expect(render(prepared, { ...ENDLESS, workers: 2, onProgress })).rejects.toThrow('a render worker failed');
    expect(running(workers)).toEqual([]);
    expect((await render(prepared, { ...SMALL, workers: 2 })).hash).toBe((await render(SCENE, SMALL)).hash);
  });

  test.each([
    ['the first', 1],
    ['every one', Number.POSITIVE_INFINITY],
  ])('that dies as it starts (%s) fails the render or is replaced', async (_which, deaths) => {
    const { hash } = await render(SCENE, SMALL);
    const workers = watchWorkers((worker, index) => {
      if (index < deaths) worker.terminate();
    });
    const outcome = await render(SCENE, { ...SMALL, workers: 2 }).then(
      (image) => image.hash,
      (error: Error) => error.message,
    );
    expect(outcome).toMatch(new RegExp(`^(${hash}|a render worker failed)`));
    expect(workers.length).toBeGreaterThan(0);
    expect(running(workers)).toEqual([]);
  });

  test('whose kernel traps fails the render', async () => {
    const prepared = await prepareScene(SCENE);
    const world = { ...prepared.packed.world, root: 2 ** 28 };
    const broken = { ...prepared, packed: { ...prepared.packed, world } };
    await expect(render(broken, { ...ENDLESS, workers: 2 })).rejects.toThrow(/worker failed: .*out of bounds/);
  });
});

describe('an abort signal', () => {
  const reason = new Error('enough');

  test('stops a render in the middle of a pixel, with its reason', async () => {
    const controller = new AbortController();
    const workers = watchWorkers();
    const onProgress = ({ done }: Progress): void => {
      if (done > 0) controller.abort(reason);
    };
    await expect(render(SCENE, { ...ENDLESS, workers: 2, signal: controller.signal, onProgress })).rejects.toBe(reason);
    expect([workers.length, running(workers).length]).toEqual([2, 0]);
  });

  test('stops a small render on the calling thread', async () => {
    const controller = new AbortController();
    const onProgress = (): void => controller.abort(reason);
    await expect(render(SCENE, { ...SMALL, signal: controller.signal, onProgress })).rejects.toBe(reason);
  });

  test('that has already fired stops a render, prepared or not', async () => {
    const signal = AbortSignal.abort(reason);
    await expect(render(SCENE, { ...ENDLESS, signal })).rejects.toBe(reason);
    await expect(render(await prepareScene(SCENE), { ...ENDLESS, signal })).rejects.toBe(reason);
  });

  test('that has already fired stops a ray query on a prepared scene', async () => {
    const query = intersectRays(await prepareScene(SCENE), Float32Array.of(0, 0, 0, 0, 0, 1), {
      signal: AbortSignal.abort(reason),
    });
    await expect(query).rejects.toBe(reason);
  });
});

describe('the progress callback', () => {
  test('sees a count that starts at 0, never falls, and ends at the total', async () => {
    const seen: Progress[] = [];
    const crop = { x: 1, y: 2, width: 20, height: 10 };
    await render(SCENE, { ...SMALL, spp: 1000, crop, workers: 2, onProgress: (progress) => seen.push(progress) });
    const counts = seen.map(({ done }) => done);
    expect([counts[0], seen.at(-1)]).toEqual([0, { done: 200_000, total: 200_000 }]);
    expect(counts).toEqual(counts.toSorted((a, b) => a - b));
  });

  test.each([
    ['at once', ENDLESS, () => true],
    ['midway', ENDLESS, ({ done }: Progress) => done > 0],
    ['at the end', SMALL, ({ done, total }: Progress) => done === total],
  ])('fails the render if it throws %s', async (_when, frame, throws) => {
    const failure = new Error('no terminal');
    const workers = watchWorkers();
    const onProgress = (progress: Progress): void => {
      if (throws(progress)) throw failure;
    };
    await expect(render(SCENE, { ...frame, workers: 1, onProgress })).rejects.toBe(failure);
    expect([workers.length, running(workers).length]).toEqual([1, 0]);
  });
});

test.each([
  ['on workers', { workers: 2, spp: 200 }],
  ['on the calling thread', { engine: 'js', spp: 24 }],
  ['as written, where the bindings are shared', { engine: 'f64', spp: 12 }],
] as const)('two renders at once of one prepared scene %s give what each gives alone', async (_where, way) => {
  const prepared = await prepareScene(SCENE);
  const jobs = [
    { ...SMALL, ...way, seed: 1, order: 'wavefront' },
    { ...SMALL, ...way, seed: 2, width: 21, maxBounces: 3 },
  ] as const;
  const together = await Promise.all(jobs.map((job) => render(prepared, job)));
  for (const [i, job] of jobs.entries()) expect(together[i].hash).toBe((await render(prepared, job)).hash);
});

test('renders one after another do not grow the memory of a prepared scene', async () => {
  const prepared = await prepareScene(SCENE);
  await render(prepared, SMALL);
  const { byteLength } = prepared.packed.memory.buffer;
  for (let seed = 0; seed < 3; seed++) await render(prepared, { ...SMALL, seed });
  expect(prepared.packed.memory.buffer.byteLength).toBe(byteLength);
});

test('a process exits by itself after renders that end, are aborted, and are refused once workers have started', () => {
  const script = `
    import { render } from './dist/src/index.js';
    const frame = { width: 16, height: 16, spp: 2, workers: 2 };
    const huge = { shapes: [{ type: 'sphere', center: [0, 0, 0], radius: 1e12, material: { type: 'glass' } }] };
    const outcomes = await Promise.allSettled([
      render('scenes/cornell.json', frame),
      render('scenes/cornell.json', { ...frame, spp: 2 ** 30, signal: AbortSignal.timeout(300) }),
      render(huge, frame),
    ]);
    process.stdout.write(outcomes.map(({ reason }) => reason?.name ?? 'done').join());`;
  const child = spawnSync(process.execPath, ['--input-type=module', '-e', script], {
    encoding: 'utf8',
    timeout: 60_000,
  });
  expect(child).toMatchObject({ status: 0, stdout: 'done,TimeoutError,InputError', stderr: '' });
});
