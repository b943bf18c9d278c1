/** Floats as colours on a canvas. */

import { toSrgbBytes } from '../../image/srgb.ts';

/** sRGB colours at even steps. */
export type Ramp = readonly (readonly [number, number, number])[];

const NOT_FINITE: readonly number[] = [0, 255, 0];

/** `write` sets one pixel's red, green and blue, from `at` on. */
function paint(canvas: HTMLCanvasElement, write: (pixel: number, bytes: Uint8ClampedArray, at: number) => void): void {
  const image = new ImageData(canvas.width, canvas.height);
  const bytes = image.data.fill(255);
  for (let at = 0; at < bytes.length; at += 4) write(at / 4, bytes, at);
  canvas.getContext('2d')?.putImageData(image, 0, 0);
}

export function paintImage(canvas: HTMLCanvasElement, pixels: Float32Array, gain: number): void {
  const exposed = new Float32Array(pixels.length);
  for (let at = 0; at < pixels.length; at++) exposed[at] = gain * pixels[at];
  const codes = toSrgbBytes(exposed);
  paint(canvas, (pixel, bytes, at) => {
    const first = 3 * pixel;
    const isFinitePixel = Number.isFinite(pixels[first] + pixels[first + 1] + pixels[first + 2]);
    for (let c = 0; c < 3; c++) bytes[at + c] = isFinitePixel ? codes[first + c] : NOT_FINITE[c];
  });
}

/** `positionOf` gives a pixel's place along the ramp, from 0 to 1. */
export function paintMap(canvas: HTMLCanvasElement, ramp: Ramp, positionOf: (pixel: number) => number): void {
  paint(canvas, (pixel, bytes, at) => {
    const position = positionOf(pixel);
    if (!Number.isFinite(position)) {
      bytes.set(NOT_FINITE, at);
      return;
    }
    const along = Math.min(1, Math.max(0, position)) * (ramp.length - 1);
    const step = Math.min(ramp.length - 2, Math.floor(along));
    for (let c = 0; c < 3; c++) bytes[at + c] = ramp[step][c] + (along - step) * (ramp[step + 1][c] - ramp[step][c]);
  });
}
