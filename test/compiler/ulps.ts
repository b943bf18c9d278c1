/** The error of each transcendental on the wasm engine, against `Math` in f64. */

import { bitsOf, floatOf } from './float-bits.ts';
import { type Built, WORK_WORDS } from './harness.ts';

/** Uniform in [0, 1). */
export type Random = () => number;

export interface Transcendental {
  readonly name: string;
  /** The most ULPs that it may be off by. */
  readonly bound: number;
  /** One for each result. */
  readonly exact: readonly ((a: number, b: number) => number)[];
  /** The least and the greatest argument, if it takes only one. */
  readonly domain?: readonly [number, number];
  readonly draw: (random: Random) => readonly [number, number];
}

export interface Worst {
  ulps: number;
  at: readonly [number, number];
}

/** The most arguments that one call of `measure` takes. */
export const BATCH = WORK_WORDS / 4;

/** Whole half turns are taken away first, which is exact, so that the result is accurate near its zeros too. */
function sinOfTurns(turns: number): number {
  const halves = Math.round(2 * turns);
  return (halves & 1 ? -1 : 1) * Math.sin(2 * Math.PI * (turns - halves / 2));
}

/** Even over the floats between two positive ones, so that each binade gets its share. */
function anyFloat(random: Random, low: number, high: number): number {
  return floatOf(bitsOf(low) + Math.floor(random() * (bitsOf(high) - bitsOf(low))));
}

function signed(random: Random, x: number): number {
  return random() < 0.5 ? -x : x;
}

/** Half of the draws are even over the interval, and half over its floats. */
function within(low: number, high: number): Pick<Transcendental, 'domain' | 'draw'> {
  const draw = (random: Random): number => {
    if (random() < 0.5) return low + (high - low) * random();
    return random() < 0.5 ? anyFloat(random, 0, high) : -anyFloat(random, 0, -low);
  };
  return { domain: [low, high], draw: (random) => [draw(random), 0] };
}

function drawPoint(random: Random): [number, number] {
  const y = anyFloat(random, 2 ** -120, 2 ** 120);
  const x = random() < 0.9 ? y * 2 ** (8 * random() - 4) : anyFloat(random, 2 ** -120, 2 ** 120);
  return [signed(random, y), signed(random, x)];
}

function drawPositive(random: Random): number {
  return random() < 0.5 ? anyFloat(random, 0.5, 2) : anyFloat(random, 2 ** -126, 3.4e38);
}

function drawPower(random: Random): [number, number] {
  const x = drawPositive(random);
  return [x, x === 1 ? 1 : (175 * random() - 86.5) / Math.log(x)];
}

export const TRANSCENDENTALS: readonly Transcendental[] = [
  {
    name: 'sinCosTurns',
    bound: 2.5,
    exact: [sinOfTurns, (turns) => sinOfTurns(turns + 0.25)],
    ...within(-(2 ** 21), 2 ** 21),
  },
  { name: 'sinCos', bound: 2.5, exact: [Math.sin, Math.cos], ...within(-6000, 6000) },
  { name: 'atan2', bound: 3.5, exact: [Math.atan2], draw: drawPoint },
  { name: 'acos', bound: 3.5, exact: [Math.acos], ...within(-1, 1) },
  { name: 'exp', bound: 1.1, exact: [Math.exp], ...within(-87, 88.7) },
  {
    name: 'log',
    bound: 1.1,
    exact: [Math.log],
    domain: [2 ** -126, floatOf(0x7f7fffff)],
    draw: (random) => [drawPositive(random), 0],
  },
  { name: 'pow', bound: 7, exact: [Math.pow], draw: drawPower },
];

/** For each exponent field of an f32, how many of its last places make 1. */
const PLACES_PER_UNIT = Float64Array.from({ length: 256 }, (_, field) => 2 ** (150 - Math.max(field, 1)));

/** The unit is the spacing of the floats around the exact value. */
export function ulpsOff(got: number, exact: number): number {
  const bits = bitsOf(exact) & 0x7fffffff;
  const below = floatOf(bits) > Math.abs(exact) ? bits - 1 : bits;
  const ulps = Math.abs(got - exact) * PLACES_PER_UNIT[below >>> 23];
  return Number.isNaN(ulps) ? Number.POSITIVE_INFINITY : ulps;
}

export function drawArguments({ work }: Built, subject: Transcendental, random: Random): void {
  for (let item = 0; item < BATCH; item++) work.f32.set(subject.draw(random), 4 * item);
}

/** Runs the first `count` arguments in `work`, and raises `worst` to the largest error among them. */
export function measure({ work, engines }: Built, subject: Transcendental, count: number, worst: Worst): void {
  engines.wasm.run(`${subject.name}Stage`, count);
  const floats = work.f32;
  for (const [result, exact] of subject.exact.entries()) {
    for (let at = 0; at < 4 * count; at += 4) {
      const ulps = ulpsOff(floats[at + 2 + result], exact(floats[at], floats[at + 1]));
      if (ulps > worst.ulps) Object.assign(worst, { ulps, at: [floats[at], floats[at + 1]] });
    }
  }
}
