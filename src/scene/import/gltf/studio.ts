/** The sky of a model that brings no light. Metals, glass and coats show only what they mirror, so it has shapes. */

import { sinCosTurns } from '../../../kernel/math/trig.ts';
import { IDENTITY } from '../../affine.ts';
import type { Sky, Triple } from '../../scene.ts';
import { dot, normalize } from '../../triple.ts';

const WIDTH = 256;
const HEIGHT = 128;
/** The floor's two tiles, which give glass something to bend. */
const FLOOR = [0.1, 0.17];
/** In texels. */
const TILE = 4;
const HORIZON = 0.35;
const ZENITH = 0.6;

/** Round soft boxes: a key, a fill and a rim. `edge` is the cosine of the angular radius. */
const SOFT_BOXES: readonly { toward: Triple; edge: number; radiance: number }[] = [
  { toward: normalize([-0.5, 0.8, 0.8]), edge: 0.92, radiance: 3.5 },
  { toward: normalize([1, 0.3, 0.5]), edge: 0.95, radiance: 2 },
  { toward: normalize([0.2, 1, -0.8]), edge: 0.95, radiance: 2 },
];

function radianceAlong(direction: Triple, floor: number): number {
  const box = SOFT_BOXES.find(({ toward, edge }) => dot(toward, direction) > edge);
  return box?.radiance ?? (direction[1] < 0 ? floor : HORIZON + (ZENITH - HORIZON) * direction[1]);
}

export function studioSky(): Sky {
  const texels = new Float32Array(4 * WIDTH * HEIGHT).fill(1);
  for (let y = 0; y < HEIGHT; y++) {
    const polar = sinCosTurns((y + 0.5) / (2 * HEIGHT));
    for (let x = 0; x < WIDTH; x++) {
      const around = sinCosTurns((x + 0.5) / WIDTH - 0.5);
      const at = 4 * (y * WIDTH + x);
      const floor = FLOOR[(Math.floor(x / TILE) + Math.floor(y / TILE)) % 2];
      texels.fill(radianceAlong([polar.sin * around.sin, polar.cos, -polar.sin * around.cos], floor), at, at + 3);
    }
  }
  const image = { width: WIDTH, height: HEIGHT, texels };
  return {
    bottom: [0, 0, 0],
    top: [0, 0, 0],
    map: { image, srgb: false, filter: 'bilinear', scale: [1, 1, 1], orientation: IDENTITY },
  };
}
