/** Normal and bump maps. */

import type { BumpMap, Layer, Material, NormalMap } from '../../material.ts';
import { once, texelDecoder } from '../../texels.ts';
import type { ImageTexture, Texture, TextureImage } from '../../texture.ts';
import type { Plugin } from './plugin.ts';
import type { Reading } from './scattering.ts';

export type Relief = NormalMap | BumpMap;

/** Undefined if the surface stays flat. */
export async function reliefOf(plugin: Plugin, { textures, standIns }: Reading): Promise<Relief | undefined> {
  if (plugin.boolean('use_shadowing_function', true)) {
    const problem = `the shadowing function of ${plugin.title} is not supported, so set "use_shadowing_function" to false`;
    standIns.use(problem, 'grazing light is not dimmed', plugin.place);
  }
  if (!plugin.boolean('flip_invalid_normals', true)) {
    standIns.use('"flip_invalid_normals" cannot be false', 'it is true', plugin.placeOf('flip_invalid_normals'));
  }
  const { texture } = await (plugin.type === 'normalmap'
    ? textures.color(plugin, 'normalmap', 1)
    : textures.of(plugin.children('texture', 1, 1)[0]));
  const scale = plugin.type === 'bumpmap' ? plugin.number('scale', 1) : 1;
  if (texture?.type !== 'image') {
    standIns.refuse(`${plugin.title} is supported only with a bitmap`, plugin.place);
    return undefined;
  }
  if (plugin.type === 'normalmap') return { type: 'normal', texture, scale };
  // Mitsuba finds no slope in an image with the nearest filter.
  if (scale === 0 || texture.filter === 'nearest') return undefined;
  return { type: 'bump', texture: { ...texture, channel: 'luminance' }, scale };
}

export function hasRelief(layer: Layer, type?: Relief['type']): boolean {
  if (layer.relief && (type === undefined || layer.relief.type === type)) return true;
  return layer.type === 'blend' && layer.materials.some((each) => hasRelief(each, type));
}

function changed<Whole extends Layer>(layer: Whole, change: (relief: Relief) => Relief): Whole {
  if (!hasRelief(layer)) return layer;
  return {
    ...layer,
    ...(layer.relief && { relief: change(layer.relief) }),
    ...(layer.type === 'blend' && { materials: layer.materials.map((each) => changed(each, change)) }),
  };
}

/** As `twosided` shows a layer from behind: mirrored in the surface. */
export function mirrored(layer: Layer): Layer {
  return changed(layer, (relief) => ({ ...relief, scale: -relief.scale }));
}

export function hasNormalMap(material: Material): boolean {
  return hasRelief(material, 'normal') || (typeof material.back === 'object' && hasRelief(material.back, 'normal'));
}

const inverted: WeakMap<Material, Material> = new WeakMap();

/** Mitsuba's green runs along normal x dp/du, and ours along falling v. This is for where those are opposite. */
export function withGreenInverted(material: Material): Material {
  if (!hasNormalMap(material)) return material;
  const invert = (relief: Relief): Relief =>
    relief.type === 'normal' ? { ...relief, texture: greenInverted(relief.texture) } : relief;
  const { back } = material;
  const result = inverted.get(material) ?? {
    ...changed(material, invert),
    ...(typeof back === 'object' && { back: changed(back, invert) }),
  };
  inverted.set(material, result);
  return result;
}

function greenInverted(texture: Texture): Texture {
  if (texture.type !== 'image') return texture;
  return {
    ...texture,
    srgb: false,
    image: once(texture.image, `green inverted ${texture.srgb}`, () => invertedImage(texture)),
  };
}

function invertedImage(texture: ImageTexture): TextureImage {
  const { width, height, texels: source } = texture.image;
  const staysBytes = source instanceof Uint8Array && !texture.srgb;
  const valueAt = texelDecoder(texture);
  const texels = staysBytes ? new Uint8Array(source) : new Float32Array(source.length).map((_, at) => valueAt(at));
  for (let at = 1; at < texels.length; at += 4) texels[at] = Math.max(0, (staysBytes ? 255 : 1) - texels[at]);
  return { width, height, texels };
}
