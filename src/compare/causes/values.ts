/** Faults in what is done to each pixel's value. */

import { srgbToLinear } from '../../image/srgb.ts';
import { mapValues, rearrange } from '../images.ts';
import type { Pair } from '../statistics/pair.ts';
import { digits, type Hypothesis } from './hypothesis.ts';

const PDF: string = 'Look for it in a pdf, in the diffuse term, or in the units of the lights.';
const KNOWN_FACTORS: readonly (readonly [name: string, value: number, advice: string])[] = [
  ['π', Math.PI, PDF],
  ['2π', 2 * Math.PI, PDF],
  ['4π', 4 * Math.PI, PDF],
  ['2', 2, 'Look for light that is counted twice or half, or a sum divided by the wrong number of samples.'],
  ['255', 255, 'Look at the conversion between bytes and floats.'],
];

function describeGain(gain: number): string {
  for (const [name, value, advice] of KNOWN_FACTORS) {
    if (Math.abs(gain / value - 1) < 0.02)
      return /^\d+$/.test(name) ? `everywhere. ${advice}` : `which is ${name}. ${advice}`;
    if (Math.abs(gain * value - 1) < 0.02)
      return `which is 1/${name.length > 1 && name.endsWith('π') ? `(${name})` : name}. ${advice}`;
  }
  return 'everywhere. Look at the exposure, and at what the sum of the samples is divided by.';
}

export function* gain(pair: Pair): Generator<Hypothesis> {
  const { reference, candidate } = pair;
  const [most, mostKnown] = [candidate.ceiling, reference.ceiling].map(
    (ceiling) => ceiling ?? Number.POSITIVE_INFINITY,
  );
  let [tested, known] = [0, 0];
  for (let at = 0; at < candidate.pixels.length; at++) {
    if (candidate.pixels[at] >= most || reference.pixels[at] >= mostKnown) continue;
    tested += candidate.pixels[at];
    known += reference.pixels[at];
  }
  const factor = tested / known;
  if (!(factor > 0 && Number.isFinite(factor))) return;
  const message = `The candidate is ${Number(factor.toPrecision(4))} times the reference, ${describeGain(factor)}`;
  yield { id: 'gain', message, undone: { ...pair, candidate: mapValues(candidate, (value) => value / factor) } };
}

function power(exponent: number): (value: number) => number {
  return (value) => Math.max(0, value) ** exponent;
}

const CURVES: readonly { name: string; decode: (value: number) => number; encode: (value: number) => number }[] = [
  {
    name: 'sRGB',
    decode: (value) => (value > 1 ? ((value + 0.055) / 1.055) ** 2.4 : srgbToLinear(value)),
    encode: (value) => (value <= 0.0031308 ? 12.92 * value : 1.055 * value ** (1 / 2.4) - 0.055),
  },
  { name: 'gamma 2.2', decode: power(2.2), encode: power(1 / 2.2) },
  { name: 'gamma 2', decode: power(2), encode: power(1 / 2) },
];

export function* gamma(pair: Pair): Generator<Hypothesis> {
  const { fromSrgb } = pair.candidate;
  const undo = (message: string, curve: (value: number) => number): Hypothesis => ({
    id: 'gamma',
    message,
    undone: { ...pair, candidate: mapValues(pair.candidate, curve) },
  });
  for (const { name, decode, encode } of CURVES) {
    const once = fromSrgb ? 'on top of the sRGB that its format implies' : 'where linear values are expected';
    yield undo(`The candidate is encoded with ${name}, ${once}. Look at the last step before saving.`, decode);
    if (fromSrgb && name !== 'sRGB') {
      yield undo(
        `The candidate's bytes are encoded with ${name}, not with sRGB. Encode them as sRGB, or save floats.`,
        (value) => decode(CURVES[0].encode(value)),
      );
    }
    const missing =
      fromSrgb && name === 'sRGB'
        ? "The candidate's bytes are linear, and were read as sRGB. Encode them, or pass --linear."
        : `The candidate was decoded from ${name}, though it was linear. Look for an sRGB texture or view in its read-back.`;
    yield undo(missing, encode);
  }
}

export function* channelOrder(pair: Pair): Generator<Hypothesis> {
  for (const order of ['BGR', 'RBG', 'GRB', 'GBR', 'BRG']) {
    const from = [...'RGB'].map((letter) => order.indexOf(letter));
    const candidate = rearrange(pair.candidate, (x, y, channel) => 3 * (y * pair.candidate.width + x) + from[channel]);
    yield {
      id: 'channel-order',
      message: `The candidate's channels are in the order ${order}. Look at the format of its texture or read-back.`,
      undone: { ...pair, candidate },
    };
  }
}

/** Values that share the candidate's maximum, where the reference goes well past it. */
const PLATEAU: number = 6;

export function* clamp(pair: Pair): Generator<Hypothesis> {
  const { reference, candidate } = pair;
  const top = candidate.pixels.reduce((most, value) => Math.max(most, value), 0);
  const ceiling = top * (1 - 1e-5);
  const cut = candidate.pixels.reduce(
    (count, value, at) => count + Number(value >= ceiling && reference.pixels[at] > 1.05 * top),
    0,
  );
  if (cut < PLATEAU || top === 0 || top >= (candidate.ceiling ?? Number.POSITIVE_INFINITY)) return;
  // A clamp on each sample also dims every pixel that a bright thing only partly covers.
  const { width, height } = candidate;
  const ignored = new Uint8Array(width * height);
  reference.pixels.forEach((value, at) => {
    if (value < ceiling) return;
    for (const row of [-width, 0, width])
      ignored.fill(1, Math.max(0, Math.floor(at / 3) + row - 1), Math.max(0, Math.floor(at / 3) + row + 2));
  });
  if (ignored.reduce((sum, flag) => sum + flag, 0) > 0.8 * ignored.length) return;
  const message = `No value in the candidate is above ${digits(top)}, where the reference is. Look for a clamp, or for a texture format that cannot hold more.`;
  yield { id: 'clamp', message, undone: { ...pair, ignored }, leeway: 0.02 };
}
