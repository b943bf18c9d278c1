/** The cover of Ray Tracing in One Weekend, as a published CUDA tracer draws it. Every number is part of a benchmark. */

import type { Triple } from '../../src/scene/scene.ts';
import type { SceneInput } from '../../src/scene/schema.ts';

type Shape = SceneInput['shapes'][number];
type Material = NonNullable<Shape['material']>;

const GLASS: Material = { type: 'glass', ior: 1.5 };

export function spheres(): SceneInput {
  const draw = linearCongruential(0xc29c2d1d);
  const shapes = [sphere([0, -1000, -1], 1000, { type: 'diffuse', color: 0.5 })];
  for (let a = -11; a <= 10; a++) {
    for (let b = -11; b <= 10; b++) {
      const choice = draw();
      shapes.push(sphere([a + draw(), 0.2, b + draw()], 0.2, smallMaterial(choice, draw)));
    }
  }
  shapes.push(
    sphere([0, 1, 0], 1, GLASS),
    sphere([-4, 1, 0], 1, { type: 'diffuse', color: [0.4, 0.2, 0.1] }),
    sphere([4, 1, 0], 1, { type: 'fuzzy-metal', color: [0.7, 0.6, 0.5], fuzz: 0 }),
  );
  return {
    camera: { position: [13, 2, 3], target: [0, 0, 0], fov: 20 },
    render: { width: 1280, height: 720, spp: 30, maxBounces: 50 },
    sky: { type: 'gradient', bottom: 1, top: [0.5, 0.7, 1] },
    shapes,
  };
}

function smallMaterial(choice: number, draw: () => number): Material {
  const color = (curve: (u: number) => number): Triple => [curve(draw()), curve(draw()), curve(draw())];
  if (choice < 0.8) return { type: 'diffuse', color: color((u) => u * u) };
  if (choice < 0.95) return { type: 'fuzzy-metal', color: color((u) => (1 + u) / 2), fuzz: draw() / 2 };
  return GLASS;
}

function sphere(center: Triple, radius: number, material: Material): Shape {
  return { type: 'sphere', center, radius, material };
}

function linearCongruential(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(1664525, state) + 1013904223) >>> 0;
    return (state & 0xffffff) / 0x1000000;
  };
}
