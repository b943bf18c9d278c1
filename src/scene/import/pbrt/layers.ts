/** What a material asks of a shape's coordinates. */

import type { Layer } from '../../material.ts';
import type { Texture } from '../../texture.ts';

function anyPart(layer: Layer, holds: (part: Layer) => boolean): boolean {
  return holds(layer) || (layer.type === 'blend' && layer.materials.some((part) => anyPart(part, holds)));
}

function widthsOf(layer: Layer): readonly [number, number] {
  return layer.type === 'conductor' || layer.type === 'dielectric' ? layer.alpha : [0, 0];
}

export function hasNormalMap(layer: Layer): boolean {
  return anyPart(layer, ({ relief }) => relief?.type === 'normal');
}

export function needsUvs(layer: Layer): boolean {
  return anyPart(layer, (part) => {
    const [along, across] = widthsOf(part);
    return along !== across || part.relief !== undefined || Object.keys(part.maps ?? {}).length > 0;
  });
}

function transposedTexture<Kind extends Texture>(texture: Kind): Kind {
  if (texture.type === 'vertex-colors') return texture;
  const [a, b, c, d, e, f] = texture.transform;
  return { ...texture, transform: [b, a, c, e, d, f] };
}

/** The same look on a shape whose u and v have changed places, as a disk's have. */
export function transposed<Kind extends Layer>(layer: Kind): Kind {
  if (!needsUvs(layer)) return layer;
  const { maps = {}, relief } = layer;
  const [along, across] = widthsOf(layer);
  return {
    ...layer,
    maps: Object.fromEntries(Object.entries(maps).map(([name, each]) => [name, each.map(transposedTexture)])),
    ...(relief && { relief: { ...relief, texture: transposedTexture(relief.texture) } }),
    ...(along !== across && { alpha: [across, along] }),
    ...(layer.type === 'blend' && { materials: layer.materials.map(transposed) }),
  };
}
