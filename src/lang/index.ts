/** The kernel language: all that a kernel may import, besides other kernels. See docs/kernels.md. */

export * from './lanes.ts';
export * from './memory.ts';
export * from './scalars.ts';
