/** MTL gives roughness as `Pr`, or as a Phong exponent `Ns`. With neither, a surface is smooth. */

import type { Roughness } from '../material.ts';
import type { ImageTexture } from '../texture.ts';
import { constant, type MtlSurface, type Varying } from './mtl-surface.ts';
import { curved } from './texels.ts';

export interface Microfacets {
  readonly roughness: Roughness;
  readonly alpha: Varying<number>;
}

/** The top of the specification's range for `Ns`, and Blender's value for a smooth surface. */
const SHARPEST = 1000;

/** The Beckmann width that matches a Blinn-Phong exponent (Walter et al., "Microfacet models for refraction", 2007). */
function widthOf(exponent: number): number {
  return Math.sqrt(2 / (exponent + 2));
}

/** `curve` of the width that the exponent and its map give. */
function fromExponent(surface: MtlSurface, name: string, curve: (width: number) => number): Varying<number> {
  const exponent = surface.values.scalar('ns', 0, Number.MAX_VALUE);
  const texture = surface.texture('ns');
  if (texture === undefined) return constant(curve(widthOf(exponent ?? Infinity)));
  const most = exponent || SHARPEST;
  return { value: 1, textures: [curved(texture, `${name} ${most}`, (value) => curve(widthOf(most * value)))] };
}

function microfacets(alpha: Varying<number>, distribution: Roughness['distribution']): Microfacets {
  return { roughness: { alpha: [alpha.value, alpha.value], distribution, masking: 'separable' }, alpha };
}

export function phongMicrofacets(surface: MtlSurface): Microfacets {
  return microfacets(
    fromExponent(surface, 'width', (width) => width),
    'beckmann',
  );
}

/** For mirrors and glass, whose traced rays `Ns` does not blur. The width is the square of `Pr`. */
export function tracedMicrofacets(surface: MtlSurface): Microfacets {
  const { value, textures } = surface.fraction('pr') ?? constant(0);
  return microfacets({ value: value * value, textures: [...textures, ...textures] }, 'ggx');
}

/** The square root of the width, as glTF and Blender have it. */
export function perceptualRoughness(surface: MtlSurface): Varying<number> {
  const given = surface.fraction('pr');
  if (given !== undefined) return given;
  return surface.isBlenders
    ? blendersRoughness(surface, surface.texture('ns'))
    : fromExponent(surface, 'root', Math.sqrt);
}

/** Blender writes Ns = 1000 (1 - roughness)^2, but the roughness map itself as `map_Ns`. */
function blendersRoughness({ values }: MtlSurface, texture: ImageTexture | undefined): Varying<number> {
  if (texture !== undefined) return { value: 1, textures: [texture] };
  return constant(Math.max(1 - Math.sqrt((values.scalar('ns', 0, Number.MAX_VALUE) ?? SHARPEST) / SHARPEST), 0));
}
