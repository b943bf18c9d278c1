/** Looks into the texels of a material's image, and makes new images of them. */

import { channelOf, once, texelDecoder } from '../texels.ts';
import type { ImageTexture, TextureImage } from '../texture.ts';

function fullValue({ texels }: TextureImage): number {
  return texels instanceof Uint8Array ? 255 : 1;
}

export function hasTransparency(image: TextureImage): boolean {
  const full = fullValue(image);
  return once(image, 'transparency', () => image.texels.some((value, at) => at % 4 === 3 && value < full));
}

export function passesOne(image: TextureImage): boolean {
  return fullValue(image) === 1 && once(image, 'passes one', () => image.texels.some((value) => value > 1));
}

/** Whether over a quarter of the texels, read as directions, are near unit length and near +z. No grey is. An atlas may leave the rest empty. */
export function holdsNormals(image: TextureImage): boolean {
  return once(image, 'normals', () => {
    const { texels } = image;
    const scale = 2 / fullValue(image);
    let normals = 0;
    for (let at = 0; at < texels.length; at += 4) {
      const x = scale * texels[at] - 1;
      const y = scale * texels[at + 1] - 1;
      const z = scale * texels[at + 2] - 1;
      if (z > Math.abs(x) + Math.abs(y) && Math.abs(x * x + y * y + z * z - 1) < 0.5) normals++;
    }
    return 4 * normals > texels.length / 4;
  });
}

/** The texture that holds `curve` of each value of this one. Curves with one `name` must be the same. */
export function curved(texture: ImageTexture, name: string, curve: (value: number) => number): ImageTexture {
  const image = once(texture.image, `${texture.srgb} ${texture.channel} ${name}`, () => curvedImage(texture, curve));
  return { ...texture, image, srgb: false, channel: 'rgb' };
}

function curvedImage(texture: ImageTexture, curve: (value: number) => number): TextureImage {
  const [{ width, height }, valueAt] = [texture.image, texelDecoder(texture)];
  const texels = new Float32Array(4 * width * height).fill(1);
  for (let at = 0; at < texels.length; at += 4) {
    const [r, g, b] = channelOf([valueAt(at), valueAt(at + 1), valueAt(at + 2), valueAt(at + 3)], texture.channel);
    texels[at] = curve(r);
    texels[at + 1] = g === r ? texels[at] : curve(g);
    texels[at + 2] = b === r ? texels[at] : curve(b);
  }
  return { width, height, texels };
}
