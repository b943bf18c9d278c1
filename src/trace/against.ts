import { InputError } from '../io/input-error.ts';
import type { SceneSource } from '../render/prepare.ts';
import { type PathLog, readLog } from './parse-log.ts';
import { replaySample, type TracedPath, type TraceOptions } from './path.ts';
import { type Pixel, withRig } from './rig.ts';
import { judgeLog, type PathVerdict } from './verdict.ts';

export interface PathComparison extends PathVerdict, Pick<TracedPath, 'pixel' | 'sample' | 'approximations'> {}

/** The option or the header's value, which must not contradict each other. */
function agreed<Value extends Pixel | number>(name: string, given?: Value, logged?: Value, file?: string): Value {
  const show = (value: Pixel | number): string => (typeof value === 'number' ? `${value}` : `${value.x},${value.y}`);
  const value = given ?? logged;
  if (value === undefined) throw new InputError(`the log has no "${name}" line; add one, or give --${name}`, { file });
  if (logged === undefined || show(logged) === show(value)) return value;
  throw new InputError(`the log is of ${name} ${show(logged)}, not ${show(value)}`, { file });
}

/** Judges another program's log of a path: a file, or what `parseLog` gave. Its header may name the path. */
export async function comparePath(
  source: SceneSource,
  against: string | PathLog,
  options: Partial<TraceOptions> = {},
): Promise<PathComparison> {
  const log = typeof against === 'string' ? await readLog(against) : against;
  const pixel = agreed('pixel', options.pixel, log.pixel, log.file);
  const sample = agreed('sample', options.sample, log.sample, log.file);
  return withRig(source, { ...options, pixel }, async (rig) => {
    const path = await replaySample(rig, sample);
    return { ...judgeLog(rig, path, log), pixel, sample, approximations: path.approximations };
  });
}
