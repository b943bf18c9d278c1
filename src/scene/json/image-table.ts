/** Opens each distinct image of a scene once, so that the textures that use it share its memory. */

import { imageIn, type TextureFile } from '../../image/texture-file.ts';
import { LIMITS } from '../limits.ts';
import { reportedAt, type SceneFiles } from '../scene-files.ts';
import { fault, type Site, unexpected, within } from '../site.ts';
import type { TextureImage } from '../texture.ts';
import type { ImageSourceEntry, InlineImageEntry } from './texture-schema.ts';

export interface OpenImage {
  readonly image: TextureImage;
  readonly srgb: boolean;
  readonly hasAlpha: boolean;
}

export class ImageTable {
  private readonly files: SceneFiles;
  private readonly paths: Map<string, string> = new Map();
  private readonly inline: Map<ArrayLike<number>, TextureFile> = new Map();

  constructor(files: SceneFiles) {
    this.files = files;
  }

  async open(source: ImageSourceEntry, srgbByDefault: boolean, site: Site): Promise<OpenImage> {
    const file = await this.read(source, site);
    const encoded = file.texels instanceof Uint8Array || file.sixteenBit === true;
    if (source.colorSpace === 'srgb' && !encoded) {
      throw unexpected(within(site, 'colorSpace'), '"linear", since the image holds floats', 'srgb');
    }
    const srgb = encoded && (source.colorSpace === undefined ? srgbByDefault : source.colorSpace === 'srgb');
    return { image: imageIn(file, srgb), srgb, hasAlpha: file.hasAlpha };
  }

  private read({ file, image }: ImageSourceEntry, site: Site): Promise<TextureFile> | TextureFile {
    if (file !== undefined && image === undefined) return this.readFile(file, site);
    if (image !== undefined && file === undefined) return this.readInline(image, within(site, 'image'));
    throw fault(site, `expected either "file" or "image", but found ${file === undefined ? 'neither' : 'both'}`);
  }

  private async readFile(name: string, site: Site): Promise<TextureFile> {
    const path = this.paths.get(name) ?? (await reportedAt(site, this.files.find(name), 'reason'));
    this.paths.set(name, path);
    return reportedAt(site, this.files.readImage(path), 'message');
  }

  private readInline(entry: InlineImageEntry, site: Site): TextureFile {
    const known = this.inline.get(entry.texels);
    const file = known?.width === entry.width && known.height === entry.height ? known : inlineImage(entry, site);
    this.inline.set(entry.texels, file);
    return file;
  }
}

/** Bytes stay bytes, and any other numbers become floats. */
function inlineImage({ width, height, texels }: InlineImageEntry, site: Site): TextureFile {
  const count = width * height;
  if (count > LIMITS.pixels) throw unexpected(site, `at most ${LIMITS.pixels} texels`, count);
  const channels = texels.length / count;
  if (![1, 3, 4].includes(channels)) {
    const expected = `1, 3 or 4 numbers for each of ${count} texels`;
    throw fault(within(site, 'texels'), `expected ${expected}, but found ${texels.length} in all`);
  }
  const bytes = texels instanceof Uint8Array || texels instanceof Uint8ClampedArray;
  const rgba = bytes ? new Uint8Array(4 * count).fill(255) : new Float32Array(4 * count).fill(1);
  for (let i = 0; i < texels.length; i++) {
    const value = texels[i];
    if (typeof value !== 'number' || !(value >= 0 && Math.fround(value) < Infinity)) {
      throw unexpected(within(site, 'texels', i), 'a finite 32-bit number of at least 0', value);
    }
    if (channels === 1) rgba.fill(value, 4 * i, 4 * i + 3);
    else rgba[4 * Math.floor(i / channels) + (i % channels)] = value;
  }
  return { width, height, texels: rgba, hasAlpha: channels === 4 };
}
