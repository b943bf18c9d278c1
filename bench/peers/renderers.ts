import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Scene } from '../../src/scene/scene.ts';
import { installed, startDriver } from './driver-process.ts';
import { handOver } from './hand-over.ts';

/** Each has Etalon's meaning. The drivers translate. */
export interface Frame {
  readonly width: number;
  readonly height: number;
  readonly spp: number;
  readonly maxBounces?: number;
  readonly seed: number;
}

export interface Rendering {
  /** Linear RGB, row by row from the top left. */
  readonly pixels: Float32Array;
  /** For tracing only: no loading, building or compiling. */
  readonly seconds: number;
}

/** Holds one scene. Peers render it on one thread. */
export interface Renderer {
  readonly name: string;
  render(frame: Frame): Promise<Rendering>;
  close?(): Promise<void>;
}

export function startMitsuba(scene: Scene, variant: 'scalar_rgb' | 'llvm_ad_rgb'): Promise<Renderer> {
  return startRenderer(scene, installed('venv/bin/python'), [script('drive_mitsuba.py'), variant]);
}

export function startCycles(scene: Scene): Promise<Renderer> {
  const options = ['--background', '--factory-startup', '--python-exit-code', '1'];
  return startRenderer(scene, 'blender', [...options, '--python', script('drive_cycles.py'), '--']);
}

function script(name: string): string {
  return fileURLToPath(new URL(name, import.meta.url));
}

async function startRenderer(scene: Scene, command: string, args: readonly string[]): Promise<Renderer> {
  const folder = mkdtempSync(join(tmpdir(), 'etalon-peer-'));
  const removeFolder = (): void => rmSync(folder, { recursive: true });
  try {
    handOver(scene, folder);
    const driver = await startDriver<Frame, number>(command, [...args, folder]);
    return {
      name: driver.name,
      async render(frame: Frame): Promise<Rendering> {
        const seconds = await driver.ask(frame);
        return { seconds, pixels: new Float32Array(new Uint8Array(readFileSync(join(folder, 'pixels'))).buffer) };
      },
      close: () => driver.close().then(removeFolder),
    };
  } catch (error) {
    removeFolder();
    throw error;
  }
}
