import { channelMeans } from '../channel-means.ts';
import type { Entrant, Reading, Row, Target } from '../comparison.ts';
import { startEtalon } from '../etalon-renderer.ts';
import { type Renderer, startCycles, startMitsuba } from '../peers/renderers.ts';
import type { Workload } from '../scenes.ts';

const UNIT = 'Msamples/s';

export function samplesRow(workload: Workload, timesCycles: number): Row {
  return async (withPeers) => {
    const scene = await workload.load();
    const entrants = [await enter(await startEtalon(scene), workload, 2)];
    if (withPeers) {
      entrants.push(
        await enter(await startCycles(scene), workload, 1.2, { atLeast: timesCycles }),
        await enter(await startMitsuba(scene, 'scalar_rgb'), workload, 0.7),
        await enter(await startMitsuba(scene, 'llvm_ad_rgb'), workload, 0.7),
      );
    }
    const { width, height, maxBounces } = workload.settings;
    return { title: `${workload.name}, ${width}x${height}, ${maxBounces} bounces`, unit: UNIT, entrants };
  };
}

export function workersRow(workload: Workload): Row {
  return async () => {
    const scene = await workload.load();
    const entrants = [
      await enter(await startEtalon(scene, 2), workload, 2),
      await enter(await startEtalon(scene, 1), workload, 2, { atLeast: 1.85 }),
    ];
    return { title: `two workers over one, ${workload.name}`, unit: UNIT, entrants };
  };
}

/** Warms the renderer up, and finds the number of samples that keeps it busy for about `seconds`. */
async function enter(renderer: Renderer, { settings }: Workload, seconds: number, target?: Target): Promise<Entrant> {
  let spp = 1;
  for (;;) {
    const taken = (await renderer.render({ ...settings, spp, seed: 0 })).seconds;
    spp = Math.ceil(spp * (seconds / Math.max(taken, seconds / 8)));
    if (taken > seconds / 3) break;
  }
  return {
    name: renderer.name,
    target,
    close: renderer.close,
    async measure(): Promise<Reading> {
      const rendering = await renderer.render({ ...settings, spp, seed: 0 });
      const means = channelMeans(rendering.pixels).map((mean) => mean.toFixed(4));
      const value = (settings.width * settings.height * spp) / rendering.seconds / 1e6;
      return { value, check: `mean ${means.join(', ')} at ${spp} spp` };
    },
  };
}
