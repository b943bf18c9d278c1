import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sceneFiles } from '../../scripts/scenes/files.ts';
import { sceneBounds } from '../../src/scene/bounds.ts';
import { loadScene } from '../../src/scene/load.ts';
import type { MeshShape, SphereShape } from '../../src/scene/scene.ts';

import { temporaryFolder } from '../temporary-folder.ts';

const files = sceneFiles();

test.each([...files.keys()])('scenes/%s is what scripts/make-scenes.ts writes', (name) => {
  expect(readFileSync(`scenes/${name}`, 'utf8')).toBe(files.get(name));
});

test('the sphere scene has the 488 spheres of its recipe', async () => {
  const scene = await loadScene('scenes/spheres.json');
  const spheres = scene.shapes as SphereShape[];
  expect(spheres).toHaveLength(488);
  expect(spheres[0]).toMatchObject({ center: [0, -1000, -1], radius: 1000 });
  expect(spheres[1].center).toEqual([expect.closeTo(-10.029826, 6), 0.2, expect.closeTo(-10.268146, 6)]);
  expect(spheres.slice(-3).map(({ material }) => material.type)).toEqual(['glass', 'diffuse', 'fuzzy-metal']);
  expect(scene.camera).toMatchObject({ position: [13, 2, 3], target: [0, 0, 0], fov: 20, lensRadius: 0 });
  expect(scene.sky).toEqual({ bottom: [1, 1, 1], top: [0.5, 0.7, 1] });
});

test('the Cornell box has its measured size, 32 triangles and no bounce limit', async () => {
  const { shapes, settings } = await loadScene('scenes/cornell.json');
  expect(sceneBounds(shapes)).toEqual({ min: [0, 0, 0], max: [556, 548.8, 559.2] });
  expect((shapes as MeshShape[]).reduce((sum, { mesh }) => sum + mesh.indices.length / 3, 0)).toBe(32);
  expect(settings).toEqual({ width: 512, height: 512, spp: 128 });
});

test('the city is hundreds of instances of a few meshes, seen through a lens', async () => {
  const { shapes, camera } = await loadScene('scenes/city.json');
  expect(shapes.length).toBeGreaterThan(300);
  expect(new Set(shapes.map((shape) => (shape as MeshShape).mesh)).size).toBeLessThan(25);
  expect(camera?.lensRadius).toBeGreaterThan(0);
});

test('the example in docs/scenes.md loads', async () => {
  const [, example] = readFileSync('docs/scenes.md', 'utf8').split(/```(?:jsonc)?\n/);
  const folder = temporaryFolder({ 'scene.json': example });
  expect((await loadScene(`${folder}/scene.json`)).shapes).toHaveLength(4);
});
