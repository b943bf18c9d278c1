import { type Shift, workShift } from '../src/render/tiles.ts';

export default function renderTiles(shift: Shift): Promise<void> {
  return workShift(shift);
}
