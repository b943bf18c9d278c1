/** From other colour spaces to linear sRGB. */

import { fromRows, IDENTITY, transformPoint } from '../../affine.ts';
import type { Affine, Triple } from '../../scene.ts';

/** ACES's white is adapted to sRGB's by the Bradford transform. */
const TO_SRGB: Readonly<Record<string, Affine>> = {
  srgb: IDENTITY,
  'dci-p3': fromRows([1.2249, -0.2249, 0], [-0.0421, 1.0421, 0], [-0.0196, -0.0786, 1.0982]),
  rec2020: fromRows([1.6605, -0.5876, -0.0729], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1188]),
  'aces2065-1': fromRows([2.5217, -1.1341, -0.3876], [-0.2765, 1.3727, -0.0962], [-0.0154, -0.153, 1.1684]),
};

const XYZ_TO_SRGB: Affine = fromRows(
  [3.2404542, -1.5371385, -0.4985314],
  [-0.969266, 1.8760108, 0.041556],
  [0.0556434, -0.2040259, 1.0572252],
);

export const COLOR_SPACES: readonly string[] = Object.keys(TO_SRGB);

export function srgbOf(color: Triple, space: string): Triple {
  return intoGamut(transformPoint(TO_SRGB[space], color));
}

export function srgbOfXyz(xyz: Triple): Triple {
  return intoGamut(transformPoint(XYZ_TO_SRGB, xyz));
}

function intoGamut([r, g, b]: Triple): Triple {
  return [Math.max(r, 0), Math.max(g, 0), Math.max(b, 0)];
}
