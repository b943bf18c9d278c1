import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { decodeTextureImage, imageIn } from '../../src/image/texture-file.ts';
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
  ['a grey JPEG', false, () => source().removeAlpha().toColourspace('b-w').jpeg()],
  ['a lossy WebP', false, () => source().removeAlpha().webp()],
  ['a lossy WebP with alpha', true, () => source().webp()],
  ['a lossless WebP', false, () => source().removeAlpha().webp({ lossless: true })],
  ['a lossless WebP with alpha', true, () => source().webp({ lossless: true })],
])('%s has the texels that libvips finds in it', async (_, hasAlpha, encode) => {
  const bytes = await encode().toBuffer();
  const file = await decode(bytes);
  expect(file).toMatchObject({ width: WIDTH, height: HEIGHT, hasAlpha });
  expect([...file.texels]).toEqual([...(await sharp(bytes).toColourspace('srgb').ensureAlpha().raw().toBuffer())]);
});
