import { resolve } from 'node:path';
import { startMitsubaPeer } from '../../bench/peers/renderers.ts';
import type { Image } from '../../src/image/image.ts';

export interface MitsubaJob {
  /** What `export --to mitsuba` wrote. It fixes the size and the bounce limit. */
  readonly folder: string;
  readonly spp: number;
  readonly seed: number;
  readonly filter?: 'box' | 'gaussian';
}

/** Mitsuba's seeds are an image's worth of streams apart, but it uses streams for whole blocks, which may be more. */
const SEED_SPACING: number = 17;

/** Renders in order, in one process and on one thread. */
export async function renderWithMitsuba(jobs: readonly MitsubaJob[]): Promise<Image[]> {
  const peer = await startMitsubaPeer('scalar_rgb');
  try {
    const images: Image[] = [];
    for (const { folder, spp, seed, filter = 'box' } of jobs) {
      const request = { folder: resolve(folder), parameters: { filter }, spp, seed: (SEED_SPACING * seed) >>> 0 };
      const { pixels, shape } = await peer.render(request);
      images.push({ width: shape[1], height: shape[0], pixels });
    }
    return images;
  } finally {
    await peer.close();
  }
}
