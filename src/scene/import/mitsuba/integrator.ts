/** An integrator says how to render, and is a hint, but for where it cuts paths off. */

import type { SceneSettings } from '../../scene.ts';
import type { StandIns } from '../stand-ins.ts';
import { describeEntry, type Plugin } from './plugin.ts';

/** Those of Mitsuba 3 that converge to the full light transport, and those of its forks that keep Mitsuba 0.6's names. */
const FULL_TRANSPORT = /^(path|volpath|volpathmis|volpath_simple|ptracer|prb\w*|bdpt|pssmlt|mlt|erpt)$/;
const DIRECT_ONLY = /^direct(_projective|_reparam)?$/;
const WRAPPERS = /^(aov|moment)$/;
const HOW_TO_RENDER = new Set(
  'rr_depth block_size samples_per_pass timeout shading_samples emitter_samples bsdf_samples use_spectral_mis'.split(
    ' ',
  ),
);

export function readIntegrator(plugin: Plugin, standIns: StandIns): Pick<SceneSettings, 'maxBounces'> {
  const { type, title, place } = plugin;
  const [inner] = WRAPPERS.test(type) ? plugin.children('integrator') : [];
  if (inner) {
    standIns.hint(`the further channels of ${title} are not written`, place);
    return readIntegrator(inner, standIns);
  }
  if (!FULL_TRANSPORT.test(type) && !DIRECT_ONLY.test(type)) {
    standIns.use(`${title} is not supported`, 'paths are traced as usual', place);
  } else standIns.hint(`${title} is not followed, but for its depth`, place);
  if (plugin.boolean('hide_emitters', false)) {
    standIns.use('"hide_emitters" is not supported', 'the camera sees them', plugin.placeOf('hide_emitters'));
  }
  const depth = DIRECT_ONLY.test(type)
    ? 2
    : plugin.integer('max_depth', type.startsWith('prb') ? 6 : -1, -1, 2 ** 32 - 1);
  if (depth === 0) throw plugin.fault('max_depth', 'is 0, so the image would be black; -1 is no limit');
  for (const entry of plugin.takeRest()) {
    const subject = `${describeEntry(entry)} in ${title}`;
    if (HOW_TO_RENDER.has(entry.name ?? '')) standIns.hint(`${subject} is not followed`, entry.place);
    else standIns.use(`${subject} is not supported`, 'it is left out', entry.place);
  }
  return depth < 0 || depth >= 2 ** 31 ? {} : { maxBounces: depth - 1 };
}
