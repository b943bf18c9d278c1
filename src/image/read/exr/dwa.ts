/** DWAA and DWAB. Rules in each chunk sort the channels into lossy, run-length coded and deflated ones. */

import { InputError } from '../../../io/input-error.ts';
import { HALF_VALUES, toHalf } from '../half.ts';
import { samplesIn } from '../samples.ts';
import { Cursor, damaged } from './cursor.ts';
import { type Coefficients, decodeSquares } from './dct.ts';
import { type Channel, PIXEL_TYPES, splitName } from './header.ts';
import { decodeHuffman } from './huffman.ts';
import { type Block, type Plane, planeOfWords } from './planes.ts';
import { expandRuns, inflate, unpredict } from './zip.ts';

const [LOSSY, RUN_LENGTH] = [1, 2];
const AC_HUFFMAN = 0;
const GAMMA = 2.2;

/** From a half on the perceptual scale, a power up to 1 and a logarithm above it, to a linear half. */
const TO_LINEAR = Uint16Array.from(HALF_VALUES, (value) => {
  const size = Math.abs(value);
  const linear = size <= 1 ? size ** Math.fround(GAMMA) : Math.fround(Math.exp(GAMMA)) ** (size - 1);
  return Number.isFinite(value) ? toHalf(value < 0 ? -linear : linear) : 0;
});

interface Rule {
  readonly matches: (channel: Channel) => boolean;
  readonly scheme: number;
  /** 0, 1 or 2 for red, green or blue, and otherwise -1. */
  readonly colour: number;
}

export function decompressDwa(data: Uint8Array, block: Block): Plane[] {
  const input = new Cursor(data);
  const [version, plainBytes, plainSize, acSize, dcSize, runSize, runCoded, runBytes, acCount, dcCount, acCoding] =
    Array.from({ length: 11 }, () => input.unsigned(8));
  if (version !== 2) throw new InputError(`expected version 2 of DWA compression, found ${version}`);
  const allRules = readRules(new Cursor(input.take(input.unsigned(2) - 2)));
  const rules = block.channels.map((channel) => allRules.findLast(({ matches }) => matches(channel)));
  const plain = new Cursor(inflate(input.take(plainSize), plainBytes));
  const acData = input.take(acSize);
  const ac =
    acCoding === AC_HUFFMAN && acSize > 0 ? decodeHuffman(acData, acCount) : words(inflate(acData, 2 * acCount));
  const dc = words(unpredict(inflate(input.take(dcSize), 2 * dcCount)));
  const runs = new Cursor(expandRuns(inflate(input.take(runSize), runCoded), runBytes));
  const lossy = decodeLossy({ ac, dc }, block, rules);
  return block.channels.map(({ type, size }, i) => {
    const length = size * block.width * block.height;
    if (rules[i]?.scheme === LOSSY) return lossy[i];
    const bytes = rules[i]?.scheme === RUN_LENGTH ? interleave(runs.take(length), size) : plain.take(length);
    return { bytes, pitch: size * block.width, type };
  });
}

function words(bytes: Uint8Array): Uint16Array {
  return samplesIn(bytes, 'u16') as Uint16Array;
}

function readRules(list: Cursor): Rule[] {
  const rules: Rule[] = [];
  while (list.left > 0) {
    const suffix = list.text();
    const [flags, typeCode] = list.take(2);
    const fold = (text: string): string => (flags & 1 ? text.toLowerCase() : text);
    const matches = ({ name, type }: Channel): boolean =>
      type === PIXEL_TYPES[typeCode] && fold(splitName(name).suffix) === fold(suffix);
    rules.push({ matches, scheme: (flags >> 2) & 3, colour: (flags >> 4) - 1 });
  }
  return rules;
}

/** The planes of the lossy channels, by index. Each layer's colour comes first, and then the lone channels. */
function decodeLossy(source: Coefficients, block: Block, rules: readonly (Rule | undefined)[]): Plane[] {
  const colours = new Map<string, number[]>();
  block.channels.forEach(({ name }, i) => {
    const { layer } = splitName(name);
    const rgb = colours.get(layer) ?? [-1, -1, -1];
    colours.set(
      layer,
      rgb.map((index, colour) => (rules[i]?.colour === colour ? i : index)),
    );
  });
  const triples = [...colours.values()].filter((rgb) => !rgb.includes(-1));
  const inTriples = new Set(triples.flat());
  const lone = rules.flatMap((rule, i) => (rule?.scheme === LOSSY && !inTriples.has(i) ? [[i]] : []));
  const planes: Plane[] = [];
  for (const group of [...triples, ...lone]) {
    const isLinear = group.length === 1 && block.channels[group[0]].perceptuallyLinear;
    decodeSquares(source, block, group.length).forEach((halves, c) => {
      if (!isLinear) for (let i = 0; i < halves.length; i++) halves[i] = TO_LINEAR[halves[i]];
      planes[group[c]] = { ...planeOfWords(halves, block, 'half'), error: errorAt(block.dwaLevel) };
    });
  }
  if (source.dc.length > 0) throw damaged();
  return planes;
}

/** The level over 100,000 is the error allowed in a coefficient, to which rounding to halves adds. */
function errorAt(level: number): Plane['error'] {
  const relative = GAMMA * ((2 * Math.abs(level)) / 100_000 + 1 / 1024);
  return (halfStep, value) => halfStep + relative * Math.max(Math.abs(value), Math.sqrt(Math.abs(value)));
}

/** From all the first bytes of the samples, then all the second, and so on. */
function interleave(planar: Uint8Array, size: number): Uint8Array {
  const bytes = new Uint8Array(planar.length);
  for (let k = 0, from = 0; k < size; k++) for (let to = k; to < bytes.length; to += size) bytes[to] = planar[from++];
  return bytes;
}
