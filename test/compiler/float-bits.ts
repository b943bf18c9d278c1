const float = new Float32Array(1);
const word = new Uint32Array(float.buffer);

export function bitsOf(x: number): number {
  float[0] = x;
  return word[0];
}

export function floatOf(bits: number): number {
  word[0] = bits;
  return float[0];
}
