import type { Fault } from './fault.ts';

export const SURFACE_FAULTS: readonly Fault[] = [
  {
    name: 'Bilinear lookup swaps an index of one corner',
    file: 'texture/image.ts',
    right: 'texelAt(bitmap, x.high, y.high)',
    wrong: 'texelAt(bitmap, x.low, y.high)',
    tryFirst: 'image textures',
  },
  {
    name: "A texel's alpha is decoded as sRGB",
    file: 'texture/image.ts',
    right: 'LINEAR_BYTES + (bytes >>> 24)',
    wrong: 'bitmap.decoding + (bytes >>> 24)',
    tryFirst: 'textures|masks',
  },
  {
    name: 'A UV transform drops its offset in v',
    file: 'texture/texture.ts',
    right: 'dot(texture.toV, vec3(uv.x, uv.y, 1))',
    wrong: 'dot(texture.toV, vec3(uv.x, uv.y, 0))',
    tryFirst: 'textures|checkerboard',
  },
  {
    name: "A bump map's slope keeps its sign where the image is mirrored",
    file: 'texture/image.ts',
    right: 'mirrored ? -toF32(size) : toF32(size)',
    wrong: 'toF32(size)',
    tryFirst: 'bump',
  },
  {
    name: 'All masks along a ray share one random number',
    file: 'bsdf/mask.ts',
    right: 'y: hit.primitive, z: front ? 1 : 0',
    wrong: 'y: 0, z: front ? 1 : 0',
    tryFirst: 'masks',
  },
];
