import type { NonFinite } from '../src/render/non-finite.ts';
import { type Shift, workShift } from '../src/render/tiles.ts';

export default function renderTiles(shift: Shift): Promise<NonFinite> {
  return workShift(shift);
}
