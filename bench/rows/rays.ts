import seedrandom from 'seedrandom';
import { meshBounds } from '../../src/scene/bounds.ts';
import type { Mesh, Triple } from '../../src/scene/scene.ts';
import { add, length, normalize, scale, subtract } from '../../src/scene/triple.ts';
import type { Entrant, Reading, Row, Target } from '../comparison.ts';
import { startEtalonTracer } from '../etalon-tracer.ts';
import { startEmbree, startThreeMeshBvh, type Tracer } from '../peers/tracers.ts';
import type { Model } from '../scenes.ts';

const RAY_COUNT = 2 ** 18;
const SECONDS_A_READING = 0.4;
/** Rounding decides a few rays that graze the silhouette. */
const DISPUTED_HITS = 4;

export function raysRow(model: Model): Row {
  return async (withPeers) => {
    const mesh = await model.mesh();
    const rays = incoherentRays(mesh);
    const etalon = await startEtalonTracer(mesh, rays);
    const { hits } = await etalon.trace();
    const entrants = [await enter(etalon, hits)];
    if (withPeers) {
      entrants.push(
        await enter(startThreeMeshBvh(mesh, rays, 'SAH'), hits, { atLeast: 8 }),
        await enter(await startEmbree(mesh, rays), hits),
      );
    }
    return { title: `incoherent rays, ${model.name}`, unit: 'Mrays/s', entrants };
  };
}

/** From uniform points on the bounding sphere towards uniform points in the bounding box. */
function incoherentRays(mesh: Mesh): Float32Array {
  const random = seedrandom('rays.');
  const { min, max } = meshBounds(mesh);
  const size = subtract(max, min);
  const center = add(min, scale(size, 0.5));
  const rays = new Float32Array(6 * RAY_COUNT);
  for (let at = 0; at < rays.length; at += 6) {
    const z = 2 * random() - 1;
    const angle = 2 * Math.PI * random();
    const ring = Math.sqrt(1 - z * z);
    const origin = add(center, scale([ring * Math.cos(angle), ring * Math.sin(angle), z], length(size) / 2));
    const aim: Triple = add(min, [random() * size[0], random() * size[1], random() * size[2]]);
    rays.set([...origin, ...normalize(subtract(aim, origin))], at);
  }
  return rays;
}

async function enter(tracer: Tracer, expectedHits: number, target?: Target): Promise<Entrant> {
  const { hits } = await tracer.trace();
  if (Math.abs(hits - expectedHits) > DISPUTED_HITS) {
    throw new Error(`${tracer.name} finds ${hits} hits, and Etalon ${expectedHits}`);
  }
  return {
    name: tracer.name,
    target,
    close: tracer.close,
    async measure(): Promise<Reading> {
      let seconds = 0;
      let passes = 0;
      for (; seconds < SECONDS_A_READING; passes++) seconds += (await tracer.trace()).seconds;
      return { value: (passes * RAY_COUNT) / seconds / 1e6, check: `${hits} of ${RAY_COUNT} hit` };
    },
  };
}
