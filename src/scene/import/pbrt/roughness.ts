import type { Layer, Roughness } from '../../material.ts';
import type { Entity } from './entity.ts';
import { curvedMap, eachChannel, type Product, peakOfMaps } from './product.ts';
import { clampedToOne, type Textures } from './textures.ts';

/** pbrt takes a surface as smooth below this width. */
const SMOOTH: number = 1e-3;

export interface MappedRoughness extends Roughness {
  readonly maps: NonNullable<Layer['maps']>;
}

/** `prefix` chooses a layer of a coated conductor. */
export function readRoughness(entity: Entity, textures: Textures, prefix: string = ''): MappedRoughness {
  const [u, v] = ['uroughness', 'vroughness'].map((own) =>
    readWidth(entity, textures, entity.peek(prefix + own) ? prefix + own : `${prefix}roughness`),
  );
  const sameMaps = u.maps.length === v.maps.length && u.maps.every((map, at) => sameMap(map, v.maps[at]));
  if (!sameMaps) entity.standIn('has different textures for its two roughnesses', 'that along u serves both');
  const alpha = [u.constant[0], (sameMaps ? v : u).constant[0]] as const;
  return {
    alpha: Math.max(...alpha) < SMOOTH ? [0, 0] : alpha,
    distribution: 'ggx',
    masking: 'correlated',
    maps: u.maps.length > 0 ? { alpha: u.maps } : {},
  };
}

function sameMap(a: Product['maps'][number], b: Product['maps'][number]): boolean {
  if (a.transform !== b.transform) return false;
  return a.type === 'image' ? b.type === 'image' && a.image === b.image : JSON.stringify(a) === JSON.stringify(b);
}

function readWidth(entity: Entity, textures: Textures, name: string): Product {
  const roughness = textures.value(entity, name, 'float', 0);
  if (roughness.constant[0] < 0) throw entity.fault('is negative; expected at least 0', name);
  if (roughness.constant[0] * peakOfMaps(roughness) > 1) entity.standIn('passes 1', 'it is clamped to 1', name);
  const { constant, maps } = clampedToOne(roughness, entity, name);
  if (!entity.bool('remaproughness', true)) return { constant, maps };
  const root = (value: number): number => Math.sqrt(value);
  return { constant: eachChannel(constant, root), maps: maps.map((map) => curvedMap(map, 'root', root)) };
}
