/** Splits the values of a material that textures vary into constants and maps. */

import { LIMITS } from '../limits.ts';
import type { Layer, Mapped } from '../material.ts';
import type { Triple } from '../scene.ts';
import { type Site, within } from '../site.ts';
import type { Texture } from '../texture.ts';
import type { ImageTable } from './image-table.ts';
import type { MaterialEntry } from './material-schema.ts';
import { checkPeak, texturePeak } from './texture-peak.ts';
import { isProduct, isTexture, type TextureEntry } from './texture-schema.ts';
import { type Role, resolveTexture } from './textures.ts';

const ROLES: Readonly<Record<Mapped, Role>> = {
  color: 'color',
  specularColor: 'color',
  emission: 'color',
  alpha: 'widths',
  opacity: 'opacity',
  weight: 'number',
  metallic: 'number',
  roughness: 'number',
  specular: 'number',
  transmission: 'number',
  clearcoat: 'number',
  clearcoatRoughness: 'number',
};
const MAPPED = Object.keys(ROLES) as readonly Mapped[];

type ConstantOf<T> = T extends TextureEntry ? never : T extends readonly number[] ? T : Exclude<T, readonly unknown[]>;
type Constants<T> = { [Key in keyof T]: Key extends Mapped ? ConstantOf<T[Key]> : T[Key] };

/** A material whose varying values are constants, beside their `maps`. */
export type SplitEntry = Constants<MaterialEntry> & Pick<Layer, 'maps'>;

export async function splitMaps(entry: MaterialEntry, site: Site, images: ImageTable): Promise<SplitEntry> {
  const values: Record<string, unknown> = { ...entry };
  const maps: Partial<Record<Mapped, Texture[]>> = {};
  for (const key of MAPPED) {
    const value = values[key];
    if (!(isTexture(value) || isProduct(value))) continue;
    const { constant, textures } = await splitProduct(value, ROLES[key], within(site, key), images);
    const unbounded = key === 'emission' || (key === 'specularColor' && entry.type === 'metallic-roughness');
    checkPeak([constant, ...textures.map(texturePeak)], unbounded ? LIMITS.radiance : 1, within(site, key));
    values[key] = ROLES[key] === 'color' ? constant : ROLES[key] === 'widths' ? constant.slice(0, 2) : constant[0];
    maps[key] = textures;
    values.maps = maps;
  }
  return values as SplitEntry;
}

/** The constant's third number is 0 for two widths, which do not use it. */
async function splitProduct(
  value: TextureEntry | readonly unknown[],
  role: Role,
  site: Site,
  images: ImageTable,
): Promise<{ constant: Triple; textures: Texture[] }> {
  let constant: Triple = [1, 1, role === 'widths' ? 0 : 1];
  const textures: Texture[] = [];
  for (const [i, factor] of (isTexture(value) ? [value] : value).entries()) {
    if (isTexture(factor))
      textures.push(await resolveTexture(factor, role, isTexture(value) ? site : within(site, i), images));
    else {
      const [r, g = r, b = r] = [factor].flat() as number[];
      constant = [constant[0] * r, constant[1] * g, constant[2] * b];
    }
  }
  checkPeak([constant], LIMITS.radiance, site);
  return { constant, textures };
}
