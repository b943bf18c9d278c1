/** The normal and bump maps of a scene file. */

import { LIMITS } from '../limits.ts';
import type { BumpMap, Layer, NormalMap } from '../material.ts';
import { fault, type Site, unexpected, within } from '../site.ts';
import type { ImageTable } from './image-table.ts';
import type { BumpMapEntry, MaterialEntry, NormalMapEntry } from './material-schema.ts';
import { checkPeak, texturePeak } from './texture-peak.ts';
import { resolveImageTexture, resolveTexture } from './textures.ts';

export async function resolveRelief(
  { normalMap, bumpMap }: Pick<MaterialEntry, 'normalMap' | 'bumpMap'>,
  site: Site,
  images: ImageTable,
): Promise<Layer['relief']> {
  if (normalMap && bumpMap) throw fault(within(site, 'bumpMap'), 'a material takes this or a "normalMap", not both');
  if (normalMap) return resolveNormalMap(normalMap, within(site, 'normalMap'), images);
  return bumpMap && resolveBumpMap(bumpMap, within(site, 'bumpMap'), images);
}

export async function resolveNormalMap(entry: NormalMapEntry, site: Site, images: ImageTable): Promise<NormalMap> {
  const texture = await resolveTexture(entry.texture, 'direction', within(site, 'texture'), images);
  checkPeak([texturePeak(texture)], 1, within(site, 'texture'));
  return { type: 'normal', texture, scale: checkedScale(entry.scale, site) };
}

async function resolveBumpMap(entry: BumpMapEntry, site: Site, images: ImageTable): Promise<BumpMap> {
  const texture = await resolveImageTexture(entry.texture, 'number', within(site, 'texture'), images);
  if (texture.filter !== 'bilinear') {
    throw unexpected(
      within(site, 'texture', 'filter'),
      '"bilinear", which gives a bump map its slopes',
      texture.filter,
    );
  }
  checkPeak([texturePeak(texture)], LIMITS.reach, within(site, 'texture'));
  return { type: 'bump', texture, scale: checkedScale(entry.scale, site) };
}

function checkedScale(scale: number, site: Site): number {
  if (scale !== 0 && Math.abs(scale) <= LIMITS.reach) return scale;
  throw unexpected(
    within(site, 'scale'),
    `a scale that is not 0, and at most ${LIMITS.reach.toExponential()} in size`,
    scale,
  );
}
