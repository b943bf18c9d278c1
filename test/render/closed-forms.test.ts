import { describe, expect, test } from 'vitest';
import { render, type SceneInput } from '../../dist/src/index.js';
import { ball, cube, insideOut, type Point, placed, pose } from '../geometry/solids.ts';
import { diffuse, SAMPLE_SCENES, WHITE_SKY } from './sample-scenes.ts';
import { channelOf, difference, type Estimate, estimate, expectMean } from './statistics.ts';

type Shapes = SceneInput['shapes'];

/** For a scene whose pixels all have one expectation. */
async function meanOf(scene: SceneInput, maxBounces?: number, spp = 96): Promise<Estimate> {
  return estimate(channelOf(await render(scene, { width: 32, height: 32, spp, maxBounces }), 0));
}

test('the sphere scene is within 0.3% of the mean that two other tracers give', async () => {
  const frame = { width: 160, height: 90, spp: 64 };
  const [a, b] = [
    await render('scenes/spheres.json', frame),
    await render('scenes/spheres.json', { ...frame, seed: 1 }),
  ];
  for (const [channel, expected] of [0.3147, 0.3695, 0.4562].entries()) {
    const [first, second] = [channelOf(a, channel), channelOf(b, channel)];
    // Half the sum of two renders is as noisy as half their difference.
    const error = difference(first, second).error / 2;
    expect(4.5 * error).toBeLessThan(0.003 * expected);
    expect(Math.abs(estimate([...first, ...second]).mean / expected - 1)).toBeLessThan(0.003);
  }
});

test.each(['path', 'wavefront'] as const)('2^24 samples of 0.1 average to 0.1 in %s order', async (order) => {
  const scene: SceneInput = { sky: { type: 'constant', radiance: 0.1 }, shapes: [] };
  const { pixels } = await render(scene, { width: 1, height: 1, spp: 2 ** 24, order });
  for (const value of pixels) expect(Math.abs(value / 0.1 - 1)).toBeLessThan(1e-6);
});

describe('a white furnace', () => {
  test.each([
    ['diffuse', diffuse(1)],
    ['mirror', { type: 'fuzzy-metal', color: 1 }],
    ['glass', { type: 'glass' }],
  ] as const)('gives 1 on a heap of %s spheres, meshes and instances', async (_name, material) => {
    const mesh = cube();
    const shapes: Shapes = [
      { type: 'sphere', center: [-1, 0, 0], radius: 1, material },
      { type: 'sphere', center: [0.7, 1, 0], radius: 0.8, material },
      ...placed(ball(1), pose(0.9, 'ball', [0.9, -0.8, 0]), false, material),
      ...placed(mesh, pose([-0.5, 0.3, 0.4], 'front', [0, 0, 1.5]), false, material),
      ...placed(mesh, pose([3, 3, 0.1], undefined, [0, 0, -1.2]), false, material),
    ];
    const camera = { position: [0.2, 0.3, 6], target: [0, 0, 0], fov: 35 } as const;
    expectMean(await meanOf({ camera, sky: WHITE_SKY, shapes }), 1, 0.002);
  });

  test('gives 1 where each surface emits what it absorbs', async () => {
    const { camera, shapes } = SAMPLE_SCENES.triangles;
    const glowing = shapes.map((shape, i) => ({
      ...shape,
      material: { ...diffuse(0.2 * i, 1 - 0.2 * i), emitsBothSides: true },
    }));
    expectMean(await meanOf({ camera, sky: WHITE_SKY, shapes: glowing }), 1, 0.005);
  });
});

describe('inside a closed emitter of radiance 1 and albedo 0.5', () => {
  const material = diffuse(0.5, 1);
  const camera = { position: [0.1, 0.2, 0.3], target: [0.5, 0, -1], fov: 100 } as const;
  const box = placed(insideOut(cube()), pose([1, 1.5, 2], 'room'), false, material);
  const rooms: [string, Shapes][] = [
    ['a sphere', [{ type: 'sphere', center: [0, 0, 0], radius: 2, inward: true, material }]],
    ['a box', box],
    ['a mirrored box', placed(insideOut(cube()), pose([-1, 1.5, 2], 'room'), false, material)],
    ['a box that emits on both sides', placed(cube(), pose(1, 'room'), false, { ...material, emitsBothSides: true })],
    [
      'a box that holds emitters of very unequal area',
      [
        ...box,
        { type: 'sphere', center: [0.3, 0, -0.5], radius: 0.3, material },
        { type: 'sphere', center: [0, 0.2, -0.1], radius: 0.02, material },
        ...placed(ball(1), pose([0.3, 0.1, 0.2], 'pebble', [-0.3, -0.3, -0.3]), false, material),
      ],
    ],
  ];

  describe.each(rooms)('shaped as %s', (_name, shapes) => {
    test.each([0, 1, 2, 5])('%i bounces give 2 - 2^-k', async (bounces) => {
      expectMean(await meanOf({ camera, shapes }, bounces), 2 - 2 ** -bounces, 0.015);
    });

    test('no limit gives 2', async () => expectMean(await meanOf({ camera, shapes }), 2, 0.016));
  });
});

test('a room whose lights differ in power and colour is uniform, if each has emission 2 (1 - albedo)', async () => {
  const balanced = (albedo: Point) => diffuse(albedo, albedo.map((part) => 2 * (1 - part)) as Point);
  const shapes: Shapes = [
    ...placed(insideOut(cube()), pose(2, 'room'), false, balanced([0.8, 0.7, 0.5])),
    { type: 'sphere', center: [0.6, 0, -1], radius: 0.5, material: balanced([0, 0.9, 0.2]) },
    { type: 'sphere', center: [-0.6, 0.5, -1], radius: 0.3, material: { type: 'glass' } },
    { type: 'sphere', center: [0, -0.8, -1], radius: 0.3, material: balanced([1, 1, 1]) },
    ...placed(cube(), pose(0.3, 'lamp', [-0.7, -0.4, -0.6]), false, balanced([0.1, 0, 1])),
  ];
  const camera = { position: [0, 0, 1], target: [0, 0, -1], fov: 70 } as const;
  const image = await render({ camera, shapes }, { width: 32, height: 32, spp: 256 });
  for (const channel of [0, 1, 2]) expectMean(estimate(channelOf(image, channel)), 2, 0.015);
});

test('roulette loses no light from paths of hundreds of bounces', async () => {
  const material = { type: 'fuzzy-metal', color: 1, emission: 1 } as const;
  const shapes: Shapes = [{ type: 'sphere', center: [0, 0, 0], radius: 1, inward: true, material }];
  const camera = { position: [0.1, 0.2, 0.3], target: [0, 0, -1] } as const;
  expectMean(await meanOf({ camera, shapes }, 349, 4), 350, 6);
});

describe('one point of a floor of albedo 0.5', () => {
  const floor = {
    type: 'quad',
    corner: [-9, 0, -8],
    edge1: [0, 0, 18],
    edge2: [18, 0, 0],
    material: diffuse(0.5),
  } as const;
  const camera = { position: [0, 0.1, 3], target: [0, 0, 0], fov: 1e-4 } as const;
  const lit = (...lights: Shapes) => meanOf({ camera, shapes: [floor, ...lights] }, 1, 256);

  /** Faces down from a height of 1, centred over the point. */
  const square = (half: number, radiance: number) =>
    ({
      type: 'quad',
      corner: [-half, 1, -half],
      edge1: [2 * half, 0, 0],
      edge2: [0, 0, 2 * half],
      material: diffuse(0, radiance),
    }) as const;

  /** Lambert's formula for a polygon, for four edges that are alike. */
  function squareFormFactor(half: number): number {
    const sine = half / Math.hypot(half, 1);
    return (4 / Math.PI) * sine * Math.atan(sine);
  }

  const globe = (center: Point, radius: number, radiance: number) =>
    ({ type: 'sphere', center, radius, material: diffuse(0, radiance) }) as const;
  const globeFormFactor = (center: Point, radius: number) => (radius ** 2 * center[1]) / Math.hypot(...center) ** 3;

  test.each([1e-3, 0.1, 1, 5])('under a square light of half-width %f has its form factor', async (half) => {
    expectMean(await lit(square(half, 2 / squareFormFactor(half))), 1, 0.006);
  });

  test.each([1e-3, 0.1, 0.9])('beside a round light of radius %f has its form factor', async (radius) => {
    const center: Point = [0.7, 1, -0.4];
    expectMean(await lit(globe(center, radius, 2 / globeFormFactor(center, radius))), 1, 0.02);
  });

  test('under lights of unequal power has the sum of their light', async () => {
    const [near, far]: Point[] = [
      [0.3, 0.2, 0],
      [-4, 3, 1],
    ];
    const sum = 30 * squareFormFactor(0.1) + 9 * globeFormFactor(near, 0.1) + 20 * globeFormFactor(far, 0.2);
    expectMean(await lit(square(0.1, 30), globe(near, 0.1, 9), globe(far, 0.2, 20)), 0.5 * sum, 0.015);
  });

  test('is black behind a light that emits on one side, and lit behind one that emits on both', async () => {
    const light = square(0.5, 2 / squareFormFactor(0.5));
    const upward = { ...light, edge1: light.edge2, edge2: light.edge1 };
    expect((await lit(upward)).mean).toBe(0);
    expectMean(await lit({ ...upward, material: { ...light.material, emitsBothSides: true } }), 1, 0.006);
  });

  test('is no brighter under two coincident lights than under one', async () => {
    const light = square(0.1, 2 / squareFormFactor(0.1));
    expectMean(await lit(light, light), 1, 0.02);
  });

  test('under a gradient sky sees it at the mean cosine of 2/3', async () => {
    const sky = { type: 'gradient', bottom: 0, top: 1 } as const;
    expectMean(await meanOf({ camera, sky, shapes: [floor] }), (0.5 * (1 + 2 / 3)) / 2, 0.002);
  });

  test.each([0.4, 1])('that is metal of fuzz %f absorbs the cap of directions below it', async (fuzz) => {
    const shapes = [{ ...floor, material: { type: 'fuzzy-metal', color: 1, fuzz } }] as const;
    const cosine = 0.1 / Math.hypot(0.1, 3);
    expectMean(await meanOf({ camera, sky: WHITE_SKY, shapes }), (1 + cosine / fuzz) / 2, 0.008);
  });
});
