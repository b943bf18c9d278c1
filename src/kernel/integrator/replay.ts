import { type Ref, ref, type u32 } from '../../lang/index.ts';
import { replay, work } from '../bindings.ts';
import { LOG_RADIANCE, LOG_RAY_DIRECTION, LOG_RAY_ORIGIN, logVec3 } from './log.ts';
import { advancePath, nextHit } from './path.ts';
import { type Path, startPath, startWake, type Wake } from './state.ts';

/** Stage, of one item: follows one path, and logs it. */
export function replayPath(_item: u32): void {
  work.u32[replay.log] = 0;
  const first = startPath(replay.x, replay.y, replay.sample, true);
  const path: Ref<Path> = ref(first);
  const wake: Ref<Wake> = ref(startWake());
  let alive = true;
  while (alive) {
    logVec3(true, LOG_RAY_ORIGIN, path.ray.origin);
    logVec3(true, LOG_RAY_DIRECTION, path.ray.direction);
    const hit = nextHit(path);
    alive = advancePath(path, wake, hit, true);
    logVec3(true, LOG_RADIANCE, path.radiance);
  }
}
