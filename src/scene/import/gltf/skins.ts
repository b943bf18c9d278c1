/** Linear blend skinning, in the pose that the joints' nodes have. */

import { compose } from '../../affine.ts';
import type { Affine } from '../../scene.ts';
import { fault, type Site, within } from '../../site.ts';
import type { Accessors } from './accessors.ts';
import type { Primitive } from './geometry.ts';
import { fromColumns, type PlacedNode, requireFinite } from './nodes.ts';
import { entryOf, type Source } from './source.ts';

/** For each joint, the map from the mesh's space to the world. */
export function jointTransforms(
  { json, root }: Source,
  accessors: Accessors,
  nodes: readonly PlacedNode[],
  index: number,
  from: Site,
): Affine[] {
  const { joints, inverseBindMatrices } = entryOf(json.skins, index, from);
  const site = within(root, 'skins', index);
  const bindSite = within(site, 'inverseBindMatrices');
  const binds =
    inverseBindMatrices === undefined ? undefined : accessors.floats(inverseBindMatrices, bindSite, ['MAT4']);
  if (binds && binds.length < 16 * joints.length) {
    throw fault(bindSite, `expected a matrix for each of ${joints.length} joints, but found ${binds.length / 16}`);
  }
  return joints.map((joint, i) => {
    const { toWorld } = entryOf(nodes, joint, within(site, 'joints', i));
    return binds ? requireFinite(compose(toWorld, fromColumns(binds, 16 * i)), bindSite) : toWorld;
  });
}

/** Gives each vertex's transform, in one array that it reuses. Weights are scaled to sum to 1, as quantised ones may not. */
export function skinning(
  primitive: Primitive,
  transforms: readonly Affine[],
  count: number,
): (vertex: number) => Affine {
  const sets = influencesOf(primitive, count);
  const site = within(primitive.site, 'attributes');
  const blend = new Array<number>(12);
  return (vertex) => {
    let total = 0;
    blend.fill(0);
    for (const { joints, weights } of sets) {
      for (let at = 4 * vertex; at < 4 * vertex + 4; at++) {
        if (weights[at] === 0) continue;
        const joint = transforms[joints[at]];
        if (!joint)
          throw fault(site, `vertex ${vertex} has joint ${joints[at]}, but the skin has ${transforms.length}`);
        if (weights[at] < 0) throw fault(site, `vertex ${vertex} has a negative weight`);
        for (let i = 0; i < 12; i++) blend[i] += weights[at] * joint[i];
        total += weights[at];
      }
    }
    if (total === 0) throw fault(site, `expected weights that sum to 1, but vertex ${vertex} has none`);
    for (let i = 0; i < 12; i++) blend[i] /= total;
    return blend;
  };
}

function influencesOf(
  { entry, site, accessors }: Primitive,
  count: number,
): { joints: Float32Array; weights: Float32Array }[] {
  const read = (name: string): Float32Array =>
    accessors.floats(entry.attributes[name], within(site, 'attributes', name), ['VEC4'], count);
  return Object.keys(entry.attributes)
    .filter((name) => /^JOINTS_\d+$/.test(name))
    .map((name) => ({ joints: read(name), weights: read(name.replace('JOINTS', 'WEIGHTS')) }));
}
