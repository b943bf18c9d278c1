import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32, deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { encodeExr } from '../../src/image/exr.ts';
import { HALF_VALUES, toHalf } from '../../src/image/read/half.ts';
import { isImageFile, type ReadOptions, readImage } from '../../src/image/read/image-file.ts';
import { toPicture } from '../../src/image/read/typed-array.ts';
import { temporaryFolder } from '../temporary-folder.ts';
import { damagedCopies } from './damaged-copies.ts';

type Piece = string | number[] | ArrayBufferView;

const bytesOf = (...pieces: Piece[]) =>
  Buffer.concat(
    pieces.map((piece) => {
      if (typeof piece === 'string') return Buffer.from(piece, 'latin1');
      return Array.isArray(piece) ? Buffer.from(piece) : Buffer.from(piece.buffer, piece.byteOffset, piece.byteLength);
    }),
  );
const read = (name: string, bytes: Uint8Array, options?: ReadOptions) =>
  readImage(join(temporaryFolder({ [name]: bytes }), name), options);
const values = async (...parameters: Parameters<typeof read>) => [...(await read(...parameters)).pixels];
const grey = (...levels: number[]) => levels.flatMap((level) => Array(3).fill(Math.fround(level)));
const bigEndian = (...words: number[]) => bytesOf(Uint32Array.from(words)).swap32();

function png(width: number, depth: number, colourType: number, row: number[], ...extra: Piece[][]) {
  const chunks = [
    ['IHDR', bigEndian(width, 1), [depth, colourType, 0, 0, 0]],
    ...extra,
    ['IDAT', deflateSync(bytesOf([0], row))],
    ['IEND'],
  ].map((pieces) => bytesOf(...pieces));
  return bytesOf(
    '\x89PNG\r\n\x1a\n',
    ...chunks.flatMap((each) => [bigEndian(each.length - 4), each, bigEndian(crc32(each))]),
  );
}

function npy(descr: string, shape: string, data: Piece, fortran = 'False') {
  const header = `{'descr': '${descr}', 'fortran_order': ${fortran}, 'shape': (${shape}), }\n`;
  return bytesOf('\x93NUMPY', [1, 0, header.length, 0], header, data);
}

const HDR = '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n';

test.each([
  ['-1.0\n', [0, 0, 0x80, 0x40, 0, 0, 0x80, 0x3f]],
  ['-1.0\r\n', [0, 0, 0x80, 0x40, 0, 0, 0x80, 0x3f]],
  ['+1.0\n', [0x40, 0x80, 0, 0, 0x3f, 0x80, 0, 0]],
])('a grey PFM with the scale %j holds its bottom row first, unclipped', async (scale, data) => {
  const picture = await read('a.pfm', bytesOf(`Pf\n1 2\n${scale}`, data));
  expect(picture).toEqual({ width: 1, height: 2, pixels: Float32Array.from(grey(1, 4)) });
});

test('a float EXR returns 65504, 70000, NaN and infinity exactly', async () => {
  const image = { width: 2, height: 1, pixels: Float32Array.of(65504, 70000, NaN, Infinity, -Infinity, -0) };
  expect(await read('a.exr', encodeExr(image))).toEqual(image);
});

test('half floats keep 65504, subnormals, infinity and NaN, and know their steps', async () => {
  const halves = Uint16Array.of(0x7bff, 0x0001, 0xbc00, 0x7c00, 0x7e00, 0x3555);
  const { pixels, halfStep = [] } = await read('a.bin', bytesOf(halves), { raw: '2x1:rgb16f' });
  expect([...pixels]).toEqual([65504, 2 ** -24, -1, Infinity, NaN, 0.333251953125]);
  expect([...halfStep].slice(0, 3)).toEqual([16, 2 ** -25, 2 ** -11]);
});

test('rounding to a half keeps every half, and takes ties to the even one', () => {
  expect(HALF_VALUES.every((value, bits) => Number.isNaN(value) || toHalf(value) === bits)).toBe(true);
  expect([2049, 2051, 65519, 65520, 2 ** -25, 3 * 2 ** -25].map(toHalf)).toEqual([
    0x6800, 0x6802, 0x7bff, 0x7c00, 0, 2,
  ]);
});

test('the sRGB code 128 is 0.21586, in a picture that clips at 1', async () => {
  const { pixels, halfStep = [], ...rest } = await read('a.png', png(1, 8, 2, [0, 128, 255]));
  expect([...pixels]).toEqual([0, expect.closeTo(0.21586, 5), 1]);
  expect(halfStep[1]).toBeCloseTo((0.219526 - 0.212231) / 4, 5);
  expect(rest).toEqual({ width: 1, height: 1, ceiling: 1, fromSrgb: true });
});

test.each([
  ['16-bit RGB', png(1, 16, 2, [0x12, 0x34, 0x12, 0x34, 0x12, 0x34]), 0x1234 / 65535],
  ['16-bit grey', png(1, 16, 0, [0x12, 0x34]), 0x1234 / 65535],
  ['16-bit grey and alpha', png(1, 16, 4, [0x12, 0x34, 0x40, 0]), 0x1234 / 65535],
  ['transparent RGBA', png(1, 8, 6, [51, 51, 51, 0]), 0.2],
  ['2-bit grey', png(1, 2, 0, [0x40]), 1 / 3],
  ['a palette', png(1, 1, 3, [0x80], ['PLTE', [0, 0, 0, 51, 51, 51]]), 0.2],
  ['a gamma chunk', png(1, 8, 0, [51], ['gAMA', bigEndian(100_000)]), 0.2],
])('a PNG with %s gives its stored numbers', async (_, bytes, level) => {
  expect(await values('a.png', bytes, { linear: true })).toEqual(grey(level));
});

test.each([
  ['text and comments', bytesOf('P3 # made by hand\r\n2 1\r\n# white\r\n10\r\n2 2 2\t10 10 10')],
  ['text from PowerShell', Buffer.from('\ufeffP3\r\n2 1\r\n5\r\n1 1 1\r\n5 5 5\r\n', 'utf16le')],
  ['bytes that look like blanks', bytesOf('P6\n2 1\n50\n', [10, 10, 10, 50, 50, 50])],
  ['big-endian words', bytesOf('P5 2 1 1000\n', [0, 200, 3, 232])],
])('a PPM of %s is scaled by its largest value', async (_, bytes) => {
  expect(await values('a.ppm', bytes, { linear: true })).toEqual(grey(0.2, 1));
});

test('a Radiance pixel is the middle of its step, in runs or flat, whichever way the lines go', async () => {
  const runs = await read(
    'a.hdr',
    bytesOf(HDR, '-Y 1 +X 8\n', [2, 2, 0, 8, 136, 128, 136, 64, 135, 0, 1, 32, 136, 129]),
  );
  expect([...runs.pixels.subarray(18)]).toEqual([128.5, 64.5, 0, 128.5, 64.5, 32.5].map((each) => each / 128));
  expect(runs.halfStep?.[0]).toBe(1 / 256);
  const flat = [200, 200, 200, 136, 1, 1, 1, 1, 0, 0, 0, 0];
  expect(await values('a.hdr', bytesOf(HDR, '+X 1 +Y 3\n', flat))).toEqual(grey(0, 200.5, 200.5));
});

test.each([
  ['1, 2, 3', 'False', [1, 2, 3, 4, 5, 6]],
  ['3, 1, 2', 'False', [1, 4, 2, 5, 3, 6]],
  ['1, 2, 3', 'True', [1, 4, 2, 5, 3, 6]],
])('an array of shape (%s) with Fortran order %s is two RGB pixels', async (shape, fortran, data) => {
  expect(await values('a.npy', npy('<f8', shape, Float64Array.from(data), fortran))).toEqual([1, 2, 3, 4, 5, 6]);
});

test('a raw dump skips alpha and padding, which its last row may lack', async () => {
  const bytes = bytesOf([255, 0, 51, 9, 9, 9, 0, 255, 0, 9]);
  const expected = [Math.fround(0.2), 0, 1, 0, 1, 0];
  expect(await values('dump', bytes, { raw: '1x2:bgra8:pitch=6', linear: true })).toEqual(expected);
});

test.each([
  [64 * 36 * 12, '64x36:rgba32f', /takes 36864 bytes, but the file has 27648; these layouts would fit: 64x36:rgb32f/],
  [5376 * 20, '333x20:rgba32f', /would fit: 333x20:rgba32f:pitch=5376/],
  [64 * 36 * 16, undefined, /unknown image format.*--raw.*64x36:rgba32f/],
  [16, '1x1:rgba', /expected a raw layout such as/],
  [16, '1x1:rgba32f:pitch=8', /a multiple of 4 and at least 16, found 8/],
])('a dump of %i bytes described as %s is refused with advice', async (length, raw, advice) => {
  await expect(read('a.bin', new Uint8Array(length), { raw })).rejects.toThrow(advice);
});

test('a raw layout leaves files with a header alone', async () => {
  expect(['a.EXR', 'a.pfm', 'a.bin', 'a.json'].map(isImageFile)).toEqual([true, true, false, false]);
  expect(await values('a.pfm', bytesOf('Pf 1 1 -1\n', Float32Array.of(2)), { raw: '9x9:r8' })).toEqual(grey(2));
});

test('typed arrays are grey, RGB or RGBA by their length, and RGB floats are not copied', () => {
  const image = { width: 1, height: 1, pixels: Float32Array.of(1, 2, 3) };
  expect(toPicture(image)).toBe(image);
  expect(toPicture({ ...image, pixels: Float64Array.of(1, 2, 3, 4) })).toEqual(image);
  expect(toPicture({ ...image, pixels: Uint8ClampedArray.of(128) }).pixels[2]).toBeCloseTo(0.21586, 5);
  expect([...toPicture({ ...image, pixels: Uint16Array.of(13107), linear: true }).pixels]).toEqual(grey(0.2));
  expect(() => toPicture({ ...image, width: 2 })).toThrow('expected 2 or 6 or 8 numbers for 2x1 pixels, found 3');
  expect(() => toPicture({ ...image, channels: 4 })).toThrow('expected 4 numbers');
});

test.each([
  ['a.pfm', bytesOf('PF\n60000 60000\n-1\n'), 'byte 3: 60000x60000 is past the limit'],
  ['a.ppm', bytesOf('P3 1 1 255 0 256 0'), 'byte 13: expected a value from 0 to 255, found "256"'],
  ['a.pfm', bytesOf('PF 1 1 -1\n', new Float32Array(4)), 'describes 12 bytes of pixels, but 16 follow'],
  ['a.npy', npy('<i8', '1, 1', new Float64Array(1)), 'uint8 or uint16, found i8'],
  ['a.npy', npy('|u1', '6,', new Uint8Array(6)), 'found (6)'],
  ['a.exr', bytesOf('hello'), 'byte 0: this does not start as EXR files do'],
])('a faulty %s is refused with its fault (%#)', async (name, bytes, fault) => {
  await expect(read(name, bytes)).rejects.toThrow(fault);
});

const SAMPLES = Object.entries({
  'a.exr': encodeExr({ width: 8, height: 2, pixels: new Float32Array(48).fill(0.5) }),
  'a.pfm': bytesOf('PF\n2 1\n-1.0\n', new Float32Array(6)),
  'a.ppm': bytesOf('P6\n2 1\n200\n', [1, 2, 3, 4, 5, 6]),
  'a.hdr': bytesOf(HDR, '-Y 1 +X 8\n', [2, 2, 0, 8, 136, 1, 136, 2, 136, 3, 136, 129]),
  'a.npy': npy('<f4', '1, 2, 3', new Float32Array(6)),
  'a.png': png(1, 8, 2, [1, 2, 3]),
});

test.each(SAMPLES)(
  '%s is refused with a position when cut off, and never crashes when damaged',
  async (name, bytes) => {
    const file = join(temporaryFolder(), name);
    const refusal = { name: 'InputError', place: { file, byte: expect.any(Number) } };
    for (let length = bytes.length - 1; length >= 0; length -= 3) {
      writeFileSync(file, bytes.subarray(0, length));
      await expect(readImage(file)).rejects.toMatchObject(refusal);
    }
    for (const copy of damagedCopies(bytes, 80)) {
      writeFileSync(file, copy);
      await readImage(file).catch((error) => expect(error).toMatchObject(refusal));
    }
  },
);
