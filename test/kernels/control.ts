/** Statements, calls, Refs, arrays, lanes and layouts. What each stage must write is in test/compiler/control-cases.ts. */

import { add, cross, dot, scale, VEC3, type Vec3, vec3 } from '../../src/kernel/math/vector.ts';
import {
  BOOL,
  F32,
  type f32,
  type Lanes,
  type Layout,
  laneMask,
  lanes,
  layout,
  loadLanes,
  localWords,
  type Ref,
  read,
  ref,
  rem32,
  storeLanes,
  toF32,
  toI32,
  U32,
  u32,
  write,
} from '../../src/lang/index.ts';
import { inputs, outputs, work } from './rows.ts';

export { work };

function given(item: u32, k: u32): u32 {
  return work.u32[inputs(item) + k];
}

function put(item: u32, k: u32, value: u32): void {
  work.u32[outputs(item) + k] = value;
}

export function countPrimes(item: u32): void {
  let count: u32 = 0;
  for (let n: u32 = 2; n <= given(item, 0); n++) {
    if (n > 2 && (n & 1) === 0) continue;
    let prime = true;
    let divisor: u32 = 1;
    while (true) {
      divisor += 2;
      if (divisor * divisor > n) break;
      if (rem32(n, divisor) !== 0) continue;
      prime = false;
      break;
    }
    if (prime) count++;
  }
  put(item, 0, count);
}

/** The lesser of the first two numbers whose squares add up to n. */
function twoSquares(n: u32): u32 {
  if (n === 0) return 100;
  for (let a: u32 = 1; a * a < n; a++) {
    for (let b = a; b > 0; b--) {
      if (a * a + b * b === n) return b;
    }
  }
  return 0;
}

export function returnEarly(item: u32): void {
  const found = twoSquares(given(item, 0));
  put(item, 0, found);
  if (found === 0) return;
  else if (found === 100) put(item, 1, 1);
  else put(item, 1, 2);
  put(item, 2, twoSquares(given(item, 0) + 1));
}

interface Pair {
  readonly first: u32;
  readonly second: u32;
}

export function fibonacci(item: u32): void {
  let pair: Pair = { first: 0, second: 1 };
  let before = pair;
  let left = given(item, 0);
  while (left > 0) {
    before = pair;
    pair = { second: pair.first + pair.second, first: pair.second };
    left--;
  }
  put(item, 0, pair.first);
  put(item, 1, before.first);
}

interface Tally {
  readonly total: u32;
  readonly last: Pair;
}

/** Returns the total as it was. */
function addTo(tally: Ref<Tally>, amount: u32): u32 {
  const was = tally.total;
  tally.total += amount;
  tally.last = { first: tally.last.second, second: amount };
  return was;
}

function addTwice(tally: Ref<Tally>, amount: u32): void {
  addTo(tally, amount);
  if (amount > 100) return;
  addTo(tally, amount);
}

function lastOf(tally: Tally): Pair {
  return tally.last;
}

export function changeRefs(item: u32): void {
  const start: Tally = { total: given(item, 0), last: { first: 0, second: 0 } };
  const tally = ref(start);
  const copy = ref(tally);
  const was = addTo(tally, given(item, 1));
  const last = lastOf(tally);
  addTwice(tally, tally.total);
  put(item, 0, was);
  put(item, 1, tally.total);
  put(item, 2, tally.last.first);
  put(item, 3, last.second);
  put(item, 4, copy.total);
  put(item, 5, start.total);
}

/** @outlined */
function reverseDigits(n: u32): u32 {
  const digits = localWords(8);
  for (let k: u32 = 0; k < 8; k++) digits[7 - k] = (n >>> (4 * k)) & 15;
  let reversed: u32 = 0;
  for (let k: u32 = 0; k < 8; k++) reversed += u32(digits[k] << (4 * k));
  return reversed;
}

export function sortReversed(item: u32): void {
  const sorted = localWords(8);
  for (let k: u32 = 0; k < 8; k++) {
    const value = reverseDigits(given(item, k));
    let at = k;
    while (at > 0 && sorted[at - 1] > value) {
      sorted[at] = sorted[at - 1];
      at--;
    }
    sorted[at] = value;
  }
  for (let k: u32 = 0; k < 8; k++) put(item, k, sorted[k]);
}

export function pickLanes(item: u32): void {
  const values = loadLanes(work.u32, inputs(item));
  const picks = loadLanes(work.u32, inputs(item) + 4);
  const odd = lanes((i) => (values[i] & 1) === 1);
  storeLanes(
    work.u32,
    outputs(item),
    lanes((i) => values[picks[i] & 3]),
  );
  put(item, 4, values[picks[0] & 3]);
  put(item, 5, odd[picks[1] & 3] ? 1 : 0);
  put(item, 6, odd[2] ? 1 : 0);
  put(item, 7, laneMask(odd));
  put(item, 8, laneMask(lanes((_i) => odd[3])));
}

export function shuffleLanes(item: u32): void {
  const a = loadLanes(work.u32, inputs(item));
  const b = loadLanes(work.u32, inputs(item) + 4);
  storeLanes(
    work.u32,
    outputs(item),
    lanes((i) => a[3 - i]),
  );
  storeLanes(
    work.u32,
    outputs(item) + 4,
    lanes((i) => (i < 2 ? a[u32(i ^ 1)] : b[i >>> 1])),
  );
  storeLanes(
    work.u32,
    outputs(item) + 8,
    lanes((_i) => b[2]),
  );
  storeLanes(work.u32, outputs(item) + 12, a[0] < b[0] ? a : b);
  let turned = a;
  for (let turn: u32 = 0; turn < (b[0] & 7); turn++) turned = lanes((i) => turned[(i + 1) & 3]);
  storeLanes(work.u32, outputs(item) + 16, turned);
}

export function guardLanes(item: u32): void {
  const values = loadLanes(work.u32, inputs(item));
  const lane = given(item, 4);
  storeLanes(
    work.u32,
    outputs(item),
    lanes((i) => (i > 0 ? values[i - 1] : 9)),
  );
  put(item, 4, lane < 4 ? values[lane] : 9);
  put(item, 5, lane < 4 && values[lane] > 0 ? 1 : 0);
}

interface Spread {
  readonly steps: Lanes<u32>;
  readonly half: f32;
  readonly large: boolean;
}

/** @outlined */
function spread(from: Pair, by: Lanes<u32>): Spread {
  if (from.first > 100) return { steps: lanes((_i) => from.second), half: 0, large: true };
  return { steps: lanes((i) => from.first + by[i]), half: 0.5 * toF32(from.second), large: false };
}

export function callOutlined(item: u32): void {
  const one = spread(
    { first: given(item, 0), second: given(item, 1) },
    lanes((i) => i),
  );
  const other = spread({ first: given(item, 1), second: given(item, 0) }, one.steps);
  storeLanes(work.u32, outputs(item), one.steps);
  storeLanes(work.u32, outputs(item) + 4, other.steps);
  put(item, 8, u32(toI32(4 * one.half)));
  put(item, 9, one.large ? 1 : 0);
}

/** Never ends if n is 0. */
function trailingZeros(n: u32): u32 {
  let zeros: u32 = 0;
  while (((n >>> zeros) & 1) === 0) zeros++;
  return zeros;
}

export function shortCircuit(item: u32): void {
  const n = given(item, 0);
  put(item, 0, n < 8 && work.u32[inputs(item) + n] > 4 ? 1 : 0);
  put(item, 1, n >= 8 || given(item, n) > 4 ? 1 : 0);
  put(item, 2, n !== 0 && trailingZeros(n) > 1 ? 1 : 0);
}

interface Mixed {
  readonly pair: Pair;
  readonly weight: f32;
  readonly on: boolean;
}

const PAIR: Layout<Pair> = layout({ first: U32, second: U32 });
const BACKWARD_PAIR: Layout<Pair> = layout({ second: U32, first: U32 });
const MIXED: Layout<Mixed> = layout({ on: BOOL, pair: PAIR, weight: F32 });

export function moveRecords(item: u32): void {
  const mixed = read(work, MIXED, inputs(item), 2);
  write(work, MIXED, outputs(item) + 1, given(item, 1), { pair: mixed.pair, weight: -mixed.weight, on: mixed.on });
  put(item, 0, 10 * MIXED.words + MIXED.at.weight);
}

export function useTwoLayouts(item: u32): void {
  const pair = read(work, PAIR, inputs(item), 1);
  write(work, PAIR, outputs(item), 1, pair);
  write(work, BACKWARD_PAIR, outputs(item) + 2, 1, pair);
}

/** Wasm keeps a record this large in memory when it is mutable. */
interface Particle {
  readonly position: Vec3;
  readonly velocity: Vec3;
  readonly bounces: u32;
  readonly falling: boolean;
}

const PARTICLE: Layout<Particle> = layout({ position: VEC3, velocity: VEC3, bounces: U32, falling: BOOL });

function fly(particle: Ref<Particle>): void {
  const next = add(particle.position, particle.velocity);
  const lands = next.y < 0;
  particle.position = lands ? particle.position : next;
  if (lands) {
    particle.velocity = vec3(particle.velocity.z, -particle.velocity.y, particle.velocity.x);
    particle.bounces++;
  }
  particle.falling = particle.velocity.y < 0;
}

export function moveParticle(item: u32): void {
  const particle = ref(read(work, PARTICLE, inputs(item), 1));
  const start = particle.position;
  for (let step: u32 = 0; step < 4; step++) fly(particle);
  write(work, PARTICLE, outputs(item), 1, particle);
  write(work, VEC3, outputs(item) + 8, 1, cross(start, scale(particle.velocity, 2)));
  storeLanes(
    work.f32,
    outputs(item) + 12,
    lanes((i) => dot(scale(start, toF32(i + 1)), particle.position)),
  );
}

export function wrapAddresses(item: u32): void {
  const below = u32(inputs(item) - given(item, 0));
  put(item, 0, work.u32[u32(below + given(item, 0) + 1)]);
  put(item, 1, work.u32[u32(u32(inputs(item) - 1000) + 1001)]);
  put(item, 2, work.u32[u32(u32(inputs(item) - 100000) + 100001)]);
  put(item, 3, work.u32[u32(u32(inputs(item) + 0xfffffff0) + 17)]);
}

function fround(x: u32): u32 {
  return x + 1;
}

export function reuseHostNames(item: u32): void {
  // biome-ignore lint/suspicious/noShadowRestrictedNames: the printed JavaScript must not depend on this name.
  const Math = fround(given(item, 0));
  const imul = Math * Math;
  put(item, 0, u32(toI32(toF32(imul) * 0.5)));
}
