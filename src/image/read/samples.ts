/** The kinds of number that images are stored in. Half floats are held as their bits. */

const ARRAYS = { u8: Uint8Array, u16: Uint16Array, f16: Uint16Array, f32: Float32Array, f64: Float64Array } as const;

export type SampleType = keyof typeof ARRAYS;
export type Samples = Uint8Array | Uint8ClampedArray | Uint16Array | Float32Array | Float64Array;

export function bytesPerSample(type: SampleType): number {
  return ARRAYS[type].BYTES_PER_ELEMENT;
}

/** Shares memory with `bytes` where their alignment and order allow. The host is little-endian, as Wasm is. */
export function samplesIn(bytes: Uint8Array, type: SampleType, bigEndian: boolean = false): Samples {
  const size = bytesPerSample(type);
  const own = bigEndian || bytes.byteOffset % size !== 0 ? new Uint8Array(bytes) : bytes;
  if (bigEndian) for (let i = 0; i < own.length; i++) own[i] = bytes[i ^ (size - 1)];
  return new ARRAYS[type](own.buffer as ArrayBuffer, own.byteOffset, own.length / size);
}
