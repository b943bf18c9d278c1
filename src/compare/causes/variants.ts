/** Renders of a scene with one thing changed. All share their random numbers, so their differences have little noise. */

import type { Image } from '../../image/image.ts';
import { describePlace } from '../../io/input-error.ts';
import type { RenderOptions } from '../../render/options.ts';
import type { PreparedScene, SceneSource } from '../../render/prepare.ts';
import { render } from '../../render/render.ts';
import type { Material, Mesh, Scene } from '../../scene/scene.ts';
import { materialsOf } from '../../scene/shapes.ts';
import { REFERENCE_SEED } from '../scene-reference.ts';

const SAMPLES: number = 2 ** 19;

export interface Variants {
  readonly scene: Scene;
  /** Infinity if there is no limit. */
  readonly maxBounces: number;
  readonly render: (source: SceneSource, maxBounces?: number) => Promise<Image>;
  /** What a change adds to each value of the scene's image. */
  readonly effectOf: (source: SceneSource, maxBounces?: number) => Promise<Float32Array>;
  readonly prepared: PreparedScene;
}

export function variantsOf(
  prepared: PreparedScene,
  { width, height }: Image,
  options: Pick<RenderOptions, 'maxBounces' | 'filter' | 'workers' | 'signal'>,
): Variants {
  const { scene } = prepared;
  const { filter, workers, signal } = options;
  const maxBounces = options.maxBounces ?? scene.settings.maxBounces ?? Number.POSITIVE_INFINITY;
  const settings = {
    width,
    height,
    spp: Math.max(8, Math.ceil(SAMPLES / (width * height))),
    seed: REFERENCE_SEED,
    filter,
    workers,
    signal,
  };
  const draw = (source: SceneSource, bounces: number = maxBounces): Promise<Image> =>
    render(source, { ...settings, maxBounces: bounces });
  let unchanged: Promise<Image> | undefined;
  async function effectOf(source: SceneSource, bounces?: number): Promise<Float32Array> {
    unchanged ??= draw(prepared);
    const { pixels: before } = await unchanged;
    return (await draw(source, bounces)).pixels.map((value, at) => value - before[at]);
  }
  return { scene, prepared, maxBounces, render: draw, effectOf };
}

export function withMaterials(scene: Scene, change: (material: Material) => Material): Scene {
  const meshes = new Map<Mesh, Mesh>();
  const shapes = scene.shapes.map((shape) => {
    if (shape.material) return { ...shape, material: change(shape.material) };
    if (shape.type !== 'mesh') return shape;
    const mesh = meshes.get(shape.mesh) ?? { ...shape.mesh, materials: shape.mesh.materials.map(change) };
    meshes.set(shape.mesh, mesh);
    return { ...shape, mesh };
  });
  return { ...scene, shapes };
}

/** Each material, with words that find it: its first shape. */
export function namedMaterials({ shapes }: Scene): Map<Material, string> {
  const names = new Map<Material, string>();
  shapes.forEach((shape, index) => {
    const place = shape.place?.file ? ` (${describePlace(shape.place)})` : '';
    const all = materialsOf(shape);
    all.forEach((material, own) => {
      if (!names.has(material))
        names.set(material, `shapes[${index}]${place}${all.length > 1 ? `, material ${own} of its mesh` : ''}`);
    });
  });
  return names;
}
