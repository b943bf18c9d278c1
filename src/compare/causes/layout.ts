/** Faults in where pixels are stored. */

import type { Camera } from '../../scene/scene.ts';
import { meanValue, rearrange, scatteredPixels } from '../images.ts';
import { findBlanks } from '../statistics/blanks.ts';
import type { Pair } from '../statistics/pair.ts';
import type { Hypothesis } from './hypothesis.ts';

export function* flips(pair: Pair, camera?: Camera): Generator<Hypothesis> {
  const { width, height } = pair.candidate;
  const flipped = (inX: boolean, inY: boolean): Pair => ({
    ...pair,
    candidate: rearrange(
      pair.candidate,
      (x, y, channel) => 3 * ((inY ? height - 1 - y : y) * width + (inX ? width - 1 - x : x)) + channel,
    ),
  });
  yield {
    id: 'flip-y',
    message: 'The candidate is upside down. OpenGL and PFM count rows from the bottom; Etalon counts from the top.',
    undone: flipped(false, true),
  };
  yield {
    id: 'flip-x',
    message: `The candidate is mirrored. Look at the cross product that gives the camera's right: ${camera?.mirrored ? "this scene's is up x forward" : "Etalon's is forward x up"}.`,
    undone: flipped(true, false),
  };
  yield {
    id: 'flip-y',
    message: 'The candidate is both upside down and mirrored. Look at the signs of both axes of the film.',
    undone: flipped(true, true),
  };
}

export function* dispatchTail(pair: Pair): Generator<Hypothesis> {
  const blanks = findBlanks(pair);
  if (!blanks) return;
  const message = `The candidate is right except for ${blanks.where}, which were never written. Round the number of workgroups up, and test each thread's index against the size.`;
  yield { id: 'dispatch-tail', message, undone: { ...pair, ignored: blanks.ignored } };
}

/** For a pixel of the candidate, the reference's pixel that it would hold, or -1 for none. */
type Misreading = (pixel: number) => number;

export function* rowPitch(pair: Pair): Generator<Hypothesis> {
  const { reference, candidate } = pair;
  const { width, height } = candidate;
  const inside = (pixel: number): number => (pixel < width * height ? pixel : -1);
  const pitches = Array.from({ length: 321 }, (_, i) => width - 64 + i).filter(
    (pitch) => pitch > width / 2 && pitch !== width,
  );
  const guesses = pitches.flatMap((pitch): [string, Misreading][] => [
    [
      `written ${pitch} pixels apart and read ${width} apart`,
      (pixel) => (pixel % pitch < width ? inside(Math.floor(pixel / pitch) * width + (pixel % pitch)) : -1),
    ],
    [
      `written ${width} pixels apart and read ${pitch} apart`,
      (pixel) => inside(Math.floor(pixel / width) * pitch + (pixel % width)),
    ],
  ]);
  const [sample, level] = [scatteredPixels(candidate, 1500), meanValue(reference)];
  const distance = (misread: Misreading): number => {
    let [sum, count] = [0, 0];
    for (const pixel of sample) {
      const source = misread(pixel);
      if (source < 0) continue;
      const [a, b] = [candidate.pixels[3 * pixel + 1], reference.pixels[3 * source + 1]];
      sum += Math.abs(a - b) / (Math.abs(a) + Math.abs(b) + level);
      count++;
    }
    return count > sample.length / 4 ? sum / count : Number.POSITIVE_INFINITY;
  };
  const [best] = guesses
    .map(([how, misread]) => ({ how, misread, distance: distance(misread) }))
    .sort((a, b) => a.distance - b.distance);
  // Over the same pixels, or a guess could win just by leaving the wrong ones out.
  if (!best || !(best.distance < 0.8 * distance((pixel) => (best.misread(pixel) < 0 ? -1 : pixel)))) return;
  const ignored = Uint8Array.from({ length: width * height }, (_, pixel) => Number(best.misread(pixel) < 0));
  const misread = rearrange(reference, (x, y, channel) => 3 * Math.max(0, best.misread(y * width + x)) + channel);
  yield {
    id: 'row-pitch',
    message: `The candidate's rows were ${best.how}. Look at the row pitch of its buffer; for a raw dump, give it in --raw.`,
    undone: { ...pair, reference: misread, ignored },
  };
}
