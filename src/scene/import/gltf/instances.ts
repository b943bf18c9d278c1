/** EXT_mesh_gpu_instancing. */

import { compose } from '../../affine.ts';
import { LIMITS } from '../../limits.ts';
import type { Affine } from '../../scene.ts';
import { fault, within } from '../../site.ts';
import type { Accessors } from './accessors.ts';
import { fromParts, type PlacedNode, requireFinite } from './nodes.ts';
import type { Remarks } from './source.ts';

const DEFAULTS = { TRANSLATION: [0, 0, 0], ROTATION: [0, 0, 0, 1], SCALE: [1, 1, 1] };

/** Where each copy of the node's mesh lies. A plain node has one. */
export function instancesOf({ entry, site, toWorld }: PlacedNode, accessors: Accessors, remarks: Remarks): Affine[] {
  const attributes = entry.extensions?.EXT_mesh_gpu_instancing?.attributes;
  if (attributes === undefined) return [toWorld];
  const own = within(site, 'extensions', 'EXT_mesh_gpu_instancing', 'attributes');
  for (const name of Object.keys(attributes).filter((key) => !Object.hasOwn(DEFAULTS, key))) {
    remarks.hint(within(own, name), `the instances' attribute ${name} has no meaning in glTF`);
  }
  let count: number | undefined;
  const [offset, turn, size] = Object.entries(DEFAULTS).map(([name, plain]): ((i: number) => ArrayLike<number>) => {
    if (attributes[name] === undefined) return () => plain;
    const width = plain.length;
    const values = accessors.floats(attributes[name], within(own, name), [width === 4 ? 'VEC4' : 'VEC3'], count);
    count = values.length / width;
    return (i) => values.subarray(width * i, width * (i + 1));
  });
  if ((count ?? 1) > LIMITS.shapes)
    throw fault(own, `${count} instances are past the limit of ${LIMITS.shapes} shapes`);
  return Array.from({ length: count ?? 1 }, (_, i) =>
    requireFinite(compose(toWorld, fromParts(offset(i), turn(i), size(i))), own),
  );
}
