import seedrandom from 'seedrandom';
import { bufferFiles } from '../../dist/src/gpu/buffers.js';
import { loadProgram } from '../../dist/src/gpu/program.js';
import { prepareScene, type SceneInput } from '../../dist/src/index.js';
import { ball, type Point, pose, randomDirection, type Solid } from '../geometry/solids.ts';
import { diffuse } from '../render/sample-scenes.ts';

const material = diffuse(0.5);
const random = seedrandom('buffers');
const near = (center: Point, reach: number) => center.map((x) => x + reach * (2 * random() - 1)) as Point;

const spheres = (count: number, center: Point) =>
  Array.from(
    { length: count },
    () => ({ type: 'sphere', center: near(center, 1), radius: 0.1 + 0.2 * random(), material }) as const,
  );

const copies = (mesh: Solid, count: number, center: Point) =>
  Array.from({ length: count }, (_, i) => {
    const { matrix } = pose(count === 1 ? 0.8 : [0.5, i % 2 ? -0.3 : 0.3, 0.4], `${i}`, near(center, 1));
    return { type: 'mesh' as const, mesh, material, transform: [{ matrix }] };
  });

const triangle = (): Solid => ({
  positions: Float64Array.of(-2, -2, 0, 2, -2, 0, 0, 2, 0),
  indices: Uint32Array.of(0, 1, 2),
});

const mixture = (center: Point) => [
  ...spheres(21, center),
  ...copies(ball(2), 1, center),
  ...copies(ball(1), 5, center),
  ...copies(triangle(), 2, center),
];

const HERE: Point = [0, 0, 0];
const AWAY: Point = [5000, -300, 70];

/** Each lies about its `center`. */
export const BUFFER_SCENES: Record<string, { shapes: SceneInput['shapes']; center: Point }> = {
  'one triangle': { shapes: copies(triangle(), 1, HERE), center: HERE },
  'one sphere': { shapes: [{ type: 'sphere', center: HERE, radius: 0.7, material }], center: HERE },
  'a mesh': { shapes: copies(ball(3), 1, HERE), center: HERE },
  spheres: { shapes: spheres(67, HERE), center: HERE },
  'instances of one leaf': { shapes: copies(triangle(), 3, HERE), center: HERE },
  'every kind': { shapes: mixture(HERE), center: HERE },
  'every kind, far from zero': { shapes: mixture(AWAY), center: AWAY },
};

export function raysAbout(center: Point, count: number) {
  const draw = seedrandom('rays');
  return Array.from({ length: count }, () => {
    const outward = randomDirection(draw);
    const aim = randomDirection(draw).map((x, axis) => 0.4 * x - outward[axis]);
    return {
      origin: center.map((x, axis) => Math.fround(x + 2.5 * outward[axis])) as Point,
      direction: aim.map((x) => Math.fround(x / Math.hypot(...aim))) as Point,
    };
  });
}

export async function exportBuffers(source: SceneInput) {
  return bufferFiles(await loadProgram(), await prepareScene(source), { width: 40, height: 20 });
}
