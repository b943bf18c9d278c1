/** A map is a chain of textures in `shading`, whose values are multiplied. */

import { BOOL, F32, type f32, floor, type Layout, layout, read, U32, type u32 } from '../../lang/index.ts';
import { features, NONE, shading } from '../bindings.ts';
import { dot, mul, type Rgb, VEC3, type Vec2, type Vec3, vec3 } from '../math/vector.ts';
import { BITMAP, type Bitmap, filteredAt, type Rgba } from './image.ts';

/** All that textures ask about a point. */
export interface Coordinates {
  readonly uv: Vec2;
  readonly secondUv: Vec2;
  readonly vertexColor: Rgba;
}

export const NO_COORDINATES: Coordinates = {
  uv: { x: 0, y: 0 },
  secondUv: { x: 0, y: 0 },
  vertexColor: { color: { x: 1, y: 1, z: 1 }, alpha: 1 },
};

export const IMAGE_TEXTURE: u32 = 0;
export const CHECKERBOARD: u32 = 1;
export const VERTEX_COLORS: u32 = 2;

export interface Texture {
  readonly kind: u32;
  /** The next of the chain, or `NONE`. */
  readonly next: u32;
  readonly onSecondUv: boolean;
  /** The texture's own u is the dot product of this and (u, v, 1). */
  readonly toU: Vec3;
  readonly toV: Vec3;
  readonly bitmap: Bitmap;
  /** Whether it gives one number, made of the colour's channels and alpha with these weights. */
  readonly grey: boolean;
  readonly colorWeights: Rgb;
  readonly alphaWeight: f32;
  /** A checkerboard's colours. */
  readonly even: Rgb;
  readonly odd: Rgb;
}

export const TEXTURE: Layout<Texture> = layout({
  kind: U32,
  next: U32,
  onSecondUv: BOOL,
  toU: VEC3,
  toV: VEC3,
  bitmap: BITMAP,
  grey: BOOL,
  colorWeights: VEC3,
  alphaWeight: F32,
  even: VEC3,
  odd: VEC3,
});

export function readTexture(at: u32): Texture {
  return read(shading, TEXTURE, at, 1);
}

export function ownUv(texture: Texture, at: Coordinates): Vec2 {
  const uv = texture.onSecondUv ? at.secondUv : at.uv;
  return { x: dot(texture.toU, vec3(uv.x, uv.y, 1)), y: dot(texture.toV, vec3(uv.x, uv.y, 1)) };
}

export function greyOf(texture: Texture, value: Rgba): f32 {
  return dot(texture.colorWeights, value.color) + texture.alphaWeight * value.alpha;
}

function textureAt(texture: Texture, at: Coordinates): Rgb {
  const uv = ownUv(texture, at);
  if (texture.kind === CHECKERBOARD) {
    return uv.x - floor(uv.x) < 0.5 === uv.y - floor(uv.y) < 0.5 ? texture.even : texture.odd;
  }
  let value = at.vertexColor;
  if (texture.kind === IMAGE_TEXTURE) value = filteredAt(texture.bitmap, uv);
  const grey = greyOf(texture, value);
  return texture.grey ? vec3(grey, grey, grey) : value.color;
}

/** @outlined */
export function mapAt(map: u32, at: Coordinates): Rgb {
  let product = vec3(1, 1, 1);
  let next = map;
  while (next !== NONE) {
    const texture = readTexture(next);
    product = mul(product, textureAt(texture, at));
    next = texture.next;
  }
  return product;
}

/** A material's colour: a constant, times a map unless that is `NONE`. */
export interface ColorInput {
  readonly value: Rgb;
  readonly map: u32;
}

export const COLOR_INPUT: Layout<ColorInput> = layout({ value: VEC3, map: U32 });

export function colorAt(input: ColorInput, at: Coordinates): Rgb {
  if (features.textures && input.map !== NONE) return mul(input.value, mapAt(input.map, at));
  return input.value;
}

/** A material's number: a constant, times the red of a map unless that is `NONE`. */
export interface ScalarInput {
  readonly value: f32;
  readonly map: u32;
}

export const SCALAR_INPUT: Layout<ScalarInput> = layout({ value: F32, map: U32 });

export function scalarAt(input: ScalarInput, at: Coordinates): f32 {
  return colorAt({ value: vec3(input.value, 0, 0), map: input.map }, at).x;
}
