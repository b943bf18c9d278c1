import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BufferAttribute, BufferGeometry, DoubleSide, Ray } from 'three';
import { CENTER, MeshBVH, SAH } from 'three-mesh-bvh';
import type { Mesh } from '../../src/scene/scene.ts';
import { type Timed, timed } from '../stopwatch.ts';
import { installed, startDriver } from './driver-process.ts';

export interface Pass {
  readonly hits: number;
  readonly seconds: number;
}

/** Holds one mesh and one set of rays, and works on one thread. */
export interface Tracer {
  readonly name: string;
  /** Builds a BVH anew, and gives the seconds that took. */
  build(): Promise<number>;
  /** Finds the nearest hit of every ray. */
  trace(): Promise<Pass>;
  close?(): Promise<void>;
}

export function startThreeMeshBvh(mesh: Mesh, rays: Float32Array, split: 'SAH' | 'centre split'): Tracer {
  const positions = new BufferAttribute(Float32Array.from(mesh.positions), 3);
  const { version } = JSON.parse(readFileSync('node_modules/three-mesh-bvh/package.json', 'utf8'));
  let built: MeshBVH | undefined;

  function build(): Promise<Timed<MeshBVH>> {
    // The builder reorders the indices that it is given.
    const indices = new BufferAttribute(mesh.indices.slice(), 1);
    const geometry = new BufferGeometry().setAttribute('position', positions).setIndex(indices);
    return timed(() => new MeshBVH(geometry, { strategy: split === 'SAH' ? SAH : CENTER }));
  }

  return {
    name: `three-mesh-bvh ${version}, ${split}`,
    build: async () => (await build()).seconds,
    async trace(): Promise<Pass> {
      const bvh = built ?? (await build()).result;
      built = bvh;
      const { result, seconds } = await timed(() => countHits(bvh, rays));
      return { hits: result, seconds };
    },
  };
}

function countHits(bvh: MeshBVH, rays: Float32Array): number {
  const ray = new Ray();
  let hits = 0;
  for (let at = 0; at < rays.length; at += 6) {
    ray.origin.fromArray(rays, at);
    ray.direction.fromArray(rays, at + 3);
    if (bvh.raycastFirst(ray, DoubleSide)) hits++;
  }
  return hits;
}

export async function startEmbree(mesh: Mesh, rays: Float32Array): Promise<Tracer> {
  const folder = mkdtempSync(join(tmpdir(), 'etalon-embree-'));
  try {
    const files = [Float32Array.from(mesh.positions), mesh.indices, rays].map((array, index) => {
      const file = join(folder, String(index));
      writeFileSync(file, array);
      return file;
    });
    const driver = await startDriver<'build' | 'trace', Pass>(installed('drive-embree'), files);
    return {
      name: driver.name,
      build: async () => (await driver.ask('build')).seconds,
      trace: () => driver.ask('trace'),
      close: driver.close,
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
