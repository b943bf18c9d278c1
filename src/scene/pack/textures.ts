/** Textures as records in `shading`, and their images in `texels`. */

import { NONE } from '../../kernel/bindings.ts';
import { vec3 } from '../../kernel/math/vector.ts';
import { type Bitmap, CLAMP, LINEAR_BYTES, MIRROR, REPEAT, SRGB_BYTES } from '../../kernel/texture/image.ts';
import { CHECKERBOARD, IMAGE_TEXTURE, TEXTURE, VERTEX_COLORS } from '../../kernel/texture/texture.ts';
import type { Triple } from '../scene.ts';
import { BYTE_VALUES, COLOR_WEIGHTS } from '../texels.ts';
import { type ImageTexture, SAME_UV, type Texture, type TextureImage, type Wrap } from '../texture.ts';
import type { Pieces } from './pieces.ts';
import { toVec3 } from './vectors.ts';

const KINDS: Readonly<Record<Texture['type'], number>> = {
  image: IMAGE_TEXTURE,
  checkerboard: CHECKERBOARD,
  'vertex-colors': VERTEX_COLORS,
};

const WRAPS: Readonly<Record<Wrap, number>> = { repeat: REPEAT, clamp: CLAMP, mirror: MIRROR };

const BLACK: Triple = [0, 0, 0];

const NO_BITMAP: Bitmap = { width: 0, height: 0, first: 0, decoding: 0, wrapU: 0, wrapV: 0, bilinear: false };

export type BitmapSource = Pick<ImageTexture, 'image' | 'srgb' | 'wrap' | 'filter'>;

export class TextureTable {
  private readonly shading: Pieces;
  private readonly texels: Pieces;
  private readonly images: Map<TextureImage, number> = new Map();

  constructor(shading: Pieces, texels: Pieces) {
    [this.shading, this.texels] = [shading, texels];
    texels.adopt(BYTE_VALUES);
  }

  bitmap({ image, srgb, wrap, filter }: BitmapSource): Bitmap {
    const first = this.images.get(image) ?? this.texels.adopt(image.texels);
    this.images.set(image, first);
    return {
      width: image.width,
      height: image.height,
      first,
      decoding: image.texels instanceof Float32Array ? NONE : srgb ? SRGB_BYTES : LINEAR_BYTES,
      wrapU: WRAPS[wrap[0]],
      wrapV: WRAPS[wrap[1]],
      bilinear: filter === 'bilinear',
    };
  }

  /** The offset of a chain of these textures, or `NONE` for none. */
  map(textures: readonly Texture[] = []): number {
    return textures.reduceRight((next, texture) => this.link(texture, next), NONE);
  }

  private link(texture: Texture, next: number): number {
    const [a, b, c, d, e, f] = texture.type === 'vertex-colors' ? SAME_UV : texture.transform;
    const channel = texture.type === 'checkerboard' ? 'rgb' : texture.channel;
    const [even, odd] = texture.type === 'checkerboard' ? texture.colors : [BLACK, BLACK];
    return this.shading.record(TEXTURE, {
      kind: KINDS[texture.type],
      next,
      onSecondUv: texture.type !== 'vertex-colors' && texture.uvSet === 1,
      toU: vec3(a, b, c),
      toV: vec3(d, e, f),
      bitmap: texture.type === 'image' ? this.bitmap(texture) : NO_BITMAP,
      grey: channel !== 'rgb',
      colorWeights: toVec3(COLOR_WEIGHTS[channel]),
      alphaWeight: channel === 'a' ? 1 : 0,
      even: toVec3(even),
      odd: toVec3(odd),
    });
  }
}
