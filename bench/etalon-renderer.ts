import { prepareScene, render } from '../dist/src/index.js';
import type { Scene } from '../src/scene/scene.ts';
import type { Frame, Renderer, Rendering } from './peers/renderers.ts';

/** The built product, behind the same interface as its peers. */
export async function startEtalon(scene: Scene, workers: number = 1): Promise<Renderer> {
  const prepared = await prepareScene(scene);
  return {
    name: workers === 1 ? 'Etalon' : `Etalon, ${workers} workers`,
    async render(frame: Frame): Promise<Rendering> {
      const { pixels, seconds } = await render(prepared, { ...frame, workers });
      return { pixels, seconds: seconds.render };
    },
  };
}
