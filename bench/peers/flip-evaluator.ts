import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Image } from '../../src/image/image.ts';
import type { FlipRange } from '../../src/metrics/flip.ts';
import { installed, startDriver } from './driver-process.ts';

interface Request {
  readonly range: FlipRange;
  readonly pixelsPerDegree?: number;
}

interface Reply {
  readonly mean: number;
  readonly seconds: number;
}

/** NVIDIA's implementation of FLIP, holding one pair of images. It uses every core. */
export interface FlipEvaluator {
  readonly name: string;
  evaluate(request: Request): Promise<Reply & { readonly map: Float32Array }>;
  close(): Promise<void>;
}

export async function startFlipEvaluator(reference: Image, candidate: Image): Promise<FlipEvaluator> {
  const folder = mkdtempSync(join(tmpdir(), 'etalon-flip-'));
  const remove = (): void => rmSync(folder, { recursive: true });
  try {
    writeFileSync(join(folder, 'reference'), reference.pixels);
    writeFileSync(join(folder, 'candidate'), candidate.pixels);
    const script = fileURLToPath(new URL('drive_flip.py', import.meta.url));
    const args = [script, folder, String(reference.width), String(reference.height)];
    const driver = await startDriver<Request, Reply>(installed('venv/bin/python'), args);
    return {
      name: driver.name,
      async evaluate(request: Request): ReturnType<FlipEvaluator['evaluate']> {
        const reply = await driver.ask(request);
        return { ...reply, map: new Float32Array(new Uint8Array(readFileSync(join(folder, 'map'))).buffer) };
      },
      close: () => driver.close().then(remove),
    };
  } catch (error) {
    remove();
    throw error;
  }
}
