import type { Language } from '../compiler/print/gpu.ts';

/** For files that users include in their own programs. */
export const HEADER_EXTENSIONS: Readonly<Record<Language, string>> = {
  cuda: 'cuh',
  opencl: 'cl',
  glsl: 'glsl',
  wgsl: 'wgsl',
};
