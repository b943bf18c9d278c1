/** Linear RGB, three floats a pixel, row by row from the top left. */
export interface Image {
  readonly width: number;
  readonly height: number;
  readonly pixels: Float32Array;
}
