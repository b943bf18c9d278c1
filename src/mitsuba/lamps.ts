/** Lamps as Mitsuba's emitters. */

import type { StandIn } from '../convert/losses.ts';
import { fromRows } from '../scene/affine.ts';
import type { Lamp, Triple } from '../scene/scene.ts';
import { cross, normalize, subtract } from '../scene/triple.ts';
import { element, property, toWorld, type Xml } from './xml.ts';

/** Mitsuba refuses a scene that has emitters, but none to sample. */
export const UNLIT: Xml = element('emitter', { type: 'point' }, property('rgb', 'intensity', [0, 0, 0]));

/** Mitsuba's spot shines along +z. */
function aimed(position: Triple, z: Triple): Xml {
  const x = normalize(cross(Math.abs(z[0]) < 0.5 ? [1, 0, 0] : [0, 1, 0], z));
  const y = cross(z, x);
  return toWorld(fromRows([x[0], y[0], z[0]], [x[1], y[1], z[1]], [x[2], y[2], z[2]], position));
}

export function lampXml(lamp: Lamp, origin: Triple, standIn: StandIn): Xml {
  if (lamp.type === 'distant') {
    const direction = property('vector', 'direction', lamp.direction);
    return element('emitter', { type: 'directional' }, direction, property('rgb', 'irradiance', lamp.irradiance));
  }
  if (lamp.range !== undefined) standIn('Mitsuba has no range for a lamp', 'its light is not dimmed or cut off');
  const position = subtract(lamp.position, origin);
  const intensity = property('rgb', 'intensity', lamp.intensity);
  if (lamp.type === 'point') {
    return element('emitter', { type: 'point' }, property('point', 'position', position), intensity);
  }
  if (lamp.falloff !== 'linear' && lamp.innerAngle < lamp.outerAngle) {
    standIn(`Mitsuba has no spot with the ${lamp.falloff} falloff`, 'the linear one stands in');
  }
  const angles = [property('float', 'beam_width', lamp.innerAngle), property('float', 'cutoff_angle', lamp.outerAngle)];
  return element('emitter', { type: 'spot' }, aimed(position, lamp.direction), intensity, ...angles);
}
