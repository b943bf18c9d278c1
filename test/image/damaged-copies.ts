import seedrandom from 'seedrandom';

/** Copies with up to three bytes changed, more often near the start. The same ones on every run. */
export function* damagedCopies(bytes: Uint8Array, count: number) {
  const random = seedrandom('damage');
  for (let i = 0; i < count; i++) {
    const copy = new Uint8Array(bytes);
    for (let k = 0; k <= i % 3; k++) copy[Math.floor(random() ** 3 * copy.length)] = 256 * random();
    yield copy;
  }
}
