/** A sheet's values, each as the constant and the channels of an image that glTF multiplies. */

import type { vec3 } from '@gltf-transform/core';
import type { StandIn } from '../convert/losses.ts';
import { checkerboardImage } from '../convert/texels.ts';
import type { Mapped } from '../scene/material.ts';
import type { Triple } from '../scene/scene.ts';
import type { Channel, ImageTexture, Texture } from '../scene/texture.ts';
import { type Plane, peakOf } from './png.ts';
import type { Sheet } from './sheets.ts';

type Source = (ImageTexture & Plane) | undefined;

export interface Value<Constant> {
  readonly constant: Constant;
  readonly sources: readonly Source[];
}

/** The red, green and blue of the one image among these factors. */
export function sourcesOf(factors: readonly Texture[], standIn: StandIn): Source[] {
  const [first, second] = factors.filter((texture) => texture.type !== 'vertex-colors');
  if (second) standIn('glTF cannot multiply two textures', 'the first stands alone');
  const texture = first?.type === 'checkerboard' ? checkerboardImage(first) : first;
  return (['r', 'g', 'b'] as const).map(
    (own) => texture && { ...texture, channel: texture.channel === 'rgb' ? own : texture.channel },
  );
}

/** The channels of a mesh's colours that multiply this value. */
export function vertexChannels({ maps }: Sheet, key: Mapped): Channel[] {
  return (maps?.[key] ?? []).flatMap((texture) => (texture.type === 'vertex-colors' ? [texture.channel] : []));
}

export class Values {
  private readonly sheet: Sheet;
  private readonly standIn: StandIn;

  constructor(sheet: Sheet, standIn: StandIn) {
    [this.sheet, this.standIn] = [sheet, standIn];
  }

  color(key: 'color' | 'specularColor' | 'emission'): Value<vec3> {
    return this.of(key, this.sheet[key]);
  }

  number(key: Mapped & Exclude<keyof Sheet, 'color' | 'specularColor' | 'emission'>): Value<number> {
    const value = this.sheet[key] ?? 1;
    const { constant, sources } = this.of(key, [value, 0, 0]);
    return { constant: Math.min(1, constant[0]), sources: sources.slice(0, 1) };
  }

  /** An image is stored over its peak, so the constant takes that on. */
  private of(key: Mapped, [red, green, blue]: Triple): Value<vec3> {
    const factors = red || green || blue ? (this.sheet.maps?.[key] ?? []) : [];
    const allowed = key === 'color' || key === 'opacity' ? 1 : 0;
    if (factors.length > 0 && vertexChannels(this.sheet, key).length > allowed) {
      this.standIn("glTF's vertex colours multiply only the colour and the opacity, once", 'other uses are left out');
    }
    const sources = sourcesOf(factors, this.standIn);
    const [r, g, b] = sources.map(peakOf);
    return { constant: [red * r, green * g, blue * b], sources };
  }
}
