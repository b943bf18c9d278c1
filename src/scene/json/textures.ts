/** From the textures of a scene file to those of the scene description. */

import type { Triple } from '../scene.ts';
import { fault, type Site, within } from '../site.ts';
import type { Channel, ImageTexture, Texture } from '../texture.ts';
import type { ImageTable } from './image-table.ts';
import { luminance } from './texture-peak.ts';
import type { TextureEntry } from './texture-schema.ts';
import { resolveUvTransform } from './uv-transform.ts';

/** What a texture stands for, which sets its defaults. */
export type Role = 'color' | 'direction' | 'widths' | 'number' | 'opacity';

export async function resolveTexture(
  entry: TextureEntry,
  role: Role,
  site: Site,
  images: ImageTable,
): Promise<Texture> {
  if (entry.type === 'image') return resolveImageTexture(entry, role, site, images);
  const channel = channelOf(entry, role, site);
  if (entry.type === 'vertex-colors') return { type: entry.type, channel };
  if (channel === 'a') throw fault(within(site, 'channel'), 'a checkerboard has no alpha');
  const { type, uvSet, colors } = entry;
  const transform = resolveUvTransform(entry.transform, site);
  return { type, colors: [seenIn(channel, colors[0]), seenIn(channel, colors[1])], transform, uvSet };
}

export async function resolveImageTexture(
  entry: Extract<TextureEntry, { type: 'image' }>,
  role: Role,
  site: Site,
  images: ImageTable,
): Promise<ImageTexture> {
  const { type, wrap, filter, uvSet } = entry;
  const transform = resolveUvTransform(entry.transform, site);
  const { image, srgb, hasAlpha } = await images.open(entry, role === 'color', site);
  const channel = role === 'opacity' && hasAlpha && entry.channel === undefined ? 'a' : channelOf(entry, role, site);
  if (channel === 'a' && !hasAlpha) throw fault(within(site, 'channel'), 'this image has no alpha');
  return { type, image, srgb, wrap: typeof wrap === 'string' ? [wrap, wrap] : wrap, filter, channel, transform, uvSet };
}

function channelOf({ channel }: TextureEntry, role: Role, site: Site): Channel {
  if (channel === 'rgb' && (role === 'number' || role === 'opacity')) {
    throw fault(within(site, 'channel'), 'this value is one number; expected "r", "g", "b", "a" or "luminance"');
  }
  return channel ?? (role === 'color' || role === 'direction' ? 'rgb' : 'luminance');
}

function seenIn(channel: Exclude<Channel, 'a'>, color: Triple): Triple {
  if (channel === 'rgb') return color;
  const grey = channel === 'luminance' ? luminance(color) : color['rgb'.indexOf(channel)];
  return [grey, grey, grey];
}
