/** Renders the whole image. */

import { largestBatch, runBatch } from './batches.js';
import { replaceFile } from './files.js';

/** Counts a block whose sum is NaN or infinite, and keeps the first. A pixel's blocks come in order of sample. */
function noteSpoilt(film, layout, { firstPixel, pixels, firstSample, samples }, sum) {
  const [pixel, begin] = [firstPixel + (sum % pixels), Math.floor(sum / pixels) * layout.block];
  if (film.spoiltBlocks++ > 0 && film.firstSpoilt.pixel <= pixel) return;
  const end = Math.min(begin + layout.block, samples);
  film.firstSpoilt = { pixel, firstSample: firstSample + begin, lastSample: firstSample + end - 1 };
}

/** Blocks are added in f64, in order of sample, and the mean is rounded once. */
function addSums(film, layout, batch, words, totals) {
  const floats = new Float32Array(words.buffer);
  for (let sum = 0, at = 0; at < words.length; sum++, at += layout.words) {
    const [total, radiance] = [3 * (sum % batch.pixels), at + layout.radiance];
    for (let channel = 0; channel < 3; channel++) totals[total + channel] += floats[radiance + channel];
    if (!Number.isFinite(floats[radiance] + floats[radiance + 1] + floats[radiance + 2]))
      noteSpoilt(film, layout, batch, sum);
    film.rays += words[at + layout.rays];
  }
}

/** `pixels` is RGB, with rows from the top. `ms` is the time on the device, without reading the sums back. */
export async function renderFilm(scene, spp) {
  const { width, height, sum } = scene.manifest;
  const largest = largestBatch(scene, spp);
  const film = { width, height, pixels: new Float32Array(3 * width * height), rays: 0, spoiltBlocks: 0, ms: 0 };
  for (let firstPixel = 0; firstPixel < width * height; firstPixel += largest.pixels) {
    const pixels = Math.min(largest.pixels, width * height - firstPixel);
    const totals = new Float64Array(3 * pixels);
    for (let firstSample = 0; firstSample < spp; firstSample += largest.samples) {
      const samples = Math.min(largest.samples, spp - firstSample);
      const batch = { firstPixel, pixels, firstSample, samples };
      const started = performance.now();
      const sums = await runBatch(scene, batch);
      film.ms += performance.now() - started;
      addSums(film, sum, batch, await scene.device.read(scene.uniforms.batch_sums, sums * sum.words), totals);
    }
    for (const [at, total] of totals.entries()) film.pixels[3 * firstPixel + at] = total / spp;
  }
  return film;
}

/** A PFM's rows run from the bottom. */
export function saveFilm({ width, height, pixels }, path) {
  const rowBytes = 3 * width * pixels.BYTES_PER_ELEMENT;
  const rows = Array.from({ length: height }, (_, y) => new Uint8Array(pixels.buffer, y * rowBytes, rowBytes));
  replaceFile(path, Buffer.concat([Buffer.from(`PF\n${width} ${height}\n-1.0\n`), ...rows.reverse()]));
}
