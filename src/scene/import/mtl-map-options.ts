/** Parses what follows a keyword such as `map_Kd`: options, and then a file's name. */

import type { Channel } from '../texture.ts';
import type { MtlValues } from './mtl-values.ts';
import type { TextScanner } from './text-scanner.ts';

type Pair = readonly [number, number];

export interface MapOptions {
  /** (u, v) is looked up at `scale` (u, v) + `offset`, with v running up. */
  scale: Pair;
  offset: Pair;
  clamp: boolean;
  /** A texel t becomes `base` + `gain` t. */
  base: number;
  gain: number;
  bumpMultiplier: number;
  channel?: Channel;
  srgb?: boolean;
}

/** Reads an option's arguments. Gives what they change, or a string that names what is not supported. */
type ReadOption = (text: TextScanner) => Partial<MapOptions> | string;

const DEFAULTS: MapOptions = { scale: [1, 1], offset: [0, 0], clamp: false, base: 0, gain: 1, bumpMultiplier: 1 };
const SWITCH = { on: true, off: false };
const CHANNELS = { r: 'r', g: 'g', b: 'b', m: 'a', l: 'luminance', z: undefined } as const;
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
/** Keeps the products of options and coordinates within an f32. */
const LARGEST = 1e9;

const OPTIONS: ReadonlyMap<string, ReadOption> = new Map<string, ReadOption>([
  ['-s', readScale],
  ['-o', (text) => ({ offset: readPair(text, 3, 0) })],
  ['-clamp', (text) => ({ clamp: readChoice(text, SWITCH) })],
  ['-mm', readRange],
  ['-bm', (text) => ({ bumpMultiplier: readNumber(text) })],
  ['-imfchan', readChannel],
  ['-colorspace', (text) => ({ srgb: readChoice(text, { srgb: true, linear: false }) })],
  ['-blendu', (text) => (readChoice(text, SWITCH) ? {} : 'blending turned off by -blendu')],
  ['-blendv', (text) => (readChoice(text, SWITCH) ? {} : 'blending turned off by -blendv')],
  ['-cc', (text) => (readChoice(text, SWITCH) ? 'colour correction by -cc' : {})],
  ['-t', (text) => (readNumbers(text, 3).some((value) => value !== 0) ? 'turbulence by -t' : {})],
  ['-type', (text) => `a projection by -type ${text.word()}`],
  ['-boost', readMipMapHint],
  ['-texres', readMipMapHint],
]);

export function readMapStatement(key: string, values: MtlValues): { name: string; options: MapOptions } {
  const text = values.textOf(key);
  const options = { ...DEFAULTS };
  for (let word = peekArgument(text); word.startsWith('-'); word = peekArgument(text)) {
    text.word();
    const read = OPTIONS.get(word.toLowerCase()) ?? text.expected(`one of ${[...OPTIONS.keys()].join(', ')}`);
    const change = read(text);
    if (typeof change === 'string') values.unsupported(key, change, 'that option is left out');
    else Object.assign(options, change);
  }
  return { name: text.name().replace(/^"(.*)"$/, '$1') || text.expected("an image's file name"), options };
}

/** The next word, unless it is the last: that belongs to the file's name. */
function peekArgument(text: TextScanner): string {
  const { at } = text;
  const word = text.word();
  const isLast = !text.hasWord();
  text.at = at;
  return isLast ? '' : word;
}

function readNumber(text: TextScanner): number {
  const value = text.number();
  return Math.abs(value) <= LARGEST ? value : text.expected('a number from -1e9 to 1e9');
}

function readNumbers(text: TextScanner, most: number): number[] {
  const numbers = [readNumber(text)];
  while (numbers.length < most && NUMBER.test(peekArgument(text))) numbers.push(readNumber(text));
  return numbers;
}

function readPair(text: TextScanner, most: number, defaultSecond: number): Pair {
  const [first, second = defaultSecond] = readNumbers(text, most);
  return [first, second];
}

function readChoice<Value>(text: TextScanner, choices: Readonly<Record<string, Value>>): Value {
  const word = text.word().toLowerCase();
  return Object.hasOwn(choices, word) ? choices[word] : text.expected(`one of ${Object.keys(choices).join(', ')}`);
}

function readScale(text: TextScanner): Partial<MapOptions> {
  const { start } = text;
  const scale = readPair(text, 3, 1);
  return scale.includes(0) ? text.fail('-s gives a scale of 0; u and v each need another number', start) : { scale };
}

function readRange(text: TextScanner): Partial<MapOptions> {
  const [base, gain] = readPair(text, 2, 1);
  return { base, gain };
}

function readChannel(text: TextScanner): ReturnType<ReadOption> {
  const channel = readChoice(text, CHANNELS);
  return channel ? { channel } : 'a depth channel chosen by -imfchan';
}

/** No mip maps are made: each image is used at its full resolution. */
function readMipMapHint(text: TextScanner): Partial<MapOptions> {
  readNumber(text);
  return {};
}
