import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { exportScene } from '../../dist/src/index.js';
import { maxDepth } from '../../src/mitsuba/convert.ts';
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

interface PeerRendering extends Rendering {
  /** Of the array that the driver held. Mitsuba's is height, width, channels. */
  readonly shape: readonly number[];
}

interface Peer<Request> {
  readonly name: string;
  render(request: Request): Promise<PeerRendering>;
  close(): Promise<void>;
}

interface MitsubaRequest {
  /** Of an export: absolute, or relative to the peer's own folder. */
  readonly folder: string;
  /** Override the defaults in its scene.xml. */
  /** In the folder. By default, scene.xml. */
  readonly file?: string;
  readonly parameters: Readonly<Record<string, string | number>>;
  readonly spp: number;
  readonly seed: number;
}

type Variant = 'scalar_rgb' | 'llvm_ad_rgb';

export async function startMitsuba(scene: Scene, variant: Variant): Promise<Renderer> {
  const peer = await startMitsubaPeer(variant, (output) =>
    exportScene(scene, { to: 'mitsuba', output, approximate: true }),
  );
  return {
    ...peer,
    render({ width, height, spp, seed, maxBounces = Number.POSITIVE_INFINITY }: Frame): Promise<Rendering> {
      // Roulette starts as early as Etalon's. The default of 5 would make each sample dearer.
      const parameters = { width, height, max_depth: maxDepth(maxBounces), rr_depth: 2 };
      return peer.render({ folder: '.', parameters, spp, seed });
    },
  };
}

export function startCycles(scene: Scene): Promise<Renderer> {
  const options = ['--background', '--factory-startup', '--python-exit-code', '1'];
  const args = [...options, '--python', script('drive_cycles.py'), '--'];
  return startPeer<Frame>('blender', args, (folder) => handOver(scene, folder));
}

export function startMitsubaPeer(variant: Variant, fill?: (folder: string) => unknown): Promise<Peer<MitsubaRequest>> {
  return startPeer(installed('venv/bin/python'), [script('drive_mitsuba.py'), variant], fill);
}

function script(name: string): string {
  return fileURLToPath(new URL(name, import.meta.url));
}

/** `fill` writes what the peer needs into a folder of its own. */
async function startPeer<Request>(
  command: string,
  args: readonly string[],
  fill?: (folder: string) => unknown,
): Promise<Peer<Request>> {
  const folder = mkdtempSync(join(tmpdir(), 'etalon-peer-'));
  const removeFolder = (): void => rmSync(folder, { recursive: true });
  try {
    await fill?.(folder);
    const driver = await startDriver<Request, Omit<PeerRendering, 'pixels'>>(command, [...args, folder]);
    return {
      name: driver.name,
      async render(request: Request): Promise<PeerRendering> {
        const reply = await driver.ask(request);
        return { ...reply, pixels: new Float32Array(new Uint8Array(readFileSync(join(folder, 'pixels'))).buffer) };
      },
      close: () => driver.close().then(removeFolder),
    };
  } catch (error) {
    removeFolder();
    throw error;
  }
}
