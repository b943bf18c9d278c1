import seedrandom from 'seedrandom';
import { encodePfm } from '../../dist/src/image/pfm.js';

/** A lopsided colour ramp, times `gain`, with independent noise of up to `noise` times each value. */
export function noisyRamp(seed: number, { gain = 1, noise = 0.1, width = 64, height = 48 } = {}) {
  const random = seedrandom(String(seed));
  const pixels = new Float32Array(3 * width * height).map((_, at) => {
    const [across, down] = [(Math.floor(at / 3) % width) / width, Math.floor(at / 3 / width) / height];
    return gain * [0.2 + across, 0.1 + down, 0.3][at % 3] * (1 + noise * (2 * random() - 1));
  });
  return { width, height, pixels };
}

export const noisyPfm = (...recipe: Parameters<typeof noisyRamp>) => encodePfm(noisyRamp(...recipe));
