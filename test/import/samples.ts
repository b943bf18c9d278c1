import { expect } from 'vitest';
import { InputError } from '../../src/io/input-error.ts';
import { readObj } from '../../src/scene/import/obj-mesh.ts';
import { readPly } from '../../src/scene/import/ply.ts';
import { StandIns } from '../../src/scene/import/stand-ins.ts';

export const TRIANGLE = 'v 0 0 0\nv 1 0 0\nv 0 1 0\n';
export const ENCODINGS = ['ascii', 'binary_little_endian', 'binary_big_endian'];

const image = (...texels) => ({ width: texels.length, height: 1, texels: Uint8Array.from(texels.flat()) });
export const IMAGES = {
  'a.png': image([255, 128, 0, 255], [0, 0, 0, 255]),
  'old oak #2.png': image([90, 60, 30, 255]),
  '2': image([1, 2, 3, 255]),
  'grey.png': image([0, 0, 0, 255], [51, 51, 51, 255], [201, 201, 201, 255], [255, 255, 255, 255]),
  'leaf.png': image([0, 99, 0, 255], [0, 99, 0, 0]),
  'normals.png': image([128, 128, 255, 255], [170, 110, 247, 255], [0, 0, 0, 255]),
  'bright.exr': { width: 1, height: 1, texels: Float32Array.of(4, 0.5, 0, 1) },
};

function find(files, name) {
  if (!Object.hasOwn(files, name)) throw new InputError(`cannot find "${name}"`);
  return files[name];
}

/** Reads `a.obj`. `libraries` holds the text of its MTL files by name, and they may name any of `IMAGES`. */
export async function loadObj(source, { libraries = {}, approximate = false, geometryOnly = false } = {}) {
  const standIns = new StandIns({ approximate, geometryOnly });
  const mesh = await readObj(Buffer.from(source), 'a.obj', standIns, {
    openLibrary: async (file) => ({ bytes: Buffer.from(find(libraries, file)), file }),
    openImage: async (_, name) => find(IMAGES, name),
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

/** The row that `values` holds for each corner of each triangle. */
export const byCorner = (mesh, values, width = 3) =>
  [...mesh.indices].map((index) => [...values.slice(width * index, width * (index + 1))]);

/** Reads a triangle with `vt` and one material, whose statements are parted by "; ". */
export function loadMaterial(statements, { approximate = false, header = '' } = {}) {
  const libraries = { 'a.mtl': `${header}newmtl m\n${statements.replaceAll('; ', '\n')}` };
  return loadObj(`mtllib a.mtl\n${TRIANGLE}vt 0 0\nusemtl m\nf 1/1 2/1 3/1\n`, { libraries, approximate });
}

export const near = (...values) => values.map((value) => expect.closeTo(value, 5));
/** The sRGB code 128, and the value 0.5, decoded as IEC 61966-2-1 says. */
export const [LINEAR_128, LINEAR_HALF] = [0.2158605, 0.2140411];
