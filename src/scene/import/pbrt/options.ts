/** The `Option` directive. */

import type { Place } from '../../../io/input-error.ts';
import type { StandIns } from '../stand-ins.ts';
import { quote } from '../text-scanner.ts';
import type { Description } from './description.ts';
import type { Scanner } from './scanner.ts';

const HINTS: readonly string[] = [
  ...['disabletexturefiltering', 'disablewavelengthjitter', 'displacementedgescale', 'msereferenceimage'],
  ...['msereferenceout', 'pixelstats', 'rendercoordsys', 'seed', 'wavefront'],
];

/** The name may have a type before it. */
export function readOption(scanner: Scanner, place: Place, description: Description, standIns: StandIns): void {
  const name = scanner.string().trim().split(/\s+/).at(-1)?.toLowerCase().replace(/[-_]/g, '') ?? '';
  const [value] = scanner.values();
  if (name === 'disablepixeljitter') description.pixelJitter = value !== 'true';
  else if (HINTS.includes(name)) standIns.hint(`Option ${quote(name)} is not followed`, place);
  else if (name !== 'forcediffuse' || value !== 'false') {
    standIns.use(`Option ${quote(name)} is not supported`, 'it is ignored', place);
  }
}
