import { expect, test } from 'vitest';
import { compare, loadScene } from '../../dist/src/index.js';
import { traceScene } from '../compare/tracer/trace-scene.ts';

test.each([
  [{ fovAxis: 'x' }, /aspect ratio.* is horizontal, not vertical/],
  [{ fovAxis: 'diagonal' }, /is diagonal, not vertical/],
  [{ mirrored: true }, /up x forward/],
] as const)("a renderer that overlooks a camera's %o is told of that camera's own rule", async (changes, advice) => {
  const plain = await loadScene('scenes/ladder/01-camera.json');
  const candidate = traceScene(plain, { width: 96, height: 64, spp: 32, seed: 1 });
  const scene = { ...plain, camera: plain.camera && { ...plain.camera, ...changes } };
  const { causes } = await compare(scene, candidate, { tolerance: 0, cache: false, referenceSpp: 128 });
  expect(causes[0].message).toMatch(advice);
});
