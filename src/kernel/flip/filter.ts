/** FLIP's separable filters, on four neighbouring pixels at once. Each tap serves both sides of the centre. */

import {
  F32,
  type f32,
  type Lanes,
  type Layout,
  lanes,
  layout,
  loadLanes,
  storeLanes,
  type u32,
} from '../../lang/index.ts';
import { add, sub, type Vec2, type Vec3, vec3 } from '../math/vector.ts';
import { sheet, tile } from './bindings.ts';

/** One number for each one-dimensional filter. */
export interface Bands {
  /** The eye's contrast sensitivity in each opponent channel. That of blue-yellow is a sum of two Gaussians. */
  readonly luminance: f32;
  readonly redGreen: f32;
  readonly blueWide: f32;
  readonly blueNarrow: f32;
  /** A Gaussian and its two derivatives, which find features in luminance. Only `slope` is odd. */
  readonly level: f32;
  readonly slope: f32;
  readonly bend: f32;
}

export const BANDS: Layout<Bands> = layout({
  luminance: F32,
  redGreen: F32,
  blueWide: F32,
  blueNarrow: F32,
  level: F32,
  slope: F32,
  bend: F32,
});

/** What the eye makes of a pixel: its opponent colour, and the responses to edges and points along x and y. */
export interface Percept {
  readonly color: Vec3;
  readonly edge: Vec2;
  readonly point: Vec2;
}

export function loadColors(at: u32): Lanes<Vec3> {
  const x = loadLanes(sheet.f32, at);
  const y = loadLanes(sheet.f32, at + tile.plane);
  const z = loadLanes(sheet.f32, at + 2 * tile.plane);
  return lanes((i) => vec3(x[i], y[i], z[i]));
}

export function storeColors(at: u32, colors: Lanes<Vec3>): void {
  storeLanes(
    sheet.f32,
    at,
    lanes((i) => colors[i].x),
  );
  storeLanes(
    sheet.f32,
    at + tile.plane,
    lanes((i) => colors[i].y),
  );
  storeLanes(
    sheet.f32,
    at + 2 * tile.plane,
    lanes((i) => colors[i].z),
  );
}

function loadBands(at: u32, stride: u32): Lanes<Bands> {
  const luminance = loadLanes(sheet.f32, at + BANDS.at.luminance * stride);
  const redGreen = loadLanes(sheet.f32, at + BANDS.at.redGreen * stride);
  const blueWide = loadLanes(sheet.f32, at + BANDS.at.blueWide * stride);
  const blueNarrow = loadLanes(sheet.f32, at + BANDS.at.blueNarrow * stride);
  const level = loadLanes(sheet.f32, at + BANDS.at.level * stride);
  const slope = loadLanes(sheet.f32, at + BANDS.at.slope * stride);
  const bend = loadLanes(sheet.f32, at + BANDS.at.bend * stride);
  return lanes((i) => ({
    luminance: luminance[i],
    redGreen: redGreen[i],
    blueWide: blueWide[i],
    blueNarrow: blueNarrow[i],
    level: level[i],
    slope: slope[i],
    bend: bend[i],
  }));
}

export function storeBands(at: u32, bands: Lanes<Bands>): void {
  storeLanes(
    sheet.f32,
    at + BANDS.at.luminance * tile.pitch,
    lanes((i) => bands[i].luminance),
  );
  storeLanes(
    sheet.f32,
    at + BANDS.at.redGreen * tile.pitch,
    lanes((i) => bands[i].redGreen),
  );
  storeLanes(
    sheet.f32,
    at + BANDS.at.blueWide * tile.pitch,
    lanes((i) => bands[i].blueWide),
  );
  storeLanes(
    sheet.f32,
    at + BANDS.at.blueNarrow * tile.pitch,
    lanes((i) => bands[i].blueNarrow),
  );
  storeLanes(
    sheet.f32,
    at + BANDS.at.level * tile.pitch,
    lanes((i) => bands[i].level),
  );
  storeLanes(
    sheet.f32,
    at + BANDS.at.slope * tile.pitch,
    lanes((i) => bands[i].slope),
  );
  storeLanes(
    sheet.f32,
    at + BANDS.at.bend * tile.pitch,
    lanes((i) => bands[i].bend),
  );
}

function loadTap(distance: u32): Lanes<Bands> {
  return loadBands(tile.taps + 4 * BANDS.words * distance, 4);
}

function addVerticalTap(sum: Bands, tap: Bands, above: Vec3, below: Vec3): Bands {
  const both = add(above, below);
  return {
    luminance: sum.luminance + tap.luminance * both.x,
    redGreen: sum.redGreen + tap.redGreen * both.y,
    blueWide: sum.blueWide + tap.blueWide * both.z,
    blueNarrow: sum.blueNarrow + tap.blueNarrow * both.z,
    level: sum.level + tap.level * both.x,
    slope: sum.slope + tap.slope * sub(below, above).x,
    bend: sum.bend + tap.bend * both.x,
  };
}

function addHorizontalTap(sum: Percept, tap: Bands, left: Bands, right: Bands): Percept {
  const blue = tap.blueWide * (left.blueWide + right.blueWide) + tap.blueNarrow * (left.blueNarrow + right.blueNarrow);
  return {
    color: add(
      sum.color,
      vec3(tap.luminance * (left.luminance + right.luminance), tap.redGreen * (left.redGreen + right.redGreen), blue),
    ),
    edge: {
      x: sum.edge.x + tap.slope * (right.level - left.level),
      y: sum.edge.y + tap.level * (left.slope + right.slope),
    },
    point: {
      x: sum.point.x + tap.bend * (left.level + right.level),
      y: sum.point.y + tap.level * (left.bend + right.bend),
    },
  };
}

function noBands(): Bands {
  return { luminance: 0, redGreen: 0, blueWide: 0, blueNarrow: 0, level: 0, slope: 0, bend: 0 };
}

function noPercept(): Percept {
  return { color: vec3(0, 0, 0), edge: { x: 0, y: 0 }, point: { x: 0, y: 0 } };
}

/** `at` lies in the first plane of an opponent image. */
export function filterVertically(at: u32): Lanes<Bands> {
  let sum = lanes((_i) => noBands());
  for (let distance: u32 = 0; distance <= tile.radius; distance++) {
    const tap = loadTap(distance);
    const above = loadColors(at - distance * tile.pitch);
    const below = loadColors(at + distance * tile.pitch);
    sum = lanes((i) => addVerticalTap(sum[i], tap[i], above[i], below[i]));
  }
  return sum;
}

/** `at` lies in the row of the first band. These loads are unaligned, which only the CPU engines allow. */
export function filterHorizontally(at: u32): Lanes<Percept> {
  let sum = lanes((_i) => noPercept());
  for (let distance: u32 = 0; distance <= tile.radius; distance++) {
    const tap = loadTap(distance);
    const left = loadBands(at - distance, tile.pitch);
    const right = loadBands(at + distance, tile.pitch);
    sum = lanes((i) => addHorizontalTap(sum[i], tap[i], left[i], right[i]));
  }
  return sum;
}
