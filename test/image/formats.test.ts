import { inflateSync } from 'node:zlib';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { encodeExr } from '../../src/image/exr.ts';
import { encodePfm } from '../../src/image/pfm.ts';
import { encodePng } from '../../src/image/png.ts';
import { srgbToLinear, toSrgbBytes } from '../../src/image/srgb.ts';

test('a PFM holds its bottom row first, little-endian and unclipped', () => {
  const bytes = Buffer.from(encodePfm({ width: 1, height: 2, pixels: Float32Array.of(1, 1, 1, 4, 4, 4) }));
  expect(bytes.subarray(0, 12).toString()).toBe('PF\n1 2\n-1.0\n');
  expect(bytes.subarray(12).toString('hex')).toBe('00008040'.repeat(3) + '0000803f'.repeat(3));
});

test('a PNG holds sRGB codes from the top left, clipped, with NaN as black', async () => {
  const pixels = Float32Array.of(0, 0.5, 1, 0.18, 70_000, -1, Number.NaN, Number.POSITIVE_INFINITY, 0.001, 1, 0, 0);
  const { data, info } = await sharp(await encodePng({ width: 2, height: 2, pixels }))
    .raw()
    .toBuffer({ resolveWithObject: true });
  expect(info).toMatchObject({ width: 2, height: 2, channels: 3 });
  expect([...data]).toEqual([0, 188, 255, 118, 255, 0, 0, 255, 3, 255, 0, 0]);
});

test("sRGB codes are the standard's formula, rounded to nearest", () => {
  const linear = Float32Array.from({ length: 100_001 }, (_, i) => (i / 100_000) ** 2);
  const encode = (x: number) => (x <= 0.0031308 ? 12.92 * x : 1.055 * x ** (1 / 2.4) - 0.055);
  expect(Buffer.from(toSrgbBytes(linear)).equals(Uint8Array.from(linear, (x) => Math.round(255 * encode(x))))).toBe(
    true,
  );
});

test('sRGB decoding agrees with Math.pow to 14 places', () => {
  for (let code = 11; code <= 255; code++) {
    expect(srgbToLinear(code / 255)).toBeCloseTo(((code / 255 + 0.055) / 1.055) ** 2.4, 14);
  }
});

/** The bytes of the only chunk, which follow the last attribute, the header's end and the chunk's offset. */
function onlyChunk(exr: Uint8Array) {
  const bytes = Buffer.from(exr);
  const lastAttribute = 'screenWindowWidth\0float\0';
  const start = Number(bytes.readBigUInt64LE(bytes.indexOf(lastAttribute) + lastAttribute.length + 9));
  expect(bytes.subarray(0, 8).toString('hex')).toBe('762f310102000000');
  expect(bytes.readInt32LE(start + 4)).toBe(bytes.length - start - 8);
  return bytes.subarray(start + 8);
}

test('an EXR chunk that would not shrink holds plain floats, blue first, past the range of halves', () => {
  const chunk = onlyChunk(encodeExr({ width: 1, height: 1, pixels: Float32Array.of(65_504, 70_000, -0) }));
  expect([0, 4, 8].map((at) => chunk.readFloatLE(at))).toEqual([-0, 70_000, 65_504]);
});

test('a black EXR chunk inflates to a zero and then differences of zero', () => {
  const chunk = onlyChunk(encodeExr({ width: 4, height: 4, pixels: new Float32Array(48) }));
  expect([...inflateSync(chunk)]).toEqual([0, ...Array(191).fill(128)]);
});
