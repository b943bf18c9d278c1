/** Turns a material's map statements into textures. */

import { imageIn, type TextureFile } from '../../image/texture-file.ts';
import { InputError } from '../../io/input-error.ts';
import { LIMITS } from '../limits.ts';
import type { Layer } from '../material.ts';
import type { Channel, ImageTexture } from '../texture.ts';
import { type MapOptions, readMapStatement } from './mtl-map-options.ts';
import type { MtlValues } from './mtl-values.ts';
import { curved, hasTransparency, holdsNormals, passesOne } from './texels.ts';

/** Decodes the image that a library names, or throws an InputError. One file gives one object. */
export type OpenImage = (library: string, name: string) => Promise<TextureFile>;

export interface MtlMaps {
  /** By the keyword of the value that each varies, such as `kd`. */
  readonly textures: ReadonlyMap<string, ImageTexture>;
  readonly relief: Layer['relief'];
}

interface MtlMap {
  readonly key: string;
  readonly file: TextureFile;
  readonly options: MapOptions;
}

const COLOR_MAPS = ['map_kd', 'map_ks', 'map_ke'];
const NUMBER_MAPS = ['map_ns', 'map_d', 'map_pr', 'map_pm', 'map_pc', 'map_pcr'];
const NORMAL_MAPS = ['norm', 'map_norm', 'map_kn'];
const RELIEF_MAPS = [...NORMAL_MAPS, 'bump', 'map_bump'];
/** Blender writes its metallic map under these. */
const REFLECTION_MAPS = ['refl', 'map_refl'];

export function mapKeys(isBlenders: boolean): string[] {
  return [...COLOR_MAPS, ...(isBlenders ? REFLECTION_MAPS : []), ...NUMBER_MAPS, ...RELIEF_MAPS];
}

export async function readMaps(values: MtlValues, isBlenders: boolean, open: OpenImage): Promise<MtlMaps> {
  const maps: MtlMap[] = [];
  for (const key of mapKeys(isBlenders)) if (values.has(key)) maps.push(await readMap(key, values, open));
  const reliefs = maps.filter(({ key }) => RELIEF_MAPS.includes(key));
  const textures = new Map<string, ImageTexture>();
  for (const map of maps.filter((other) => !reliefs.includes(other))) {
    const isColor = COLOR_MAPS.includes(map.key) && !(isBlenders && map.key === 'map_ks');
    const texture = textureOf(map, isColor, isColor ? 'rgb' : greyChannel(map, maps));
    textures.set(REFLECTION_MAPS.includes(map.key) ? 'pm' : map.key.slice('map_'.length), ranged(texture, map, values));
  }
  for (const { key, file } of reliefs) {
    if (file !== reliefs[0].file) values.unsupported(key, 'a second bump or normal map', 'it is left out');
  }
  return { textures, relief: reliefs.length > 0 ? reliefOf(reliefs[0], values) : undefined };
}

async function readMap(key: string, values: MtlValues, open: OpenImage): Promise<MtlMap> {
  const { name, options } = readMapStatement(key, values);
  const file = await open(values.file, name).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    return values.fail(
      key,
      `an unreadable texture: ${error.place.file === values.file ? error.reason : error.message}`,
    );
  });
  return { key, file, options };
}

/** The specification takes luminance, but a cut-out usually comes in an alpha channel, often that of the colour map. */
function greyChannel({ key, file }: MtlMap, maps: readonly MtlMap[]): Channel {
  if (key !== 'map_d') return 'luminance';
  return hasTransparency(file) || maps.some((map) => map.key === 'map_kd' && map.file === file) ? 'a' : 'luminance';
}

function textureOf({ file, options }: MtlMap, isColor: boolean, channel: Channel): ImageTexture {
  const { scale, offset, srgb = isColor } = options;
  const wrap = options.clamp ? 'clamp' : 'repeat';
  return {
    type: 'image',
    image: imageIn(file, srgb),
    srgb,
    wrap: [wrap, wrap],
    filter: 'bilinear',
    channel: options.channel ?? channel,
    // The options act on a v that runs up, and ours runs down.
    transform: [scale[0], 0, offset[0], 0, scale[1], 1 - scale[1] - offset[1]],
    uvSet: 0,
  };
}

/** Applies `-mm`, and keeps the texels within the range of what they vary. */
function ranged(texture: ImageTexture, { key, options: { base, gain } }: MtlMap, values: MtlValues): ImageTexture {
  const most = key === 'map_ke' ? LIMITS.radiance : 1;
  const isTooBright = most === 1 && passesOne(texture.image);
  if (isTooBright) values.unsupported(key, 'texels above 1', 'they are clamped to 1');
  if (base === 0 && gain === 1 && !isTooBright) return texture;
  return curved(texture, `range ${base} ${gain} ${most}`, (value) => Math.min(Math.max(base + gain * value, 0), most));
}

/** Exporters write normal maps under the keywords for heights too, so the image tells which it is. */
function reliefOf(map: MtlMap, values: MtlValues): Layer['relief'] {
  const { channel, base, gain, bumpMultiplier } = map.options;
  if (!NORMAL_MAPS.includes(map.key) && (channel !== undefined || !holdsNormals(map.file))) {
    return { type: 'bump', texture: textureOf(map, false, 'luminance'), scale: bumpMultiplier * gain };
  }
  if (channel !== undefined || base !== 0 || gain !== 1) {
    values.unsupported(map.key, '-mm or -imfchan on a normal map', 'those options are left out');
  }
  return { type: 'normal', texture: { ...textureOf(map, false, 'rgb'), channel: 'rgb' }, scale: bumpMultiplier };
}
