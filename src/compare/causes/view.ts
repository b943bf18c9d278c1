/** Faults of the camera that move or scale the whole picture. */

import type { Image } from '../../image/image.ts';
import { pixelsInView } from '../../scene/pack/camera.ts';
import type { Camera } from '../../scene/scene.ts';
import { meanValue, scatteredPixels } from '../images.ts';
import type { Pair } from '../statistics/pair.ts';
import { digits, type Hypothesis } from './hypothesis.ts';

/** The candidate is the reference, magnified about its centre by e^zoom and then moved right and down. */
type View = readonly [right: number, down: number, zoom: number];

/** Resampling blurs, and a fitted view is never exact. */
const LEEWAY: number = 0.02;

/** Where a coordinate of the candidate lies in the reference. Whole numbers are the centres of pixels. */
function source(position: number, side: number, shift: number, zoom: number): number {
  return (side - 1) / 2 + (position - shift - (side - 1) / 2) * Math.exp(-zoom);
}

function bilinear({ width, height, pixels }: Image, x: number, y: number, channel: number): number {
  const left = Math.max(0, Math.min(width - 2, Math.floor(x)));
  const top = Math.max(0, Math.min(height - 2, Math.floor(y)));
  const at = 3 * (top * width + left) + channel;
  const upper = pixels[at] + (x - left) * (pixels[at + 3] - pixels[at]);
  const lower = pixels[at + 3 * width] + (x - left) * (pixels[at + 3 * width + 3] - pixels[at + 3 * width]);
  return upper + (y - top) * (lower - upper);
}

/** Blurred, so that noise does not favour the shifts that blur most. */
function softened(image: Image): Image {
  const { width, height } = image;
  let { pixels } = image;
  for (const [step, side] of [
    [3, width],
    [3 * width, height],
    [3, width],
    [3 * width, height],
  ]) {
    const from = pixels;
    pixels = from.map((value, at) => {
      const position = Math.floor(at / step) % side;
      return (2 * value + from[position > 0 ? at - step : at] + from[position < side - 1 ? at + step : at]) / 4;
    });
  }
  return { width, height, pixels };
}

function distanceFor({ reference, candidate }: Pair): (view: View, unmoved?: boolean) => number {
  const { width, height } = candidate;
  const [known, tested] = [softened(reference), softened(candidate)];
  const [sample, level] = [scatteredPixels(candidate, 8000), meanValue(reference)];
  return ([right, down, zoom], unmoved = false) => {
    let [sum, count] = [0, 0];
    for (const pixel of sample) {
      const x = source(pixel % width, width, right, zoom);
      const y = source(Math.floor(pixel / width), height, down, zoom);
      if (x < 0 || y < 0 || x > width - 1 || y > height - 1) continue;
      for (let channel = 0; channel < 3; channel++) {
        const a = tested.pixels[3 * pixel + channel];
        const b = unmoved ? known.pixels[3 * pixel + channel] : bilinear(known, x, y, channel);
        sum += ((a - b) / (Math.abs(a) + Math.abs(b) + level)) ** 2;
      }
      count++;
    }
    return sum / count;
  };
}

/** Starts from the best of `starts`, and walks along each of `steps` in ever smaller strides. */
function bestView(
  distance: (view: View) => number,
  starts: readonly View[],
  steps: readonly View[],
  halvings: number,
): View {
  const bestOf = (views: readonly View[]): View =>
    views.map((view) => ({ view, far: distance(view) })).reduce((a, b) => (b.far < a.far ? b : a)).view;
  let best = bestOf(starts);
  for (let stride = 1; stride > 2 ** -halvings; stride /= 2) {
    for (const step of steps) {
      const [right, down, zoom] = best;
      best = bestOf(
        [0, -stride, stride].map((by): View => [right + by * step[0], down + by * step[1], zoom + by * step[2]]),
      );
    }
  }
  return best;
}

/** The reference as the candidate's camera would see it. */
function through(pair: Pair, [right, down, zoom]: View): Pair {
  const { width, height } = pair.reference;
  const pixels = new Float32Array(3 * width * height);
  const ignored = new Uint8Array(width * height);
  // A pixel that covers several of the reference's takes their mean.
  const taps = Math.ceil(Math.exp(-zoom) - 0.05);
  for (let pixel = 0; pixel < ignored.length; pixel++) {
    for (let tap = 0; tap < taps * taps; tap++) {
      const x = source((pixel % width) + ((tap % taps) + 0.5) / taps - 0.5, width, right, zoom);
      const y = source(Math.floor(pixel / width) + (Math.floor(tap / taps) + 0.5) / taps - 0.5, height, down, zoom);
      if (x < 0 || y < 0 || x > width - 1 || y > height - 1) ignored[pixel] = 1;
      const [inX, inY] = [Math.max(0, Math.min(width - 1, x)), Math.max(0, Math.min(height - 1, y))];
      for (let channel = 0; channel < 3; channel++)
        pixels[3 * pixel + channel] += bilinear(pair.reference, inX, inY, channel) / (taps * taps);
    }
  }
  return { ...pair, reference: { ...pair.reference, pixels }, ignored, sharpReference: false };
}

function describeShift(right: number, down: number): string {
  const parts = [
    [right, right > 0 ? 'right' : 'left'],
    [down, down > 0 ? 'down' : 'up'],
  ] as const;
  return parts
    .filter(([by]) => Math.abs(by) >= 0.1)
    .map(([by, way]) => `${Math.abs(by).toFixed(1)} pixels ${way}`)
    .join(' and ');
}

/** Without a scene, the camera is not known. */
function describeZoom(magnification: number, size: Image, camera: Camera | undefined): string {
  const near = (value: number): boolean => Math.abs(magnification / value - 1) < 0.015;
  const { width, height } = size;
  const sides = { vertical: height, horizontal: width, diagonal: Math.hypot(width, height) };
  const spanned = camera ? pixelsInView(camera, size) : height;
  const nameOf = (fits: (side: number) => boolean): string | undefined =>
    Object.entries(sides).find(([, side]) => fits(side))?.[0];
  const right = nameOf((side) => Math.abs(side - spanned) < 1e-6);
  const wrong = nameOf((side) => Math.abs(side - spanned) > 1e-6 && (near(side / spanned) || near(spanned / side)));
  const ratio = [right, wrong].includes('diagonal')
    ? "the ratio of the image's diagonal to a side"
    : "the image's aspect ratio";
  if (wrong && camera) return `That is ${ratio}: this scene's field of view is ${right}, not ${wrong}.`;
  if (wrong) return `That is ${ratio}: look at whether the field of view is ${right} or ${wrong}.`;
  if (camera?.viewHeight !== undefined) return "Look at whether the orthographic view's size is whole or half.";
  return 'Look at whether the angle is whole or half, in degrees or radians, and at its tangent.';
}

export function* viewFaults(pair: Pair, camera?: Camera): Generator<Hypothesis> {
  const { width, height } = pair.candidate;
  if (width < 8 || height < 8) return;
  const distance = distanceFor(pair);
  // Over the same pixels, or a view could win just by leaving the wrong ones out.
  const improves = (view: View): boolean => distance(view) < 0.8 * distance(view, true);

  const grid = Array.from({ length: 25 }, (_, i): View => [(i % 5) - 2, Math.floor(i / 5) - 2, 0]);
  const shift = bestView(
    distance,
    grid,
    [
      [1, 0, 0],
      [0, 1, 0],
    ],
    6,
  );
  if (improves(shift) && describeShift(shift[0], shift[1])) {
    const message = `The candidate lies ${describeShift(shift[0], shift[1])}. Pixel x covers x to x + 1, so a jitter in [0, 1) needs no further half.`;
    yield { id: 'pixel-shift', message, undone: through(pair, shift), leeway: LEEWAY };
  }

  const zoom = bestView(
    distance,
    Array.from({ length: 57 }, (_, i): View => [0, 0, (i - 28) * 0.04]),
    [[0, 0, 0.02]],
    9,
  );
  if (improves(zoom) && Math.abs(zoom[2]) * Math.max(width, height) > 0.5) {
    const magnification = Math.exp(zoom[2]);
    const message = `The candidate is magnified ${digits(magnification)} times, so its field of view is too ${magnification > 1 ? 'narrow' : 'wide'}. ${describeZoom(magnification, pair.candidate, camera)}`;
    yield { id: 'fov', message, undone: through(pair, zoom), leeway: LEEWAY };
  }
}
