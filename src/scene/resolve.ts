/** From a scene as it is written to the `Scene` that is rendered. */

import { IDENTITY } from './affine.ts';
import { defaultSky } from './default-lighting.ts';
import { LIMITS } from './limits.ts';
import { loadMeshes, type MeshFiles, type MeshTable, type MeshUse } from './mesh-table.ts';
import type { Camera, Material, Mesh, Scene, Shape, Sky } from './scene.ts';
import { type CameraEntry, SCENE_VERSION, type SceneEntry, type ShapeEntry, sceneSchema } from './schema.ts';
import { parseOrExplain } from './schema-issue.ts';
import { describeChoices, fault, placeOf, type Site, unexpected, within } from './site.ts';
import { resolveTransform } from './transform.ts';
import { add, cross, length, normalize, subtract } from './triple.ts';

type Entry<T extends ShapeEntry['type']> = Extract<ShapeEntry, { type: T }>;

export async function resolveScene(value: unknown, site: Site, files: MeshFiles): Promise<Scene> {
  const { file } = placeOf(site);
  checkVersion(value, file !== undefined, within(site, 'version'));
  const scene = parseOrExplain(sceneSchema, value, site);
  const { width = 1, height = 1 } = scene.render;
  if (width * height > LIMITS.pixels) {
    throw unexpected(within(site, 'render'), `at most ${LIMITS.pixels} pixels`, width * height);
  }
  const camera = scene.camera && resolveCamera(scene.camera, within(site, 'camera'));
  const table = await loadMeshes(meshUses(scene, site), files);
  const shapes = scene.shapes.map((shape, i) => resolveShape(shape, within(site, 'shapes', i), scene, table));
  checkPrimitiveCounts(shapes, site);
  const sky = resolveSky(scene.sky, shapes);
  return { file, camera, sky, lamps: [], shapes, settings: scene.render, approximations: table.approximations };
}

/** Comes before the schema, which would only complain about a newer version's keys. */
function checkVersion(scene: unknown, required: boolean, site: Site): void {
  if (typeof scene !== 'object' || scene === null || Array.isArray(scene)) return;
  const { version } = scene as { version?: unknown };
  if (version === undefined && required)
    throw fault(site, `missing; begin a scene file with "version": ${SCENE_VERSION}`);
  if (typeof version === 'number' && version > SCENE_VERSION) {
    throw fault(
      site,
      `the scene has version ${version}, and this Etalon reads version ${SCENE_VERSION}; upgrade Etalon`,
    );
  }
}

function resolveCamera(camera: CameraEntry, site: Site): Camera {
  const view = subtract(camera.target, camera.position);
  const distance = length(view);
  if (distance === 0 || !Number.isFinite(distance)) {
    throw unexpected(within(site, 'target'), 'a point at a finite distance from "position", not on it', camera.target);
  }
  if (!(length(cross(normalize(view), normalize(camera.up))) > 1e-9)) {
    throw unexpected(within(site, 'up'), 'a direction that is not parallel to the view', camera.up);
  }
  const { focusDistance = distance, lensRadius } = camera;
  if (lensRadius > LIMITS.aperture * focusDistance) {
    throw unexpected(within(site, 'lensRadius'), `at most ${LIMITS.aperture} times the focus distance`, lensRadius);
  }
  return { ...camera, focusDistance, place: placeOf(site) };
}

function resolveSky(sky: SceneEntry['sky'], shapes: readonly Shape[]): Sky {
  if (sky === undefined) return defaultSky(shapes);
  return sky.type === 'constant' ? { bottom: sky.radiance, top: sky.radiance } : { bottom: sky.bottom, top: sky.top };
}

function meshUses(scene: SceneEntry, site: Site): MeshUse[] {
  return scene.shapes.flatMap((shape, i) => {
    if (shape.type !== 'mesh') return [];
    const written = within(site, 'shapes', i, 'mesh');
    return {
      entry: lookUp(shape.mesh, scene.meshes, 'meshes', written),
      site: typeof shape.mesh === 'string' ? within(site, 'meshes', shape.mesh) : written,
      geometryOnly: shape.material !== undefined,
    };
  });
}

function resolveShape(shape: ShapeEntry, site: Site, scene: SceneEntry, { meshes }: MeshTable): Shape {
  const place = placeOf(site);
  const material = (use: string | Material): Material =>
    lookUp(use, scene.materials, 'materials', within(site, 'material'));
  switch (shape.type) {
    case 'sphere':
      return { ...shape, material: material(shape.material), place };
    case 'quad':
      return { type: 'mesh', mesh: quadMesh(shape, material(shape.material), site), transform: IDENTITY, place };
    case 'mesh':
      return {
        type: 'mesh',
        mesh: meshes.get(lookUp(shape.mesh, scene.meshes, 'meshes', site)) as Mesh,
        transform: resolveTransform(shape.transform, within(site, 'transform')),
        material: shape.material === undefined ? undefined : material(shape.material),
        place,
      };
  }
}

function lookUp<T extends object>(
  use: string | T,
  named: ReadonlyMap<string, T> | undefined,
  table: string,
  site: Site,
): T {
  const found = typeof use === 'string' ? named?.get(use) : use;
  if (found !== undefined) return found;
  throw unexpected(
    site,
    `a name from "${table}" (${describeChoices([...(named?.keys() ?? [])]) || 'which has none'})`,
    use,
  );
}

function quadMesh({ corner, edge1, edge2 }: Entry<'quad'>, material: Material, site: Site): Mesh {
  const area = length(cross(edge1, edge2));
  if (area === 0 || !Number.isFinite(area)) {
    throw fault(site, `the quad's area is ${area}; expected edges of finite length that are not zero or parallel`);
  }
  const second = add(corner, edge1);
  return {
    positions: new Float64Array([...corner, ...second, ...add(second, edge2), ...add(corner, edge2)]),
    indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
    materials: [material],
  };
}

function checkPrimitiveCounts(shapes: readonly Shape[], site: Site): void {
  const seen = new Set<Mesh | Shape>();
  let stored = 0;
  let instanced = 0;
  shapes.forEach((shape, i) => {
    const [geometry, count] = shape.type === 'mesh' ? [shape.mesh, shape.mesh.indices.length / 3] : [shape, 1];
    if (!seen.has(geometry)) stored += count;
    seen.add(geometry);
    instanced += count;
    if (stored > LIMITS.primitives) {
      throw unexpected(within(site, 'shapes', i), `at most ${LIMITS.primitives} stored triangles and spheres`, stored);
    }
    if (instanced > LIMITS.instancedPrimitives) {
      const expected = `at most ${LIMITS.instancedPrimitives} triangles and spheres, counting instances`;
      throw unexpected(within(site, 'shapes', i), expected, instanced);
    }
  });
}
