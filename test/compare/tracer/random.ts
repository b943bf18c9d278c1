/** The finaliser of MurmurHash3. */
function mix(word: number): number {
  const a = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const b = Math.imul(a ^ (a >>> 13), 0xc2b2ae35);
  return b ^ (b >>> 16);
}

/** Doty-Humphrey's sfc32, which none of Etalon's samplers resembles. */
export class Random {
  private readonly state = new Int32Array(4);

  restart(seed: number, stream: number, sample: number): void {
    const { state } = this;
    state[0] = mix(seed + 0x3c6ef372);
    state[1] = mix(stream ^ state[0]);
    state[2] = mix(sample + state[1]);
    state[3] = 1;
    for (let round = 0; round < 6; round++) this.next();
  }

  /** Above 0 and below 1. */
  next(): number {
    const { state } = this;
    const sum = (state[0] + state[1] + state[3]++) | 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + sum;
    return ((sum >>> 0) + 0.5) / 4294967296;
  }
}
