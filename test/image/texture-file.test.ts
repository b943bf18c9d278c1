import sharp from 'sharp';
import { DataTexture, FloatType, RGBAFormat } from 'three';
import { EXRExporter } from 'three/examples/jsm/exporters/EXRExporter.js';
import { describe, expect, test } from 'vitest';
import { decodeTextureImage, imageIn } from '../../src/image/texture-file.ts';
import { InputError } from '../../src/io/input-error.ts';
import { damagedCopies } from './damaged-copies.ts';
import { writePng } from './png-writer.ts';

const decode = (bytes: Uint8Array) => decodeTextureImage(bytes, { file: 'wood' });

const [WIDTH, HEIGHT] = [11, 9];
const PIXELS = Array.from({ length: WIDTH * HEIGHT }, (_, i) => [i % WIDTH, Math.floor(i / WIDTH)] as const);

describe('PNG', () => {
  const KINDS = [
    { colourType: 0, channels: 1, depths: [1, 2, 4, 8, 16] },
    { colourType: 2, channels: 3, depths: [8, 16] },
    { colourType: 3, channels: 1, depths: [1, 2, 4, 8] },
    { colourType: 4, channels: 2, depths: [8, 16] },
    { colourType: 6, channels: 4, depths: [8, 16] },
  ].flatMap(({ depths, ...kind }) =>
    depths.flatMap((depth) =>
      [false, true].flatMap((interlaced) =>
        (kind.colourType < 4 ? [false, true] : [false]).map((keyed) => ({ ...kind, depth, interlaced, keyed })),
      ),
    ),
  );

  test.each(KINDS)(
    'type $colourType at $depth bits (interlaced: $interlaced, tRNS: $keyed) gives its stored numbers',
    async ({ colourType, channels, depth, interlaced, keyed }) => {
      const white = 2 ** depth - 1;
      const at = (x: number, y: number) =>
        Array.from({ length: channels }, (_, c) => (7919 * x + 104_729 * y + 1301 * c + x * y) % (white + 1));
      const palette = Array.from({ length: 2 ** Math.min(depth, 8) }, (_, i) => [i, 255 - i, (7 * i) % 256]);
      const key = at(3, 2);
      const tRNS = colourType === 3 ? [40] : key.flatMap((sample) => [sample >> 8, sample & 255]);
      const chunks = { ...(colourType === 3 && { PLTE: palette.flat() }), ...(keyed && { tRNS }) };
      const expected = PIXELS.flatMap(([x, y]) => {
        const samples = at(x, y);
        if (colourType === 3) return [...palette[samples[0]], keyed && samples[0] === 0 ? 40 : 255];
        const rgb = channels < 3 ? [samples[0], samples[0], samples[0]] : samples.slice(0, 3);
        const alpha = colourType >= 4 ? samples[channels - 1] : keyed && `${samples}` === `${key}` ? 0 : white;
        return [...rgb, alpha].map((code) => (depth === 16 ? Math.fround(code / white) : (255 * code) / white));
      });
      const file = await decode(writePng({ width: WIDTH, height: HEIGHT, colourType, depth, interlaced, at, chunks }));
      expect([...file.texels]).toEqual(expected);
      expect(file).toMatchObject({ width: WIDTH, height: HEIGHT, hasAlpha: keyed || colourType >= 4 });
    },
  );

  test('16 bits are decoded from sRGB once, and alpha is left alone', async () => {
    const file = await decode(writePng({ width: 1, height: 1, colourType: 4, depth: 16, at: () => [32768, 32768] }));
    const [red, , , alpha] = imageIn(file, true).texels;
    expect(red).toBeCloseTo(((32768 / 65535 + 0.055) / 1.055) ** 2.4, 7);
    expect(alpha).toBeCloseTo(32768 / 65535, 7);
    expect(imageIn(file, true)).toBe(imageIn(file, true));
    expect(imageIn(file, false)).toBe(file);
  });
});

const RGBA = Uint8Array.from(PIXELS.flatMap(([x, y]) => [20 * x, 25 * y, 200 - 9 * x - 9 * y, 255 - 10 * x]));
const source = () => sharp(RGBA, { raw: { width: WIDTH, height: HEIGHT, channels: 4 } });

test.each([
  ['a baseline JPEG', false, () => source().removeAlpha().jpeg()],
  ['a progressive JPEG', false, () => source().removeAlpha().jpeg({ progressive: true, chromaSubsampling: '4:4:4' })],
  ['a JPEG whose Exif would turn it', false, () => source().removeAlpha().withMetadata({ orientation: 6 }).jpeg()],
  ['a grey JPEG', false, () => source().removeAlpha().toColourspace('b-w').jpeg()],
  ['a lossy WebP', false, () => source().removeAlpha().webp()],
  ['a lossy WebP with alpha', true, () => source().webp()],
  ['a lossless WebP', false, () => source().removeAlpha().webp({ lossless: true })],
  ['a lossless WebP with alpha', true, () => source().webp({ lossless: true })],
])('%s has the texels that libvips finds in it', async (_, hasAlpha, encode) => {
  const bytes = await encode().toBuffer();
  const file = await decode(bytes);
  expect(file).toMatchObject({ width: WIDTH, height: HEIGHT, hasAlpha });
  expect([...file.texels]).toEqual([
    ...(await sharp(bytes, { ignoreIcc: true }).toColourspace('srgb').ensureAlpha().raw().toBuffer()),
  ]);
});

const short = (value: number) => [value & 255, (value >> 8) & 255];
const long = (value: number) => [...short(value), ...short(value >> 16)];

/** Two pixels by two. */
const tga = (type: number, depth: number, descriptor: number, data: number[], palette: number[] = []) =>
  Uint8Array.from([
    ...[1, Number(palette.length > 0), type, ...short(5), ...short(palette.length / 3), 24],
    ...[0, 0, 0, 0, 2, 0, 2, 0, depth, descriptor, 99, ...palette, ...data],
  ]);
const bmp = (height: number, depth: number, rows: number[], table: number[] = [], compression = 0) =>
  Uint8Array.from([
    ...[66, 77, ...long(0), ...long(0), ...long(54 + table.length), ...long(table.length === 16 ? 56 : 40)],
    ...[...long(2), ...long(height), 1, 0, depth, 0, ...long(compression), ...Array(20).fill(0), ...table, ...rows],
  ]);
const RED = [255, 0, 0, 255];
const GREEN = [0, 255, 0, 255];
const BLUE = [0, 0, 255, 255];
const BGR = [0, 0, 255, 0, 255, 0, 255, 0, 0];
const BGR_PADDED = [0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 0];
const FADING = [3, 2, 1, 4, 7, 6, 5, 8, 11, 10, 9, 12, 15, 14, 13, 16];
const COUNTING = Array.from({ length: 16 }, (_, i) => i + 1);
const TGA_WITH_RUNS = tga(10, 24, 0x20, [0x81, 0, 0, 255, 0x01, ...BGR.slice(3)]);
const BMP_WITH_PALETTE = bmp(2, 4, [0x12, 0, 0, 0, 0x00, 0, 0, 0], BGR_PADDED);

test.each([
  ['a TGA starts at the bottom', tga(2, 24, 0, [...BGR.slice(3), 0, 0, 255, 0, 0, 255])],
  ['a TGA may start at the top right', tga(2, 24, 0x30, [0, 0, 255, 0, 0, 255, 255, 0, 0, 0, 255, 0])],
  ['a TGA may have runs', TGA_WITH_RUNS],
  ['a TGA may have a palette that starts late', tga(1, 8, 0x20, [5, 5, 6, 7], BGR)],
  ['a TGA may have 5 bits a channel', tga(2, 16, 0x20, [0x7c00, 0x7c00, 0x3e0, 0x1f].flatMap(short))],
  ['a BMP starts at the bottom, with padded rows', bmp(2, 24, [...BGR.slice(3), 9, 9, 0, 0, 255, 0, 0, 255, 9, 9])],
  ['a BMP may start at the top', bmp(-2, 32, [0, 0, 255, 0, ...BGR_PADDED])],
  ['a BMP may have a palette', BMP_WITH_PALETTE],
  [
    'a BMP may have masks',
    bmp(-2, 16, [0xf800, 0xf800, 0x7e0, 31].flatMap(short), [0xf800, 0x7e0, 31].flatMap(long), 3),
  ],
])('%s', async (_, bytes) => {
  const { texels, hasAlpha } = await decode(bytes);
  expect([[...texels], hasAlpha]).toEqual([[...RED, ...RED, ...GREEN, ...BLUE], false]);
});

test.each([
  ['TGA', tga(2, 32, 0x28, FADING)],
  ['BMP', bmp(-2, 32, FADING, [0xff0000, 0xff00, 0xff, 0xff000000].flatMap(long), 3)],
])('a %s keeps its alpha', async (_, bytes) => {
  const { texels, hasAlpha } = await decode(bytes);
  expect([[...texels], hasAlpha]).toEqual([COUNTING, true]);
});

const pfm = (...values: number[]) =>
  Buffer.concat([Buffer.from(`Pf\n1 ${values.length}\n-1.0\n`), Buffer.from(Float32Array.from(values).buffer)]);

test('floats are kept, from the top row, with an alpha of 1', async () => {
  expect([...(await decode(pfm(0.25, 900))).texels]).toEqual([900, 900, 900, 1, 0.25, 0.25, 0.25, 1]);
  const hdr = Buffer.concat([Buffer.from('#?RADIANCE\n\n-Y 1 +X 1\n'), Buffer.of(128, 64, 0, 136)]);
  expect([...(await decode(hdr)).texels]).toEqual([128.5, 64.5, 0, 1]);
});

test("an EXR's alpha is read", async () => {
  const pixels = Float32Array.of(0.5, 2, 4, 0.25);
  const bytes = await new EXRExporter().parse(new DataTexture(pixels, 1, 1, RGBAFormat, FloatType), {
    type: FloatType,
  });
  expect(await decode(bytes)).toMatchObject({ texels: pixels, hasAlpha: true });
});

describe('bad input', () => {
  const grey = { width: WIDTH, height: HEIGHT, colourType: 0, depth: 8, at: (x: number, y: number) => [x * y] };
  const SOUND = [
    ['PNG', async () => writePng(grey)],
    ['JPEG', () => source().jpeg().toBuffer()],
    ['WebP', () => source().webp().toBuffer()],
    ['TGA', async () => TGA_WITH_RUNS],
    ['BMP', async () => BMP_WITH_PALETTE],
  ] as const;

  test.each(SOUND)('a %s that is cut off is refused, and never filled in', async (_, make) => {
    const bytes = await make();
    for (let length = bytes.length - 1; length >= 0; length -= Math.ceil(bytes.length / 40)) {
      await expect(decode(bytes.subarray(0, length)), `${length} bytes`).rejects.toThrow(InputError);
    }
  });

  test.each(SOUND)('a damaged %s is read or refused, and harms no later file', async (_, make) => {
    const bytes = await make();
    const before = await decode(bytes);
    for (const copy of damagedCopies(bytes, 60)) {
      await decode(copy).catch((error) => expect(error).toBeInstanceOf(InputError));
    }
    expect(await decode(bytes)).toEqual(before);
    expect(process.exitCode).toBeUndefined();
  });

  test('a PNG with any byte of its pixels or header changed is refused', async () => {
    const bytes = writePng(grey);
    for (let at = 8; at < bytes.length - 12; at++) {
      await expect(decode(bytes.with(at, bytes[at] ^ 1)), `byte ${at}`).rejects.toThrow(InputError);
    }
  });

  test('a PNG with too few rows is refused', async () => {
    await expect(decode(writePng(grey, new Uint8Array(2 * (WIDTH + 1))))).rejects.toThrow('damaged');
  });

  test('a size past the limit is refused from the header alone', async () => {
    const jpeg = await source().jpeg().toBuffer();
    jpeg.set([0x4e, 0x20, 0x4e, 0x20], jpeg.indexOf(Buffer.of(0xff, 0xc0)) + 5);
    const webp = await source().webp().toBuffer();
    webp.set([...short(19_999), 0, ...short(19_999), 0], 24);
    const png = writePng({ ...grey, width: 20_000, height: 20_000 }, Uint8Array.of(0));
    const [wideTga, wideBmp] = [tga(2, 24, 0, []), bmp(20_000, 24, [])];
    wideTga.set([...short(20_000), ...short(20_000)], 12);
    wideBmp.set(long(20_000), 18);
    for (const bytes of [jpeg, webp, png, wideTga, wideBmp]) {
      await expect(decode(bytes)).rejects.toThrow('20000x20000 is past the limit');
    }
  });

  test.each([
    ['wood: the file is empty', Buffer.of()],
    ['wood: unknown image format; expected one of PNG, JPEG', Buffer.from('GIF89a and some more bytes')],
    ['wood: expected finite texels of at least 0, but found -1 at (0, 1)', pfm(-1, 0)],
    ['but found NaN at (0, 0)', pfm(Number.NaN)],
    ['but found Infinity at (0, 0)', pfm(Infinity)],
    ['the palette has no colour 8', tga(1, 8, 0, [5, 5, 6, 8], BGR)],
    ['wood: byte 14: compressed and OS/2 BMP files are not supported', bmp(2, 8, [], [], 1)],
  ])('reads: %s', async (message, bytes) => {
    await expect(decode(bytes)).rejects.toThrow(message);
  });

  test('an image within another file is reported where it lies', async () => {
    const place = { file: 'car.glb', byte: 4096 };
    await expect(decodeTextureImage(writePng(grey).subarray(0, 50), place)).rejects.toMatchObject({ place });
  });
});
