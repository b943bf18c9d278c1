import type { Image } from '../../../src/image/image.ts';
import type { Vector } from './vector.ts';

/** The Gaussian is Mitsuba's default: a standard deviation of half a pixel, cut off at this radius. */
const RADIUS: number = 2;

function gaussian(distance: number): number {
  return Math.exp(-2 * distance * distance) - Math.exp(-2 * RADIUS * RADIUS);
}

/** Weighted sums of samples. Positions are in pixels from the top left corner. */
export class Film {
  private readonly width: number;
  private readonly height: number;
  /** Red, green, blue and weight. */
  private readonly sums: Float64Array;
  private readonly columnWeights = new Float64Array(2 * RADIUS);

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.sums = new Float64Array(4 * width * height);
  }

  add(column: number, row: number, radiance: Vector, weight: number): void {
    const at = 4 * (row * this.width + column);
    this.sums[at] += weight * radiance.x;
    this.sums[at + 1] += weight * radiance.y;
    this.sums[at + 2] += weight * radiance.z;
    this.sums[at + 3] += weight;
  }

  splat(x: number, y: number, radiance: Vector): void {
    const left = Math.max(0, Math.round(x) - RADIUS);
    const right = Math.min(this.width, Math.round(x) + RADIUS);
    const bottom = Math.min(this.height, Math.round(y) + RADIUS);
    for (let column = left; column < right; column++) this.columnWeights[column - left] = gaussian(column + 0.5 - x);
    for (let row = Math.max(0, Math.round(y) - RADIUS); row < bottom; row++) {
      const weight = gaussian(row + 0.5 - y);
      for (let column = left; column < right; column++)
        this.add(column, row, radiance, weight * this.columnWeights[column - left]);
    }
  }

  develop(): Image {
    const { width, height, sums } = this;
    const pixels = new Float32Array(3 * width * height).map((_, at) => {
      const first = 4 * Math.floor(at / 3);
      return sums[first + (at % 3)] / sums[first + 3];
    });
    return { width, height, pixels };
  }
}
