import { InputError, type Place } from '../../io/input-error.ts';
import { quote, type TextScanner } from './text-scanner.ts';

/** Name, alias and size in bytes. */
const TYPES = [
  ['char', 'int8', 1],
  ['uchar', 'uint8', 1],
  ['short', 'int16', 2],
  ['ushort', 'uint16', 2],
  ['int', 'int32', 4],
  ['uint', 'uint32', 4],
  ['float', 'float32', 4],
  ['double', 'float64', 8],
] as const;
const FORMATS = ['ascii', 'binary_little_endian', 'binary_big_endian'] as const;

export interface PlyType {
  readonly name: (typeof TYPES)[number][0];
  readonly bytes: number;
}

export interface PlyProperty {
  readonly name: string;
  readonly type: PlyType;
  /** Only a list has one. */
  readonly lengthType: PlyType | undefined;
  readonly place: Place;
}

export interface PlyElement {
  readonly name: string;
  readonly count: number;
  readonly properties: PlyProperty[];
  readonly place: Place;
}

export interface PlyHeader {
  readonly format: (typeof FORMATS)[number];
  readonly elements: readonly PlyElement[];
  /** MeshLab's `comment TextureFile`. */
  readonly texture: Place | undefined;
}

/** Leaves `text` at the first byte of the data. */
export function parsePlyHeader(text: TextScanner): PlyHeader {
  text.findWord();
  if (text.word().toLowerCase() !== 'ply') text.expected('"ply", which starts every PLY file');
  let format: PlyHeader['format'] | undefined;
  let texture: Place | undefined;
  const elements: PlyElement[] = [];
  while (text.findWord() && !text.takeWord('end_header')) {
    const place = text.place();
    const keyword = text.word();
    if (keyword === 'comment' || keyword === 'obj_info') {
      if (text.word() === 'TextureFile') texture ??= place;
      text.skipLine();
      continue;
    }
    if (keyword === 'format') format = readFormat(text);
    else if (keyword === 'element') elements.push(readElement(text, place));
    else if (keyword !== 'property') text.expected('"element", "property", "comment" or "end_header"');
    else
      (elements.at(-1) ?? text.expected('an element before any property')).properties.push(readProperty(text, place));
    text.endLine();
  }
  if (text.start === text.bytes.length) text.expected('"end_header"');
  if (format === undefined) text.fail('the header has no line such as "format ascii 1.0"');
  text.endLine();
  text.skipLine();
  checkCounts(text, format, elements);
  return { format, elements, texture };
}

function readFormat(text: TextScanner): PlyHeader['format'] {
  const word = text.word();
  const format = FORMATS.find((name) => name === word) ?? text.expected(`one of ${FORMATS.join(', ')}`);
  if (text.number() !== 1) text.expected('version 1.0');
  return format;
}

function readElement(text: TextScanner, place: Place): PlyElement {
  const name = text.word();
  const count = text.word();
  if (!/^\d+$/.test(count)) text.expected(`the number of ${quote(name)} elements`);
  return { name, count: Number(count), properties: [], place };
}

function readProperty(text: TextScanner, place: Place): PlyProperty {
  const lengthType = text.hasWord() && text.takeWord('list') ? readType(text) : undefined;
  const type = readType(text);
  return { name: text.name() || text.expected("the property's name"), type, lengthType, place };
}

function readType(text: TextScanner): PlyType {
  const word = text.word();
  const [name, , bytes] =
    TYPES.find(([name, alias]) => word === name || word === alias) ??
    text.expected(`one of the types ${TYPES.map(([name]) => name).join(', ')}`);
  return { name, bytes };
}

/** Refuses counts that the file is too short to hold, before anything is allocated for them. */
function checkCounts(text: TextScanner, format: PlyHeader['format'], elements: readonly PlyElement[]): void {
  // A text value takes a digit and a separator, but the last needs no separator.
  let left = text.bytes.length - text.at + (format === 'ascii' ? 1 : 0);
  for (const { name, count, properties, place } of elements) {
    for (const { type, lengthType } of properties)
      left -= count * (format === 'ascii' ? 2 : (lengthType ?? type).bytes);
    if (left < 0) {
      const reason = `the file is too short for the ${count} ${quote(name)} elements declared here; is it cut off?`;
      throw new InputError(reason, place);
    }
  }
}
