import {
  type Arena,
  arena,
  BOOL,
  F32,
  type f32,
  type Layout,
  layout,
  U32,
  type u32,
  uniforms,
} from '../../lang/index.ts';

export const sheet: Arena = arena();

/**
 * The part of two images that is being judged. Its arrays are in `sheet`. A plane holds one channel of the tile and of
 * a margin of `radius` pixels around it, and an image is three planes.
 */
export interface Tile {
  /** Without the margin. */
  readonly width: u32;
  readonly radius: u32;
  /** The words in a row of any array: a multiple of 4. */
  readonly pitch: u32;
  /** The words in a plane. */
  readonly plane: u32;
  /** Linear RGB of the reference, then of the candidate. */
  readonly linear: u32;
  /** The same two as displayed, in the opponent space. */
  readonly opponent: u32;
  /** `BANDS` for each distance from 0 to `radius`, with each word four times. The centre has half its weight. */
  readonly taps: u32;
  /** For each image, one row of each band, filtered vertically. */
  readonly rows: u32;
  /** The largest error so far of each pixel, with no margin. */
  readonly errors: u32;
}

const TILE: Layout<Tile> = layout({
  width: U32,
  radius: U32,
  pitch: U32,
  plane: U32,
  linear: U32,
  opponent: U32,
  taps: U32,
  rows: U32,
  errors: U32,
});
export const tile: Tile = uniforms(TILE);

/** How linear values reach the screen. */
export interface Display {
  readonly gain: f32;
  readonly toneMapped: boolean;
}

const DISPLAY: Layout<Display> = layout({ gain: F32, toneMapped: BOOL });
export const display: Display = uniforms(DISPLAY);
