/** A value that may vary over a surface. */

import { texturePeak } from '../../json/texture-peak.ts';
import type { Triple } from '../../scene.ts';
import type { Checkerboard, ImageTexture } from '../../texture.ts';
import { curved } from '../texels.ts';
import { grey } from './colors.ts';

/** A constant times some textures. One number is a grey. */
export interface Product {
  readonly constant: Triple;
  readonly maps: readonly (ImageTexture | Checkerboard)[];
}

export function plain(constant: Triple): Product {
  return { constant, maps: [] };
}

export function eachChannel(color: Triple, change: (value: number, channel: number) => number): Triple {
  return [change(color[0], 0), change(color[1], 1), change(color[2], 2)];
}

export function times(a: Product, b: Product): Product {
  return { constant: eachChannel(a.constant, (value, c) => value * b.constant[c]), maps: [...a.maps, ...b.maps] };
}

/** The most that its textures multiply to. Bytes are not searched, and count as reaching 1. */
export function peakOfMaps({ maps }: Product): number {
  const holdsBytes = (map: Product['maps'][number]): boolean =>
    map.type === 'image' && map.image.texels instanceof Uint8Array;
  return maps.reduce((peak, map) => (holdsBytes(map) ? peak : peak * Math.max(...texturePeak(map))), 1);
}

/** Curves with one `name` must be the same. */
export function curvedMap(
  map: Product['maps'][number],
  name: string,
  curve: (value: number) => number,
): Product['maps'][number] {
  if (map.type === 'image') return curved(map, name, curve);
  return { ...map, colors: [eachChannel(map.colors[0], curve), eachChannel(map.colors[1], curve)] };
}

/** `curve` of the whole value. Undefined if that is no product: with two textures, or with one that is tinted. */
export function curvedProduct(value: Product, name: string, curve: (value: number) => number): Product | undefined {
  const { constant, maps } = value;
  if (maps.length === 0) return plain(eachChannel(constant, curve));
  const [factor] = constant;
  if (maps.length > 1 || constant.some((each) => each !== factor)) return undefined;
  return { constant: grey(1), maps: [curvedMap(maps[0], `${name} ${factor}`, (texel) => curve(factor * texel))] };
}
