import { loadScene } from '../dist/src/index.js';
import { meshBounds } from '../src/scene/bounds.ts';
import type { Mesh, Scene } from '../src/scene/scene.ts';
import { add, length, scale, subtract } from '../src/scene/triple.ts';
import { installed } from './peers/driver-process.ts';

export interface Workload {
  readonly name: string;
  readonly settings: { readonly width: number; readonly height: number; readonly maxBounces: number };
  load(): Promise<Scene>;
}

export interface Model extends Workload {
  mesh(): Promise<Mesh>;
}

export const CORNELL_FILE: string = 'scenes/cornell.json';

export const SPHERES: Workload = {
  name: 'spheres',
  settings: { width: 640, height: 360, maxBounces: 50 },
  load: () => loadScene('scenes/spheres.json'),
};

export const CORNELL: Workload = {
  name: 'Cornell box',
  settings: { width: 256, height: 256, maxBounces: 8 },
  load: () => loadScene(CORNELL_FILE),
};

export const BUNNY: Model = model('bunny', () => '../shared/data/ply/bunny.ply');
export const DRAGON: Model = model('dragon', () => installed('dragon.ply'));

export function meshAlone({ positions, indices }: Mesh): Promise<Scene> {
  return loadScene({
    shapes: [{ type: 'mesh', mesh: { positions, indices }, material: { type: 'diffuse', color: 0.5 } }],
  });
}

function model(name: string, file: () => string): Model {
  let loading: Promise<Mesh> | undefined;
  const mesh = (): Promise<Mesh> => (loading ??= readMesh(file()));
  return { name, settings: { width: 512, height: 512, maxBounces: 8 }, mesh, load: () => mesh().then(onPlane) };
}

async function readMesh(file: string): Promise<Mesh> {
  const [shape] = (await loadScene(file)).shapes;
  if (shape.type !== 'mesh') throw new Error(`${file} holds no mesh`);
  return shape.mesh;
}

/** The mesh fills most of the image's width, and the plane fills the rest: no camera ray goes straight to the sky. */
function onPlane(mesh: Mesh): Promise<Scene> {
  const { min, max } = meshBounds(mesh);
  const target = scale(add(min, max), 0.5);
  const size = length(subtract(max, min));
  return loadScene({
    camera: { position: add(target, scale([0, 0.6, 1.5], size)), target, fov: 30 },
    sky: { type: 'constant', radiance: 1 },
    shapes: [
      {
        type: 'mesh',
        mesh: { positions: mesh.positions, indices: mesh.indices },
        material: { type: 'diffuse', color: 0.7 },
      },
      {
        type: 'quad',
        corner: [target[0] - 10 * size, min[1], target[2] - 10 * size],
        edge1: [0, 0, 20 * size],
        edge2: [20 * size, 0, 0],
        material: { type: 'diffuse', color: 0.5 },
      },
    ],
  });
}
