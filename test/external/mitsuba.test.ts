import { describe, expect, test } from 'vitest';
import { channelMeans } from '../../bench/channel-means.ts';
import { startEtalon } from '../../bench/etalon-renderer.ts';
import { type Renderer, startMitsuba } from '../../bench/peers/renderers.ts';
import { loadScene, type SceneInput } from '../../dist/src/index.js';

const FRAME = { width: 128, height: 96, spp: 12 };
const SEEDS = 16;
const BLOCK = 32;

/** Two estimates agree within this many standard errors of their difference, plus the relative tolerance. */
const STANDARD_ERRORS = 5;
const RELATIVE_TOLERANCE = 0.001;

interface Region {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

const WHOLE: Region = { x: 0, y: 0, width: FRAME.width, height: FRAME.height };
const COLUMNS = FRAME.width / BLOCK;
const BLOCKS: Region[] = Array.from({ length: (COLUMNS * FRAME.height) / BLOCK }, (_, index) => ({
  x: (index % COLUMNS) * BLOCK,
  y: Math.floor(index / COLUMNS) * BLOCK,
  width: BLOCK,
  height: BLOCK,
}));

async function replicates(starting: Promise<Renderer>, maxBounces?: number): Promise<Float32Array[]> {
  const renderer = await starting;
  try {
    const images: Float32Array[] = [];
    for (let seed = 0; seed < SEEDS; seed++)
      images.push((await renderer.render({ ...FRAME, maxBounces, seed })).pixels);
    return images;
  } finally {
    await renderer.close?.();
  }
}

function crop(image: Float32Array, { x, y, width, height }: Region): number[] {
  const starts = Array.from({ length: height }, (_, row) => 3 * ((y + row) * FRAME.width + x));
  return starts.flatMap((start) => [...image.subarray(start, start + 3 * width)]);
}

/** For each channel, the region's mean and the variance of that mean. */
function estimate(images: readonly Float32Array[], region: Region): { mean: number; variance: number }[] {
  const means = images.map((image) => channelMeans(crop(image, region)));
  return channelMeans(means.flat()).map((mean, channel) => {
    const squares = means.reduce((sum, rgb) => sum + (rgb[channel] - mean) ** 2, 0);
    return { mean, variance: squares / (SEEDS - 1) / SEEDS };
  });
}

function disagreements(etalon: readonly Float32Array[], mitsuba: readonly Float32Array[]): string[] {
  return [WHOLE, ...BLOCKS].flatMap((region) => {
    const expected = estimate(mitsuba, region);
    return estimate(etalon, region).flatMap(({ mean, variance }, channel) => {
      const reference = expected[channel];
      const allowed = STANDARD_ERRORS * Math.sqrt(variance + reference.variance) + RELATIVE_TOLERANCE * reference.mean;
      if (Math.abs(mean - reference.mean) <= allowed) return [];
      return [`${'RGB'[channel]} of ${JSON.stringify(region)} is ${mean}, not ${reference.mean} ± ${allowed}`];
    });
  });
}

type ShapeInput = SceneInput['shapes'][number];

const CAMERA = { position: [0.5, 4, 4], target: [0, 0.3, 0], fov: 40 } as const;
const CLAY = { type: 'diffuse', color: [0.8, 0.5, 0.3] } as const;
const LAMP = { type: 'diffuse', color: 0, emission: [6, 8, 10] } as const;
const FLOOR: ShapeInput = {
  type: 'quad',
  corner: [-6, 0, -6],
  edge1: [0, 0, 12],
  edge2: [12, 0, 0],
  material: { type: 'diffuse', color: 0.6 },
};

const SPHERE_LIGHT: SceneInput = {
  camera: CAMERA,
  shapes: [
    FLOOR,
    { type: 'sphere', center: [-0.6, 0.7, 0], radius: 0.5, material: LAMP },
    { type: 'sphere', center: [0.8, 0.4, 0.4], radius: 0.4, material: CLAY },
  ],
};

/**
 * Renderers differ over directions that lie between the true and the shading horizon. Here those lead into the dark,
 * and the camera sees no normal from behind.
 */
const SMOOTH_SHADING: SceneInput = {
  camera: { ...CAMERA, position: [0.3, 5, 1.5] },
  meshes: {
    tile: {
      positions: [-1, 0, -1, -1, 0, 1, 1, 0, 1, 1, 0, -1],
      normals: [-1, 2, -1, -1, 2, 1, 1, 2, 1, 1, 2, -1],
      indices: [0, 1, 2, 0, 2, 3],
    },
  },
  shapes: [
    { type: 'mesh', mesh: 'tile', material: CLAY, transform: [{ translate: [-1.2, 0, 0] }] },
    { type: 'mesh', mesh: 'tile', material: CLAY, transform: [{ scale: [-0.8, 1, 1.6] }, { translate: [1, 0, 0] }] },
    { type: 'quad', corner: [3, 3, -2], edge1: [2, 0, 0], edge2: [0, 0, 2], material: LAMP },
  ],
};

const TURN = { rotate: { axis: [0.2, 1, 0.1], degrees: 35 } } as const;
const INSTANCES: SceneInput = {
  camera: CAMERA,
  sky: { type: 'constant', radiance: 0.3 },
  meshes: {
    wedge: { positions: [0, 0, 0, 1, 0, 0, 0, 0.8, 0, 0, 0, 0.6], indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3] },
  },
  shapes: [
    FLOOR,
    { type: 'mesh', mesh: 'wedge', material: CLAY, transform: [{ translate: [0.6, 0.1, 1] }] },
    {
      type: 'mesh',
      mesh: 'wedge',
      material: CLAY,
      transform: [{ scale: [-1.5, 1, 2] }, { translate: [-0.4, 0.1, 0.4] }],
    },
    {
      type: 'mesh',
      mesh: 'wedge',
      material: CLAY,
      transform: [TURN, { scale: [2, 2, 0.7] }, { translate: [0.5, 0.3, -1] }],
    },
    {
      type: 'mesh',
      mesh: 'wedge',
      material: LAMP,
      transform: [{ scale: [0.6, -1, 1.3] }, TURN, { translate: [-1, 1.2, -1] }],
    },
  ],
};

/** Blur shows in a block's mean only where it carries light over the block's border, so the lamp is out of focus. */
const THIN_LENS: SceneInput = {
  ...SPHERE_LIGHT,
  camera: { ...CAMERA, lensRadius: 0.4, focusDistance: 3 },
};

const CASES: [string, string | SceneInput, number | undefined][] = [
  ['the Cornell box with one bounce', 'scenes/cornell.json', 1],
  ['the Cornell box with two bounces', 'scenes/cornell.json', 2],
  ['the Cornell box with no bounce limit', 'scenes/cornell.json', undefined],
  ['an emitting sphere over a floor', SPHERE_LIGHT, undefined],
  ['a mesh with vertex normals', SMOOTH_SHADING, undefined],
  ['mirrored and stretched instances', INSTANCES, undefined],
  ['a thin lens', THIN_LENS, undefined],
];

describe('Etalon agrees with Mitsuba 3, and a gain of 2% would not,', () => {
  test.each(CASES)('on %s', async (_, source, maxBounces) => {
    const scene = await loadScene(source);
    const [etalon, mitsuba] = await Promise.all([
      replicates(startEtalon(scene), maxBounces),
      replicates(startMitsuba(scene, 'scalar_rgb'), maxBounces),
    ]);
    expect(disagreements(etalon, mitsuba)).toEqual([]);
    const brighter = etalon.map((image) => image.map((value) => 1.02 * value));
    expect(disagreements(brighter, mitsuba)).not.toEqual([]);
  });
});
