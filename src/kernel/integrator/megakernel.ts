import { type Ref, ref, rem32, type u32 } from '../../lang/index.ts';
import { batch } from '../bindings.ts';
import { nearestHit } from '../bvh/traverse.ts';
import { add, vec3 } from '../math/vector.ts';
import { pixelOfBatch, samplesOfSum, storeSum } from './batch.ts';
import { advancePath, type Path, startPath } from './path.ts';

/** Stage, over a batch's sums: follows each path of the sum to its end. */
export function sumWholePaths(item: u32): void {
  const pixel = pixelOfBatch(rem32(item, batch.pixels));
  const samples = samplesOfSum(item);
  let radiance = vec3(0, 0, 0);
  let rays: u32 = 0;
  for (let sample = samples.begin; sample < samples.end; sample++) {
    const first = startPath(pixel.x, pixel.y, batch.firstSample + sample, false);
    const path: Ref<Path> = ref(first);
    let alive = true;
    while (alive) {
      const hit = nearestHit(path.ray);
      alive = advancePath(path, hit, false);
    }
    radiance = add(radiance, path.radiance);
    rays += path.rays;
  }
  storeSum(item, { radiance, rays });
}
