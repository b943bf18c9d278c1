import { intersectRays, prepareScene } from '../dist/src/index.js';
import type { Mesh } from '../src/scene/scene.ts';
import type { Pass, Tracer } from './peers/tracers.ts';
import { meshAlone } from './scenes.ts';
import { timed } from './stopwatch.ts';

export async function startEtalonTracer(mesh: Mesh, rays: Float32Array): Promise<Tracer> {
  const scene = await meshAlone(mesh);
  const prepared = await prepareScene(scene);
  return {
    name: 'Etalon',
    build: async () => (await prepareScene(scene)).seconds.build,
    async trace(): Promise<Pass> {
      const { result, seconds } = await timed(() => intersectRays(prepared, rays));
      return { hits: result.distance.filter(Number.isFinite).length, seconds };
    },
  };
}
