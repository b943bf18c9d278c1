import { InputError } from '../../src/io/input-error.ts';
import { readObj } from '../../src/scene/import/obj-mesh.ts';
import { readPly } from '../../src/scene/import/ply.ts';
import { StandIns } from '../../src/scene/import/stand-ins.ts';

export const TRIANGLE = 'v 0 0 0\nv 1 0 0\nv 0 1 0\n';
export const ENCODINGS = ['ascii', 'binary_little_endian', 'binary_big_endian'];

/** Reads `a.obj`. `libraries` holds the text of its MTL files by name. */
export async function loadObj(source, { libraries = {}, approximate = false, geometryOnly = false } = {}) {
  const standIns = new StandIns({ approximate, geometryOnly });
  const mesh = await readObj(Buffer.from(source), 'a.obj', standIns, async (file) => {
    if (!Object.hasOwn(libraries, file)) throw new InputError(`cannot find "${file}"`);
    return { bytes: Buffer.from(libraries[file]), file };
  });
  return { ...mesh, approximations: standIns.sentences };
}

export function loadPly(source, { approximate = false, geometryOnly = false } = {}) {
  const standIns = new StandIns({ approximate, geometryOnly });
  return { ...readPly(Buffer.from(source), 'a.ply', standIns), approximations: standIns.sentences };
}

const WRITERS = {
  char: 'Int8',
  uchar: 'UInt8',
  short: 'Int16',
  ushort: 'UInt16',
  int: 'Int32',
  uint: 'UInt32',
  float: 'Float',
  double: 'Double',
};

/** Each row is a list of [type, value]. */
export function writePly(encoding, declarations, rows) {
  const header = Buffer.from(`ply\nformat ${encoding} 1.0\n${declarations.join('\n')}\nend_header\n`);
  if (encoding === 'ascii') {
    return Buffer.from(header + rows.map((row) => `${row.map(([, value]) => value).join(' ')}\n`).join(''));
  }
  const values = rows.flat().map(([type, value]) => {
    const bytes = Buffer.alloc(8);
    const order = type.endsWith('char') ? '' : encoding === 'binary_big_endian' ? 'BE' : 'LE';
    return bytes.subarray(0, bytes[`write${WRITERS[type]}${order}`](value));
  });
  return Buffer.concat([header, ...values]);
}

export const typed = (type, ...values) => values.map((value) => [type, value]);
export const list = (...values) => [['uchar', values.length], ...typed('int', ...values)];
export const vertexElement = (count, type = 'float') => [
  `element vertex ${count}`,
  ...['x', 'y', 'z'].map((axis) => `property ${type} ${axis}`),
];
export const faceElement = (count) => [`element face ${count}`, 'property list uchar int vertex_indices'];
export const SQUARE_ROWS = [
  typed('float', 0, 0, 0),
  typed('float', 1, 0, 0),
  typed('float', 1, 1, 0),
  typed('float', 0, 1, 0),
];

/** The x, y, z that `values` holds for each corner of each triangle. */
export const byCorner = (mesh, values) => [...mesh.indices].map((index) => [...values.slice(3 * index, 3 * index + 3)]);
