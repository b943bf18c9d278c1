/** The textures of the scene description. (u, v) = (0, 0) is an image's top left corner, and (1, 1) its bottom right. */

import type { Triple } from './scene.ts';

/** Textures that share one of these share its memory. */
export interface TextureImage {
  readonly width: number;
  readonly height: number;
  /** Red, green, blue and straight alpha for each texel, row by row from the top. Floats are linear, finite and >= 0. */
  readonly texels: Uint8Array | Float32Array;
}

export type Wrap = 'repeat' | 'clamp' | 'mirror';
export type TextureFilter = 'nearest' | 'bilinear';

/** What a texture gives: its colour, or one number as a grey. Luminance is that of Rec. 709. */
export type Channel = 'rgb' | 'r' | 'g' | 'b' | 'a' | 'luminance';

/** [a, b, c, d, e, f] takes (u, v) to (a u + b v + c, d u + e v + f), where the texture is looked up. */
export type UvTransform = readonly [number, number, number, number, number, number];

export const SAME_UV: UvTransform = [1, 0, 0, 0, 1, 0];

export interface UvMapping {
  readonly transform: UvTransform;
  /** 1 takes a mesh's `secondUvs`. */
  readonly uvSet: 0 | 1;
}

/** Texel centres lie at half-integers. Texels are decoded, and then filtered. */
export interface ImageTexture extends UvMapping {
  readonly type: 'image';
  readonly image: TextureImage;
  /** Whether the red, green and blue of 8-bit texels are decoded from sRGB. */
  readonly srgb: boolean;
  /** For u, and for v. */
  readonly wrap: readonly [Wrap, Wrap];
  readonly filter: TextureFilter;
  readonly channel: Channel;
}

/** The unit square has two squares a side, and repeats. The one at (0, 0) has the first colour. */
export interface Checkerboard extends UvMapping {
  readonly type: 'checkerboard';
  readonly colors: readonly [Triple, Triple];
}

export interface VertexColors {
  readonly type: 'vertex-colors';
  readonly channel: Channel;
}

export type Texture = ImageTexture | Checkerboard | VertexColors;
