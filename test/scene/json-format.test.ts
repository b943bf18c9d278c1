import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/io/input-error.ts';
import { transformPoint } from '../../src/scene/affine.ts';
import { frameShapes } from '../../src/scene/framing.ts';
import { loadScene, type SceneInput } from '../../src/scene/load.ts';
import type { Material, MeshShape, SphereShape, Triple } from '../../src/scene/scene.ts';
import type { ImageTexture } from '../../src/scene/texture.ts';
import { cross, dot, normalize, subtract } from '../../src/scene/triple.ts';
import { writePng } from '../image/png-writer.ts';
import { temporaryFolder } from '../temporary-folder.ts';

const SEEDED = { seed: 20270104, numRuns: 200 };
const grey = { type: 'diffuse', color: 0.5 };
const checks = { type: 'checkerboard', colors: [0.2, 0.4] };
const positions = [0, 0, 0, 1, 0, 0, 0, 1, 0];
const spot = { type: 'spot', position: [0, 3, 4], target: [0, 0, 0], intensity: 2 };
const PNG = writePng({ width: 1, height: 1, colourType: 6, depth: 8, at: () => [128, 0, 0, 64] });

const load = (scene: unknown) => loadScene(scene as SceneInput);
const flat = (...texels: unknown[]) => ({ type: 'image', image: { width: 1, height: 1, texels } });
const wearing = (material: unknown, materials = {}) => ({ materials, shapes: [{ type: 'disk', material }] });
const colored = (color: unknown) => wearing({ type: 'diffuse', color });
const triangle = (mesh: object, color: unknown = 0.5) => ({
  shapes: [{ type: 'mesh', mesh: { positions, ...mesh }, material: { type: 'diffuse', color } }],
});
const blendOf = (...materials: unknown[]) => ({ type: 'blend', materials });
const nested = (depth: number): object => (depth === 0 ? grey : blendOf(grey, nested(depth - 1)));
const materialOf = async (scene: unknown) => (await load(scene)).shapes[0].material as Material;
const inFolder = (scene: object, files = {}) =>
  join(temporaryFolder({ 'a.json': JSON.stringify({ version: 1, ...scene }, null, 1), ...files }), 'a.json');
const near = (values: readonly number[]) => values.map((value) => expect.closeTo(value, 5));

describe('a material', () => {
  const [white, black] = [
    [1, 1, 1],
    [0, 0, 0],
  ];
  const smooth = { alpha: [0, 0], distribution: 'ggx', masking: 'separable' };
  const clear = { ior: 1.5, color: white, specularColor: white };

  test.each([
    { type: 'conductor', color: white, ...smooth },
    { type: 'dielectric', ...clear, absorption: black, ...smooth },
    { type: 'thin-dielectric', ...clear },
    { type: 'plastic', ...clear, color: [0.5, 0.5, 0.5], alpha: 0, distribution: 'ggx', nonlinear: false },
    {
      ...{ type: 'metallic-roughness', ...clear, metallic: 1, roughness: 1, specular: 1, transmission: 0 },
      ...{ volume: false, absorption: black, clearcoat: 0, clearcoatRoughness: 0 },
    },
  ])('of the type $type has the documented defaults', async (defaults) => {
    const material = await materialOf(wearing({ type: defaults.type }));
    expect(material).toEqual({ ...defaults, emission: black, emitsBothSides: false });
  });

  test('of gold reflects more red than blue', async () => {
    const { index } = (await materialOf(wearing({ type: 'conductor', metal: 'gold' }))) as Material & {
      type: 'conductor';
    };
    const [red, , blue] = index?.eta.map((n, c) => 1 - (4 * n) / ((n + 1) ** 2 + index.k[c] ** 2)) ?? [];
    expect([red > 0.9, blue < 0.4]).toEqual([true, true]);
  });

  test('whose absorption is a colour after a distance leaves that colour there', async () => {
    const share = fc.double({ min: 1e-6, max: 1, noNaN: true });
    const distances = fc.double({ min: 1e-3, max: 1e3, noNaN: true });
    const property = fc.asyncProperty(fc.tuple(share, share, share), distances, async (color, distance) => {
      const material = await materialOf(wearing({ type: 'dielectric', absorption: { color, distance } }));
      const { absorption } = material as Material & { type: 'dielectric' };
      expect(absorption.map((sigma, c) => Math.exp(-sigma * distance) / color[c])).toEqual(near([1, 1, 1]));
    });
    await fc.assert(property, SEEDED);
  });

  test('may name its layers and its back, before or after they are written', async () => {
    const materials = { both: { ...blendOf('late', { type: 'glass' }), back: 'late' }, late: grey };
    const layer = { type: 'diffuse', color: [0.5, 0.5, 0.5] };
    const expected = { materials: [layer, { type: 'glass', ior: 1.5 }], weight: 0.5, back: layer };
    expect(await materialOf(wearing('both', materials))).toMatchObject(expected);
  });

  test('may hold eight blends, one within another', async () => {
    expect((await materialOf(wearing(nested(8)))).type).toBe('blend');
  });

  test('multiplies the constants of a list, and keeps its textures', async () => {
    const material = await materialOf(
      wearing({ type: 'conductor', color: [2, checks, [1, 0.5, 0], flat(1)], alpha: [[0.5, 0.25], checks] }),
    );
    expect(material).toMatchObject({ color: [2, 1, 0], alpha: [0.5, 0.25] });
    expect(material.maps?.color?.map(({ type }) => type)).toEqual(['checkerboard', 'image']);
  });

  test('is refused exactly when a texture times its constant passes 1', async () => {
    const eighths = fc.integer({ min: 0, max: 16 }).map((count) => count / 8);
    const property = fc.asyncProperty(
      fc.array(eighths, { minLength: 6, maxLength: 6 }),
      fc.tuple(eighths, eighths, eighths),
      async (texels, tint) => {
        const loaded = await load(colored([tint, { type: 'image', image: { width: 2, height: 1, texels } }])).catch(
          () => undefined,
        );
        expect(loaded === undefined).toBe(texels.some((value, i) => value * tint[i % 3] > 1));
      },
    );
    await fc.assert(property, SEEDED);
  });
});

describe('a texture', () => {
  const image = { type: 'image', file: 'red.png' };

  test('takes its colour space and channel from what it varies, and shares its file however that is spelt', async () => {
    const material = {
      ...{ type: 'metallic-roughness', color: image, emission: { ...image, file: '.\\RED.png' } },
      ...{ roughness: image, opacity: image, normalMap: { texture: image } },
    };
    const scene = await load(inFolder({ sky: image, ...wearing(material) }, { 'red.png': PNG }));
    const { maps = {}, relief } = scene.shapes[0].material as Material;
    const textures = [
      maps.color,
      maps.emission,
      maps.roughness,
      maps.opacity,
      relief?.texture,
    ].flat() as ImageTexture[];
    expect(textures.map(({ srgb, channel }) => `${srgb} ${channel}`)).toEqual([
      'true rgb',
      'true rgb',
      'false luminance',
      'false a',
      'false rgb',
    ]);
    expect(textures[0]).toMatchObject({ wrap: ['repeat', 'repeat'], filter: 'bilinear', uvSet: 0 });
    expect(new Set([scene.sky.map?.image, ...textures.map((texture) => texture.image)]).size).toBe(1);
  });

  test('of 16 bits is decoded from sRGB for a colour, and not for a number', async () => {
    const png = writePng({ width: 1, height: 1, colourType: 0, depth: 16, at: () => [13107] });
    const { maps = {} } = await materialOf(
      inFolder(wearing({ ...grey, color: image, opacity: image }), { 'red.png': png }),
    );
    const textures = [maps.color, maps.opacity].flat() as ImageTexture[];
    expect(textures.map((texture) => texture.image.texels[0])).toEqual(near([0.0331048, 0.2]));
    expect(textures[1].channel).toBe('luminance');
  });

  test('is judged by its decoded values', async () => {
    const scaled = (factor: number) => load(inFolder(colored([factor, image]), { 'red.png': PNG }));
    await scaled(4.6);
    await expect(scaled(4.7)).rejects.toThrow('these reach 1.0145');
  });

  test('moves (u, v) by its steps, first to last', async () => {
    const size = fc.integer({ min: 1, max: 9 });
    const property = fc.asyncProperty(
      fc.tuple(size, size),
      fc.integer({ min: -720, max: 720 }),
      fc.tuple(size, size),
      async (scale, rotate, translate) => {
        const transform = [{ scale }, { rotate }, { translate }, { matrix: [0, 1, 0, 1, 0, 3] }];
        const { maps } = await materialOf(colored({ ...checks, transform }));
        const [c, s] = [Math.cos, Math.sin].map((f) => f((rotate * Math.PI) / 180));
        const [u, v] = [
          [c * scale[0], s * scale[1], translate[0] + 3],
          [-s * scale[0], c * scale[1], translate[1]],
        ];
        expect(maps?.color).toMatchObject([{ transform: near([...v, ...u]) }]);
      },
    );
    await fc.assert(property, SEEDED);
  });

  test.each([
    ['is missing', {}, /a\.json:\d+:\d+: shapes\[0\]\.material\.color\.file: cannot find "red\.png"/],
    ['is no image', { 'red.png': 'some text that is long enough' }, /color\.file: .*red\.png: unknown image format/],
    ['is cut off', { 'red.png': PNG.subarray(0, 40) }, /red\.png: byte 40: the file is cut off/],
  ])('whose file %s is refused, even when approximating', async (_, files, message) => {
    await expect(loadScene(inFolder(colored(image), files), { approximate: true })).rejects.toThrow(message);
  });
});

describe('a shape', () => {
  test.each([
    [{ type: 'quad', corner: [1, 2, 3], edge1: [0, 0, 2], edge2: [0, 5, 0] }, 1, 1],
    [{ type: 'rectangle' }, 1, 0],
    [{ type: 'rectangle', inward: true }, 1, 0],
    [{ type: 'cube' }, 6, 1],
    [{ type: 'cube', inward: true }, 6, -1],
  ])('such as %j shows an image upright and unmirrored from its front', async (shape, faces, outwards) => {
    const { mesh } = (await load({ shapes: [{ ...shape, material: grey }] })).shapes[0] as MeshShape;
    expect(mesh.indices).toHaveLength(6 * faces);
    for (let first = 0; first < mesh.indices.length; first += 3) {
      const corners = [...mesh.indices.subarray(first, first + 3)];
      const [a, b, c] = corners.map((i) => [...mesh.positions.subarray(3 * i, 3 * i + 3)] as unknown as Triple);
      const [p, q, r] = corners.map((i): Triple => [mesh.uvs?.[2 * i] ?? 0, mesh.uvs?.[2 * i + 1] ?? 0, 0]);
      const normal = normalize(cross(subtract(b, a), subtract(c, a)));
      // With v downwards, corners that run anticlockwise enclose a negative area.
      expect(cross(subtract(q, p), subtract(r, p))[2]).toBe(-1);
      if (normal[1] === 0)
        expect([a, b, c].map(([, y]) => y > Math.min(a[1], b[1], c[1]))).toEqual([p, q, r].map(([, v]) => v === 0));
      if (shape.type === 'cube') expect(dot(normal, a)).toBe(outwards);
      if (shape.type === 'rectangle') expect(normal[2]).toBe('inward' in shape ? -1 : 1);
    }
  });

  test("that is a sphere turns its texture's top (+y) and seam (-z) with its transform", async () => {
    const transform = [{ rotate: { axis: [1, 0, 0], degrees: 90 } }];
    const { shapes } = await load({
      shapes: [{ type: 'sphere', center: [5, 5, 5], radius: 2, transform, material: grey }],
    });
    const { orientation = [] } = shapes[0] as SphereShape;
    const axes: Triple[] = [
      [0, 0, 1],
      [1, 0, 0],
      [0, 1, 0],
    ];
    expect(axes.flatMap((axis) => transformPoint(orientation, axis))).toEqual(near([0, 0, 1, 0, 1, 0, -1, 0, 0]));
  });

  test('gives opaque vertex colours an alpha of 1', async () => {
    const { shapes } = await load(triangle({ colors: [1, 0, 0, 0, 0.5, 0, 0, 0, 0.25] }, { type: 'vertex-colors' }));
    expect((shapes[0] as MeshShape).mesh.colors).toEqual(Float32Array.of(1, 0, 0, 1, 0, 0.5, 0, 1, 0, 0, 0.25, 1));
  });

  test('with the positions of another and its own uvs is no instance of it', async () => {
    const { shapes } = await load({ shapes: [0, 1].flatMap((u) => triangle({ uvs: [u, 0, 0, 0, 0, 0] }).shapes) });
    expect((shapes as MeshShape[]).map(({ mesh }) => mesh.uvs?.[0])).toEqual([0, 1]);
  });

  test('that is a glowing disk on the floor is not framed edge-on', async () => {
    const transform = [{ rotate: { axis: [1, 0, 0], degrees: -90 } }];
    const { shapes } = await load({ shapes: [{ type: 'disk', transform, material: { ...grey, emission: 1 } }] });
    const { position, target } = frameShapes(shapes, 1);
    expect(normalize(subtract(position, target))[1]).toBeGreaterThan(0.3);
  });
});

test('lights have unit directions, and put out the default sky', async () => {
  const { lamps, sky } = await load({
    lights: [spot, { type: 'distant', direction: [0, -9, 0], irradiance: 1 }],
    shapes: [],
  });
  expect(lamps).toMatchObject([
    { direction: [0, -0.6, -0.8], intensity: [2, 2, 2], innerAngle: 0, outerAngle: 45, falloff: 'linear' },
    { direction: [0, -1, 0], irradiance: [1, 1, 1] },
  ]);
  expect(sky).toEqual({ bottom: [0, 0, 0], top: [0, 0, 0] });
});

const camera = { position: [0, 0, 1], target: [0, 0, 0], viewHeight: 2 };

test('a scene may ask for a filter and an orthographic camera', async () => {
  expect(await load({ camera, render: { filter: 'gaussian' }, shapes: [] })).toMatchObject({
    camera: { viewHeight: 2, lensRadius: 0 },
    settings: { filter: { type: 'gaussian', radius: 2, deviation: 0.5 } },
  });
});

test.each<[string, object]>([
  ['material.ior: expected a number of at least 0.001, but found 0', wearing({ type: 'dielectric', ior: 0 })],
  ['material.ior: expected a number above 1, but found 1', wearing({ type: 'plastic', ior: 1 })],
  ['material.alpha: unknown key', wearing({ type: 'thin-dielectric', alpha: 0.1 })],
  ['material.alpha: expected a finite number', wearing({ type: 'plastic', alpha: checks })],
  ['material.alpha[1]: expected a number from 0 to 1, but found 2', wearing({ type: 'conductor', alpha: [0, 2] })],
  ['material.metal: expected "aluminium"', wearing({ type: 'conductor', metal: 'toString' })],
  ['material.metal: a conductor takes this, or', wearing({ type: 'conductor', metal: 'gold', eta: 1, k: 1 })],
  ['material.k: missing', wearing({ type: 'conductor', eta: 1 })],
  ['material.eta: expected an index with', wearing({ type: 'conductor', eta: 0, k: [1, 0, 1] })],
  ['material.absorption: expected a number from 0', wearing({ type: 'dielectric', absorption: -1 })],
  [
    'absorption.color: expected a share above 0',
    wearing({ type: 'dielectric', absorption: { color: 0, distance: 1 } }),
  ],
  ['material.absorption: a thin wall', wearing({ type: 'metallic-roughness', absorption: 1 })],
  ['material.cutoff: a cutoff needs', wearing({ ...grey, cutoff: 0.5 })],
  ['material.materials[1].emission: a material within another', wearing(blendOf(grey, { ...grey, emission: 1 }))],
  [
    'material.back: a material within another cannot have "opacity"',
    wearing({ ...grey, back: 'a' }, { a: { ...grey, opacity: 1 } }),
  ],
  ['material.back.color: expected a reflectance', wearing({ ...grey, back: { ...grey, color: 2 } })],
  ['material.back: "black" is also the name', wearing({ ...grey, back: 'black' }, { black: grey })],
  ['material.materials[0]: expected a name from "materials" (which has none)', wearing(blendOf('a', 'b'))],
  [
    'materials.b.materials[1]: a material cannot hold itself: "a" holds "b" holds "a"',
    wearing(grey, { a: blendOf('b', grey), b: blendOf(grey, 'a') }),
  ],
  ['at most 8 blends', wearing(nested(9))],
  ['material.color: expected a colour', colored([0.5, 0.5])],
  ['material.color.type: expected "image", "checkerboard" or "vertex-colors"', colored({ type: 'bitmap' })],
  ['material.color[1].colours: unknown key', colored([0.5, { type: 'checkerboard', colours: [0, 1] }])],
  ['material.color[0]: expected a number from 0', colored([-1, checks])],
  ['material.color: expected values from 0 to 1, but these reach 1.2', colored([3, checks])],
  ['material.emission: expected values from 0 to 1e+18', wearing({ ...grey, emission: [1e18, flat(2)] })],
  ['color.image.texels[1]: expected a finite 32-bit number of at least 0, but found -1', colored(flat(0, -1, 0))],
  ['color.image.texels: expected 1, 3 or 4 numbers for each of 1 texels', colored(flat(0, 0))],
  ['material.color: expected either "file" or "image", but found neither', colored({ type: 'image' })],
  ['color.colorSpace: expected "linear", since the image holds floats', colored({ ...flat(1), colorSpace: 'srgb' })],
  ['color.wrap: expected "repeat", "clamp"', colored({ ...flat(1), wrap: 'tile' })],
  ['color.channel: this image has no alpha', colored({ ...flat(1), channel: 'a' })],
  ['opacity.channel: this value is one number', wearing({ ...grey, opacity: { ...flat(1), channel: 'rgb' } })],
  ['color.transform[0]: this step flattens the texture', colored({ ...checks, transform: [{ scale: [1, 0] }] })],
  ['normalMap.scale: expected a scale that is not 0', wearing({ ...grey, normalMap: { texture: flat(1), scale: 0 } })],
  [
    'bumpMap.texture.filter: expected "bilinear"',
    wearing({ ...grey, bumpMap: { texture: { ...flat(1), filter: 'nearest' }, scale: 1 } }),
  ],
  [
    'material.bumpMap: a material takes this or',
    wearing({ ...grey, bumpMap: { texture: flat(1), scale: 1 }, normalMap: { texture: flat(1) } }),
  ],
  ['shapes[0].material: the material has an image, and this mesh has no texture coordinates', triangle({}, flat(1))],
  [
    'shapes[0].material: the material takes vertex colours',
    wearing({ ...grey, back: blendOf(grey, { ...grey, color: { type: 'vertex-colors' } }) }),
  ],
  ['shapes[0].material: a texture has a "uvSet" of 1', colored({ ...checks, uvSet: 1 })],
  ['mesh.uvs[3]: expected a finite 32-bit number for v of vertex 1', triangle({ uvs: [0, 0, 0, Infinity, 0, 0] })],
  ['mesh.colors[0]: expected a number from 0 to 1', triangle({ colors: Array(9).fill(255) })],
  ['mesh.tangents[3]: expected a sign', triangle({ tangents: Array(12).fill(0) })],
  [
    'shapes[0].transform: these steps scale or translate',
    { shapes: [{ type: 'sphere', center: [0, 0, 0], radius: 1, material: grey, transform: [{ scale: 2 }] }] },
  ],
  ['sky.scale: expected a scale above 0', { sky: { ...flat(1), scale: 0 } }],
  ['sky.transform: these steps scale or translate', { sky: { ...flat(1), transform: [{ translate: [1, 0, 0] }] } }],
  ['sky.image.texels[0]: expected a finite 32-bit number', { sky: flat(1e39) }],
  ['lights[0].intensity: expected a number from 0', { lights: [{ ...spot, intensity: -1 }] }],
  ['lights[0].innerAngle: expected at most "outerAngle", which is 45', { lights: [{ ...spot, innerAngle: 50 }] }],
  ['lights[0].target: expected a point at a finite distance', { lights: [{ ...spot, target: spot.position }] }],
  ['lights[0].direction: expected a direction', { lights: [{ type: 'distant', direction: [0, 0, 0], irradiance: 1 }] }],
  ['camera.fov: an orthographic camera has none', { camera: { ...camera, fov: 30 } }],
  ['render.filter: expected "box", "tent", "gaussian"', { render: { filter: 'mitchell' } }],
  ['render.filter: only a gaussian has a deviation', { render: { filter: { type: 'box', deviation: 1 } } }],
])('a fault reads: %s', async (message, scene) => {
  await expect(load({ shapes: [], ...scene })).rejects.toThrow(message);
});

test('a material object that holds itself is refused', async () => {
  const loop = blendOf(grey);
  loop.materials.push(loop);
  await expect(load(wearing(loop))).rejects.toThrow('at most 8 blends');
});

test('a scene with any one value replaced is loaded with finite numbers, or refused as bad input', async () => {
  const texture = {
    ...flat(1, 1, 1, 1),
    wrap: ['clamp', 'mirror'],
    transform: [{ scale: 2 }, { rotate: 5 }, { translate: [1, 2] }],
  };
  const sound = JSON.stringify({
    camera,
    render: { filter: { type: 'gaussian', radius: 2, deviation: 0.5 } },
    sky: { ...flat(2), scale: 3, transform: [{ rotate: { axis: [0, 1, 0], degrees: 9 } }] },
    lights: [spot, { type: 'distant', direction: [1, 0, 0], irradiance: 1 }],
    ...wearing(
      {
        ...blendOf('a', { type: 'conductor', eta: 1, k: 2, alpha: [[0.1, 0.2], checks] }),
        back: grey,
        opacity: texture,
        emission: [9, checks],
      },
      { a: { type: 'dielectric', absorption: { color: 0.5, distance: 2 }, bumpMap: { texture, scale: 1 } } },
    ),
  });
  const leaves = (value: unknown): unknown[] =>
    typeof value === 'object' && value ? Object.values(value).flatMap(leaves) : [value];
  const slots = (value: unknown): [Record<string, unknown>, string][] =>
    typeof value === 'object' && value
      ? Object.entries(value).flatMap(([key, inner]) => [[value, key], ...slots(inner)] as never)
      : [];
  await load(JSON.parse(sound));
  const odd = fc.oneof(
    fc.constantFrom(0, -1, 1e-320, 1e308, Number.NaN, undefined, 'a', [checks]),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const property = fc.asyncProperty(fc.noBias(fc.nat()), odd, async (pick, value) => {
    const scene = JSON.parse(sound);
    const [holder, key] = slots(scene)[pick % slots(scene).length];
    holder[key] = value;
    await load(scene).then(
      (loaded) =>
        expect(leaves(loaded).filter((leaf) => typeof leaf === 'number' && !Number.isFinite(leaf))).toEqual([]),
      (error) => expect(error).toBeInstanceOf(InputError),
    );
  });
  await fc.assert(property, { ...SEEDED, numRuns: 1500 });
});

test.each(['scenes', 'textures', 'lights'])('the fragment of a scene in docs/%s.md loads', async (page) => {
  const [, fragment] = /```jsonc\n("[^`]+)```/.exec(readFileSync(`docs/${page}.md`, 'utf8')) ?? [];
  const files = { 'wood.png': PNG, 'wood-normal.png': PNG, 'studio.hdr': PNG };
  const folder = temporaryFolder({ 'a.json': `{"version": 1, "shapes": [], ${fragment}}`, ...files });
  expect((await load(join(folder, 'a.json'))).approximations).toEqual([]);
});
