/** The mean red, green and blue of interleaved pixels. */
export function channelMeans(pixels: ArrayLike<number>): number[] {
  const sums = [0, 0, 0];
  for (let i = 0; i < pixels.length; i++) sums[i % 3] += pixels[i];
  return sums.map((sum) => (3 * sum) / pixels.length);
}
