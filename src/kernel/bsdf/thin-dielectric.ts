/** A smooth sheet with two faces and no thickness. It has no density, and so nothing to evaluate. */

import { abs, type f32, read } from '../../lang/index.ts';
import { shading } from '../bindings.ts';
import { negate, type Rgb, type Vec3 } from '../math/vector.ts';
import { COLOR_INPUT, colorAt } from '../texture/texture.ts';
import { fresnelDielectric } from './fresnel.ts';
import type { Spot } from './material.ts';
import type { Material } from './record.ts';
import { deltaScatter, LOBE_REFLECTION, LOBE_TRANSMISSION, mirror, type Scatter } from './scatter.ts';

export interface ThinDielectric {
  readonly ior: f32;
  /** Multiplies what is transmitted. */
  readonly color: Rgb;
  /** Multiplies what is reflected. */
  readonly specularColor: Rgb;
}

/** Its model is its specular colour alone. */
export function thinDielectricAt(material: Material, spot: Spot): ThinDielectric {
  const specularColor = colorAt(read(shading, COLOR_INPUT, material.model, 1), spot.at);
  return { ior: material.parameter, color: spot.color, specularColor };
}

/** With R at each face, all the bounces between the faces reflect 2 R / (1 + R). */
export function sampleThinDielectric(sheet: ThinDielectric, wo: Vec3, lobe: f32): Scatter {
  const face = fresnelDielectric(abs(wo.z), sheet.ior);
  if (lobe < (2 * face) / (1 + face)) return deltaScatter(mirror(wo), sheet.specularColor, 1, LOBE_REFLECTION);
  return deltaScatter(negate(wo), sheet.color, 1, LOBE_TRANSMISSION);
}
