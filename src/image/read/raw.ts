/** Reads a buffer that was dumped with no header. Samples are little-endian, and rows run from the top. */

import { InputError } from '../../io/input-error.ts';
import type { Picture } from '../picture.ts';
import { pictureOfGrid, rgbOffsets } from './grid.ts';
import { bytesPerSample, type SampleType, samplesIn } from './samples.ts';
import { checkSize } from './size.ts';

const ORDERS = ['rgba', 'rgb', 'bgra', 'r'];
const TYPES: Readonly<Record<string, SampleType>> = { '32f': 'f32', '16f': 'f16', 8: 'u8', 16: 'u16' };
const LAYOUT = /^(\d+)x(\d+):(rgba|rgb|bgra|r)(32f|16f|16|8)(?::pitch=(\d+))?$/;
const ASPECTS = [1, 16 / 9, 4 / 3, 3 / 2, 16 / 10, 2];
/** WebGPU and Direct3D 12 pad rows to a multiple of this many bytes. */
const ROW_ALIGNMENT = 256;
const MOST_SUGGESTIONS = 8;

interface Format {
  readonly name: string;
  readonly order: string;
  readonly type: SampleType;
  readonly pixelBytes: number;
}

const FORMATS: readonly Format[] = ['32f', '16f', '8', '16'].flatMap((depth) =>
  ORDERS.map((order) => {
    const type = TYPES[depth];
    return { name: order + depth, order, type, pixelBytes: order.length * bytesPerSample(type) };
  }),
);

interface Layout {
  readonly width: number;
  readonly height: number;
  readonly format: Format;
  /** Bytes from the start of one row to the start of the next. */
  readonly pitch: number;
}

export function decodeRaw(bytes: Uint8Array, description: string, linear?: boolean): Picture {
  const layout = parseLayout(description);
  const { width, height, format, pitch } = layout;
  if (!fits(layout, bytes.length)) {
    const reason = `${description} takes ${pitch * height} bytes, but the file has ${bytes.length}`;
    throw new InputError(reason + suggestLayouts(bytes.length, layout));
  }
  const { order, type } = format;
  const rgb = order === 'bgra' ? [2, 1, 0] : rgbOffsets(order.length);
  const [samples, yStride] = [samplesIn(bytes, type), pitch / bytesPerSample(type)];
  return pictureOfGrid({ width, height, samples, type, rgb, xStride: order.length, yStride }, linear);
}

/** A clause to end a message with: the layouts of `length` bytes, nearest to `asked` first. Empty if there is none. */
export function suggestLayouts(length: number, asked?: Layout): string {
  const candidates = asked ? [...sameSize(length, asked), ...usualSizes(length, asked.format)] : [];
  if (asked) {
    const { width, height, format, pitch } = asked;
    candidates.push({ ...asked, height: length / pitch }, packed(length / height / format.pixelBytes, height, format));
    candidates.push({ width, height, format, pitch: length / height });
  } else candidates.push(...FORMATS.flatMap((format) => usualSizes(length, format)));
  const names = new Set(candidates.filter((layout) => fits(layout, length)).map(describe));
  return names.size === 0 ? '' : `; these layouts would fit: ${[...names].slice(0, MOST_SUGGESTIONS).join(', ')}`;
}

function parseLayout(description: string): Layout {
  const [, width, height, order, depth, pitch] = LAYOUT.exec(description.toLowerCase()) ?? [];
  const format = FORMATS.find(({ name }) => name === order + depth);
  if (format === undefined) {
    throw new InputError(
      `expected a raw layout such as 1280x720:rgba32f or 333x200:rgba32f:pitch=5376, found "${description}"; ` +
        `the formats are ${FORMATS.map(({ name }) => name).join(', ')}`,
    );
  }
  const tight = packed(Number(width), Number(height), format);
  checkSize(tight.width, tight.height);
  const layout = { ...tight, pitch: Number(pitch ?? tight.pitch) };
  if (!holdsRow(layout)) {
    const wanted = `a multiple of ${bytesPerSample(format.type)} and at least ${tight.pitch}`;
    throw new InputError(`expected a pitch in bytes that is ${wanted}, found ${pitch}`);
  }
  return layout;
}

function packed(width: number, height: number, format: Format): Layout {
  return { width, height, format, pitch: width * format.pixelBytes };
}

function holdsRow({ width, format, pitch }: Layout): boolean {
  return pitch >= width * format.pixelBytes && pitch % bytesPerSample(format.type) === 0;
}

/** The last row may lack its padding, as graphics APIs allow. */
function fits(layout: Layout, length: number): boolean {
  const { width, height, format, pitch } = layout;
  if (![width, height].every((side) => Number.isInteger(side) && side > 0) || !holdsRow(layout)) return false;
  return length === pitch * height || length === pitch * (height - 1) + width * format.pixelBytes;
}

function sameSize(length: number, { width, height, format }: Layout): Layout[] {
  const tight = [format, ...FORMATS].map((each) => packed(width, height, each));
  const padded = tight.map((each) => ({ ...each, pitch: ROW_ALIGNMENT * Math.ceil(each.pitch / ROW_ALIGNMENT) }));
  const exact = tight.filter((each) => fits(each, length));
  return exact.length > 0 ? [...exact, padded[0]] : padded;
}

function usualSizes(length: number, format: Format): Layout[] {
  return ASPECTS.flatMap((aspect) => {
    const height = Math.round(Math.sqrt(length / format.pixelBytes / aspect));
    return [packed(Math.round(height * aspect), height, format)];
  });
}

function describe({ width, height, format, pitch }: Layout): string {
  return `${width}x${height}:${format.name}${pitch === width * format.pixelBytes ? '' : `:pitch=${pitch}`}`;
}
