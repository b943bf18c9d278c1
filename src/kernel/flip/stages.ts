/**
 * LDR-FLIP of one tile at one exposure, after Andersson, Nilsson, Akenine-Möller, Oskarsson, Åström and Fairchild,
 * "FLIP: A Difference Evaluator for Alternating Images" (2020).
 */

import { abs, type f32, lanes, loadLanes, max, sqrt, storeLanes, type u32 } from '../../lang/index.ts';
import { pow } from '../math/exponential.ts';
import { type Rgb, scale, sub, type Vec2 } from '../math/vector.ts';
import { display, sheet, tile } from './bindings.ts';
import { clipColor, colorError, opponentToHuntLab, rgbToOpponent, toneMap } from './color.ts';
import {
  BANDS,
  filterHorizontally,
  filterVertically,
  loadColors,
  type Percept,
  storeBands,
  storeColors,
} from './filter.ts';

export { display, sheet, tile } from './bindings.ts';

function displayed(color: Rgb): Rgb {
  return clipColor(display.toneMapped ? toneMap(scale(color, display.gain)) : color);
}

function strength(response: Vec2): f32 {
  return sqrt(response.x * response.x + response.y * response.y);
}

function featureError(a: Percept, b: Percept): f32 {
  const edges = abs(strength(a.edge) - strength(b.edge));
  const points = abs(strength(a.point) - strength(b.point));
  return sqrt(max(edges, points) * sqrt(0.5));
}

function flipError(a: Percept, b: Percept): f32 {
  return pow(colorError(sub(opponentToHuntLab(a.color), opponentToHuntLab(b.color))), 1 - featureError(a, b));
}

/** Rows count from the top of the margin. */
export function displayRow(row: u32): void {
  for (let image: u32 = 0; image < 2; image++) {
    const start = 3 * image * tile.plane + row * tile.pitch;
    for (let x: u32 = 0; x < tile.width + 2 * tile.radius; x += 4) {
      const colors = loadColors(tile.linear + start + x);
      storeColors(
        tile.opponent + start + x,
        lanes((i) => rgbToOpponent(displayed(colors[i]))),
      );
    }
  }
}

/** Rows count from the top of the tile. They share `tile.rows`, so they run one at a time. */
export function judgeRow(row: u32): void {
  const imageRows = BANDS.words * tile.pitch;
  for (let image: u32 = 0; image < 2; image++) {
    const start = tile.opponent + 3 * image * tile.plane + (row + tile.radius) * tile.pitch;
    for (let x: u32 = 0; x < tile.width + 2 * tile.radius; x += 4) {
      storeBands(tile.rows + image * imageRows + x, filterVertically(start + x));
    }
  }
  for (let x: u32 = 0; x < tile.width; x += 4) {
    const reference = filterHorizontally(tile.rows + tile.radius + x);
    const candidate = filterHorizontally(tile.rows + imageRows + tile.radius + x);
    const at = tile.errors + row * tile.pitch + x;
    const worst = loadLanes(sheet.f32, at);
    storeLanes(
      sheet.f32,
      at,
      lanes((i) => max(worst[i], flipError(reference[i], candidate[i]))),
    );
  }
}
