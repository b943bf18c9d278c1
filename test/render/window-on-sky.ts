/** A scene in which known pixels see a sky of any radiance, even one that a scene file may not have. */

import { loadScene, type Scene } from '../../dist/src/index.js';
import { diffuse } from './sample-scenes.ts';

export const WINDOW_FRAME = { width: 6, height: 4 };

/** A black wall fills the view, but for columns from 3 on in row 1. `gap` is the open share of that row's height. */
export async function windowOnSky(radiance: number, gap = 1): Promise<Scene> {
  const wall = (x: number, y: number) =>
    ({ type: 'quad', corner: [x, y, -2], edge1: [9, 0, 0], edge2: [0, 9, 0], material: diffuse(0) }) as const;
  const scene = await loadScene({
    camera: { position: [0, 0, 0], target: [0, 0, -1], fov: 90 },
    shapes: [wall(-8.999, -4), wall(-1, -8.999), wall(-1, gap - 0.001)],
  });
  const grey = [radiance, radiance, radiance] as const;
  return { ...scene, sky: { bottom: grey, top: grey }, settings: { maxBounces: 0 } };
}
