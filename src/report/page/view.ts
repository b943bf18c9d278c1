/** Draws the two images, or one map with its legend. */

import { printFigure } from '../figures.ts';
import { create, element } from './elements.ts';
import type { Layers } from './layers.ts';
import type { ColourMap } from './maps.ts';
import { paintImage, paintMap } from './paint.ts';

const WIPE_CAPTION: string = 'Drag to wipe, and click to pin a pixel. NaN and infinity show as pure green.';
const RAMP_WIDTH: number = 256;

function drawLegend({ ramp }: ColourMap, low: number, high: number): void {
  const canvas = Object.assign(element<HTMLCanvasElement>('ramp'), { width: RAMP_WIDTH, height: 1 });
  paintMap(canvas, ramp, (pixel) => pixel / (RAMP_WIDTH - 1));
  const ticks = [0, 0.25, 0.5, 0.75, 1].map((along) => create('span', printFigure(low + along * (high - low))));
  element('ticks').replaceChildren(...ticks);
}

export function drawView(layers: Layers, map: ColourMap | undefined, gain: number): void {
  const [under, over] = ['under', 'over'].map((id) =>
    Object.assign(element<HTMLCanvasElement>(id), { width: layers.width, height: layers.height }),
  );
  element('viewer').classList.toggle('mapped', map !== undefined);
  element('caption').textContent = map?.caption ?? WIPE_CAPTION;
  if (map === undefined) {
    paintImage(under, layers.reference, gain);
    paintImage(over, layers.candidate, gain);
    return;
  }
  const [low, high] = map.range(gain);
  paintMap(under, map.ramp, (pixel) => (map.values[pixel] - low) / (high - low));
  drawLegend(map, low, high);
}
