/** A shape for each primitive of each node. Primitives that share their accessors share one mesh. */

import { determinant, IDENTITY } from '../../affine.ts';
import { LIMITS } from '../../limits.ts';
import type { Affine, Mesh, MeshShape } from '../../scene.ts';
import { fault, placeOf, unexpected, within } from '../../site.ts';
import { isSingular } from '../../transform.ts';
import { length } from '../../triple.ts';
import type { Accessors } from './accessors.ts';
import { baked, cofactorsOf } from './bake.ts';
import { type Geometry, geometryOf, type Primitive, TRIANGLES } from './geometry.ts';
import { instancesOf } from './instances.ts';
import type { Surface, SurfaceOf } from './materials.ts';
import type { Hierarchy, PlacedNode } from './nodes.ts';
import { jointTransforms, skinning } from './skins.ts';
import { entryOf, type Source } from './source.ts';
import { withTangents } from './tangents.ts';

/** The joints alone place a skinned mesh. Its node's transform only decides which side is the front. */
interface Pose {
  readonly joints: readonly Affine[];
  readonly mirrored: boolean;
}

export class ShapeList {
  readonly shapes: MeshShape[] = [];
  private readonly source: Source;
  private readonly accessors: Accessors;
  private readonly surfaceOf: SurfaceOf;
  private readonly meshes: Map<string, Mesh> = new Map();
  private triangles: number = 0;
  private vertices: number = 0;

  constructor(source: Source, accessors: Accessors, surfaceOf: SurfaceOf) {
    this.source = source;
    this.accessors = accessors;
    this.surfaceOf = surfaceOf;
  }

  async addNode(node: PlacedNode, { all }: Hierarchy): Promise<void> {
    const { mesh: index, skin, extensions } = node.entry;
    if (index === undefined || !node.visible) return;
    const { source, accessors } = this;
    const [primitives, place] = [this.primitivesOf(node, index), placeOf(node.site)];
    const instances = instancesOf(node, accessors, source.remarks);
    if (this.shapes.length + primitives.length * instances.length > LIMITS.shapes) {
      throw fault(node.site, `this node takes the scene past the limit of ${LIMITS.shapes} shapes`);
    }
    const joints =
      skin === undefined ? undefined : jointTransforms(source, accessors, all, skin, within(node.site, 'skin'));
    if (joints && extensions?.EXT_mesh_gpu_instancing) source.remarks.refuse(node.site, 'a skin cannot be instanced');

    for (const primitive of primitives) {
      const { material: wanted, attributes } = primitive.entry;
      const surface = await this.surfaceOf(wanted, 'COLOR_0' in attributes, within(primitive.site, 'material'));
      const pose = joints && 'JOINTS_0' in attributes ? { joints, mirrored: determinant(node.toWorld) < 0 } : undefined;
      const mesh = await (pose ? this.newMesh(primitive, surface, pose) : this.sharedMesh(primitive, surface));
      if (mesh.indices.length === 0) continue;
      const shape: MeshShape = { type: 'mesh', mesh, transform: IDENTITY, material: surface.material, place };
      if (pose) this.shapes.push(shape);
      else for (const transform of instances) this.place(shape, transform, primitive);
    }
  }

  private place(shape: MeshShape, transform: Affine, primitive: Primitive): void {
    if (!isSingular(transform)) this.shapes.push({ ...shape, transform });
    // A scale of 0 along one axis leaves a flat shape. Along more, it leaves nothing.
    else if (cofactorsOf(transform).some((row) => length(row) > 0)) {
      const flat = this.counted(
        baked(shape.mesh, () => transform, false),
        primitive,
      );
      this.shapes.push({ ...shape, mesh: { ...shape.mesh, ...flat } });
    }
  }

  private primitivesOf(node: PlacedNode, index: number): Primitive[] {
    const { json, root, remarks } = this.source;
    const mesh = entryOf(json.meshes, index, within(node.site, 'mesh'));
    const weights = node.entry.weights ?? mesh.weights ?? [];
    return mesh.primitives.flatMap((entry, i) => {
      const site = within(root, 'meshes', index, 'primitives', i);
      const targets = entry.targets.length;
      if (targets > 0 && weights.length > 0 && weights.length !== targets) {
        throw unexpected(within(site, 'targets'), `one target for each of ${weights.length} weights`, entry.targets);
      }
      if (entry.mode < TRIANGLES) remarks.use(site, 'points and lines have no area', 'they are left out');
      else if (entry.attributes.POSITION === undefined) remarks.hint(site, 'a primitive without POSITION is not drawn');
      else return [{ entry, site, weights: weights.slice(0, targets), accessors: this.accessors }];
      return [];
    });
  }

  private async sharedMesh(primitive: Primitive, surface: Surface): Promise<Mesh> {
    const key = keyOf(primitive, surface);
    const mesh = this.meshes.get(key) ?? (await this.newMesh(primitive, surface));
    this.meshes.set(key, mesh);
    return mesh;
  }

  private async newMesh(primitive: Primitive, surface: Surface, pose?: Pose): Promise<Mesh> {
    const { tangentSet, material } = surface;
    const rest = this.counted(geometryOf(primitive, surface, this.source.remarks), primitive);
    const posed = pose ? baked(rest, skinning(primitive, pose.joints, rest.positions.length / 3), pose.mirrored) : rest;
    const whole = tangentSet === undefined || posed.tangents ? posed : await withTangents(posed, tangentSet);
    if (whole === undefined) {
      this.source.remarks.use(primitive.site, 'MikkTSpace fails on this mesh', 'each triangle has tangents of its own');
    }
    return { ...(whole ?? posed), materials: [material] };
  }

  private counted(geometry: Geometry, { site }: Primitive): Geometry {
    this.triangles += geometry.indices.length / 3;
    this.vertices += geometry.positions.length / 3;
    if (this.triangles <= LIMITS.primitives && this.vertices <= 3 * LIMITS.primitives) return geometry;
    throw fault(
      site,
      `this takes the scene past the limit of ${LIMITS.primitives} stored triangles, or three vertices for each`,
    );
  }
}

function keyOf({ entry, weights }: Primitive, { texCoords, tangentSet }: Surface): string {
  return JSON.stringify([entry.attributes, entry.indices, entry.mode, entry.targets, weights, texCoords, tangentSet]);
}
