/** The log of a replayed path. Each function takes `log`, which is a constant false in a render, so it folds away. */

import { type f32, floatToBits, type Layout, layout, U32, type u32, write } from '../../lang/index.ts';
import { replay, work } from '../bindings.ts';
import type { Vec3 } from '../math/vector.ts';
import type { Words } from '../sampling/pcg.ts';

export const LOG_CAMERA_RANDOM: u32 = 0;
export const LOG_RAY_ORIGIN: u32 = 1;
export const LOG_RAY_DIRECTION: u32 = 2;
export const LOG_HIT_PRIMITIVE: u32 = 3;
export const LOG_HIT_DISTANCE: u32 = 4;
export const LOG_HIT_POINT: u32 = 5;
export const LOG_HIT_NORMAL: u32 = 6;
export const LOG_HIT_SHADING_NORMAL: u32 = 7;
export const LOG_HIT_MATERIAL: u32 = 8;
export const LOG_EMISSION_PDF: u32 = 9;
export const LOG_EMISSION_MIS: u32 = 10;
export const LOG_LIGHT_RANDOM: u32 = 11;
export const LOG_LIGHT_POINT: u32 = 12;
export const LOG_LIGHT_COSINE: u32 = 13;
export const LOG_LIGHT_PDF: u32 = 14;
export const LOG_LIGHT_SCATTER_PDF: u32 = 15;
export const LOG_LIGHT_MIS: u32 = 16;
export const LOG_SCATTER_RANDOM: u32 = 17;
export const LOG_SCATTER_LOBE: u32 = 18;
export const LOG_SCATTER_DIRECTION: u32 = 19;
export const LOG_SCATTER_PDF: u32 = 20;
export const LOG_SCATTER_WEIGHT: u32 = 21;
export const LOG_ROULETTE_CHANCE: u32 = 22;
export const LOG_SURVIVES: u32 = 23;
export const LOG_THROUGHPUT: u32 = 24;
export const LOG_LIGHT_VISIBLE: u32 = 25;
export const LOG_RADIANCE: u32 = 26;

/** A field, and as many words of its value as it has. Each `LOG_RADIANCE` ends a bounce. */
export interface Entry {
  readonly field: u32;
  readonly value: Words;
}

const WORDS: Layout<Words> = layout({ x: U32, y: U32, z: U32, w: U32 });
export const ENTRY: Layout<Entry> = layout({ field: U32, value: WORDS });

export function logWords(log: boolean, field: u32, value: Words): void {
  if (!log) return;
  const count = work.u32[replay.log];
  if (count < replay.capacity) write(work, ENTRY, replay.log + 1 + count * ENTRY.words, 1, { field, value });
  work.u32[replay.log] = count + 1;
}

export function logWord(log: boolean, field: u32, value: u32): void {
  logWords(log, field, { x: value, y: 0, z: 0, w: 0 });
}

export function logFloat(log: boolean, field: u32, value: f32): void {
  logWord(log, field, floatToBits(value));
}

export function logVec3(log: boolean, field: u32, value: Vec3): void {
  logWords(log, field, { x: floatToBits(value.x), y: floatToBits(value.y), z: floatToBits(value.z), w: 0 });
}
