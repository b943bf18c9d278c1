import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { startMitsubaPeer } from '../../bench/peers/renderers.ts';
import type { Image } from '../../src/image/image.ts';

export interface MitsubaJob {
  /** What `export --to mitsuba` wrote. It fixes the size and the bounce limit. */
  readonly folder: string;
  /** In the folder. By default, scene.xml. */
  readonly file?: string;
  readonly defines?: Readonly<Record<string, string>>;
  readonly spp: number;
  readonly seed: number;
  /** Replaces the scene's. */
  readonly filter?: 'box' | 'gaussian';
}

/** Renders jobs in the order in which they are asked for, in one process and on one thread. */
export interface Mitsuba {
  render(job: MitsubaJob): Promise<Image>;
  close(): Promise<void>;
}

/** Mitsuba's seeds are an image's worth of streams apart, but it uses streams for whole blocks, which may be more. */
const SEED_SPACING: number = 17;

export async function openMitsuba(variant: 'scalar_rgb' | 'llvm_ad_rgb' = 'scalar_rgb'): Promise<Mitsuba> {
  const peer = await startMitsubaPeer(variant);
  async function renderNow({ folder, file, defines, spp, seed, filter }: MitsubaJob): Promise<Image> {
    const parameters: Record<string, string> = { ...defines, ...(filter && { filter }) };
    const request = { folder: resolve(folder), file, parameters, spp, seed: (SEED_SPACING * seed) >>> 0 };
    const { pixels, shape } = await peer.render(request);
    return { width: shape[1], height: shape[0], pixels };
  }
  let last: Promise<unknown> = Promise.resolve();
  return {
    render(job: MitsubaJob): Promise<Image> {
      const image = last.then(() => renderNow(job));
      last = image;
      return image;
    },
    close: peer.close,
  };
}

export async function renderWithMitsuba(jobs: readonly MitsubaJob[]): Promise<Image[]> {
  // The scalar variant would call Python for each hit.
  const hasPython = jobs.some(({ folder }) => existsSync(resolve(folder, 'etalon_bsdfs.py')));
  const mitsuba = await openMitsuba(hasPython ? 'llvm_ad_rgb' : 'scalar_rgb');
  return Promise.all(jobs.map(mitsuba.render)).finally(mitsuba.close);
}
