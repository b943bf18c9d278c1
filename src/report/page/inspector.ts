/** One pixel's floats, and its neighbourhood magnified. */

import { printFloat } from '../../trace/numerals.ts';
import { printFigure } from '../figures.ts';
import { create, element, place } from './elements.ts';
import type { Layers } from './layers.ts';
import { paintImage } from './paint.ts';

/** In pixels. The style sheet marks the middle one. */
const LOUPE_SIDE: number = 11;

function paintLoupe(layers: Layers, image: 'reference' | 'candidate', x: number, y: number, gain: number): void {
  const patch = new Float32Array(3 * LOUPE_SIDE * LOUPE_SIDE).map((_, at) => {
    const column = x + (Math.floor(at / 3) % LOUPE_SIDE) - (LOUPE_SIDE >> 1);
    const row = y + Math.floor(at / 3 / LOUPE_SIDE) - (LOUPE_SIDE >> 1);
    const isInside = column >= 0 && column < layers.width && row >= 0 && row < layers.height;
    return isInside ? layers[image][3 * (row * layers.width + column) + (at % 3)] : 0;
  });
  const canvas = element<HTMLCanvasElement>(`${image}-loupe`);
  paintImage(Object.assign(canvas, { width: LOUPE_SIDE, height: LOUPE_SIDE }), patch, gain);
}

/** Shows the pixel that the x and y fields name, or the nearest one in the image. */
export function inspect(layers: Layers, gain: number): void {
  const within = (id: string, count: number): number =>
    Math.min(count - 1, Math.max(0, Math.floor(Number(element(id).value))));
  const [x, y] = [within('x', layers.width), within('y', layers.height)];
  const pixel = y * layers.width + x;
  const rows = ['R', 'G', 'B'].map((name, channel) => {
    const [expected, found] = [layers.reference, layers.candidate].map((image) => image[3 * pixel + channel]);
    const cells = [printFloat(expected), printFloat(found), printFloat(found - expected, 3)];
    return create('tr', create('th', name), ...cells.map((text) => create('td', text)));
  });
  element('values').replaceChildren(...rows);
  const readings = Object.entries({ FLIP: layers.flip, significance: layers.significance }).flatMap(([name, map]) =>
    map ? `${name} ${printFigure(map[pixel])}` : [],
  );
  element('readings').textContent = [`Pixel ${x},${y}`, ...readings].join(' · ');
  place(element('cursor'), { x, y, width: 1, height: 1 });
  paintLoupe(layers, 'reference', x, y, gain);
  paintLoupe(layers, 'candidate', x, y, gain);
}
