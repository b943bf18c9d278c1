import type { Entrant, Row, Target } from '../comparison.ts';
import { startEtalonTracer } from '../etalon-tracer.ts';
import { startEmbree, startThreeMeshBvh, type Tracer } from '../peers/tracers.ts';
import type { Model } from '../scenes.ts';

export function buildRow(model: Model): Row {
  return async (withPeers) => {
    const mesh = await model.mesh();
    const noRays = new Float32Array();
    const entrants = [await enter(await startEtalonTracer(mesh, noRays))];
    if (withPeers) {
      entrants.push(
        await enter(startThreeMeshBvh(mesh, noRays, 'SAH'), { atLeast: 2 }),
        await enter(startThreeMeshBvh(mesh, noRays, 'centre split')),
        await enter(await startEmbree(mesh, noRays)),
      );
    }
    return { title: `BVH build, ${model.name}`, unit: 's', inverse: true, entrants };
  };
}

async function enter({ name, build, close }: Tracer, target?: Target): Promise<Entrant> {
  await build();
  return { name, target, close, measure: async () => ({ value: await build() }) };
}
