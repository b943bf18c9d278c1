import { type Layout, layout, U32, type u32 } from '../../lang/index.ts';
import { frame } from '../bindings.ts';
import { pcg4d, type Words } from './pcg.ts';

/** Names the random numbers of one path. `pixel` is y * the full image's width + x. */
export interface Sampler {
  readonly pixel: u32;
  readonly sample: u32;
}

export const SAMPLER: Layout<Sampler> = layout({ pixel: U32, sample: U32 });

/** Its words are the position in the pixel (x, y) and on the lens (z, w). */
export const CAMERA_SLOT: u32 = 0;

/** Its words are the direction (x, y), the lobe (z) and the roulette (w). */
export function scatterSlot(bounce: u32): u32 {
  return 1 + 2 * bounce;
}

/** Its words are the point on the light (x, y) and the choice of light (z, w). */
export function lightSlot(bounce: u32): u32 {
  return 2 + 2 * bounce;
}

export function draw(sampler: Sampler, slot: u32): Words {
  return pcg4d({ x: sampler.pixel, y: sampler.sample, z: slot, w: frame.seed });
}
