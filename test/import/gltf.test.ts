import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError, loadScene, sceneInfo } from '../../dist/src/index.js';
import { transformPoint } from '../../dist/src/scene/affine.js';
import { floats, glbOf, gltfOf, load, quadOf, saved } from './gltf-files.ts';

const QUARTER_ABOUT_Z = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
const near = (...values) => values.flat().map((value) => expect.closeTo(value, 5));
const corner = ({ mesh, transform }, i) => transformPoint(transform, [...mesh.positions.subarray(3 * i, 3 * i + 3)]);
const shapeOf = async (json) => (await load(json)).shapes[0];
const instanced = (attributes) => ({ EXT_mesh_gpu_instancing: { attributes } });

describe('geometry', () => {
  test('a node scales, then turns, then moves, within its parent, whose matrix is by columns and may shear', async () => {
    const matrix = [1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 7, 1];
    const child = { mesh: 0, scale: [2, 3, 1], rotation: QUARTER_ABOUT_Z, translation: [10, 0, 0] };
    // (1, 1) becomes (2, 3), (-3, 2), (7, 2), and then x gains y.
    expect(corner(await shapeOf(quadOf({ nodes: [{ matrix, children: [1] }, child] })), 2)).toEqual(near(9, 2, 7));
  });

  test('instances lie within their node, and share one mesh', async () => {
    const nodes = [{ mesh: 0, scale: [2, 2, 2], extensions: instanced({ TRANSLATION: 3, ROTATION: 4 }) }];
    const turns = ['VEC4', Int8Array.of(0, 0, 0, 127, 0, 0, 90, 90), { normalized: true }];
    const { shapes } = await load(quadOf({ nodes }, {}, [['VEC3', floats([0, 0, 1], [5, 0, 0])], turns]));
    expect(shapes.map((shape) => corner(shape, 2))).toEqual([near(2, 2, 2), near(8, 2, 0)]);
    expect(shapes[0].mesh).toBe(shapes[1].mesh);
  });

  test('a hidden node, a node of no size and a node outside the scene show nothing, but a flattened one does', async () => {
    const hidden = { children: [1], extensions: { KHR_node_visibility: { visible: false } } };
    const nodes = [hidden, { mesh: 0 }, { mesh: 0, scale: [0, 0, 0] }, { mesh: 0, scale: [4, 1, 0] }, { mesh: 0 }];
    const { shapes } = await load(quadOf({ nodes, scenes: [{ nodes: [0, 2, 3] }] }));
    expect(shapes.map((shape) => corner(shape, 2))).toEqual([near(4, 1, 0)]);
  });

  test.each([
    ['strip', 5, [0, 1, 2, 1, 3, 2]],
    ['fan', 6, [1, 2, 0, 2, 3, 0]],
  ])('a %s has the corners that the specification lists', async (_, mode, corners) => {
    expect([...(await shapeOf(quadOf({}, { mode, indices: undefined }))).mesh.indices]).toEqual(corners);
  });

  test('sparse values replace those of an accessor that starts within its view', async () => {
    const sparse = { count: 1, indices: { bufferView: 1, componentType: 5121 }, values: { bufferView: 2 } };
    const positions = [
      'VEC3',
      floats([9, 9, 9], [0, 0, 0], [1, 0, 0], [0, 1, 0]),
      { byteOffset: 12, count: 3, sparse },
    ];
    const arrays = [positions, ['SCALAR', Uint8Array.of(2)], ['VEC3', floats([4, 5, 6])]];
    const { mesh } = await shapeOf(gltfOf(arrays, { meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }] }));
    expect([...mesh.positions]).toEqual([0, 0, 0, 1, 0, 0, 4, 5, 6]);
  });

  test('any quantised positions come back as the specification scales them, from a .gltf or a GLB', async () => {
    const property = fc.asyncProperty(
      fc.int16Array({ minLength: 9, maxLength: 9 }),
      fc.boolean(),
      fc.boolean(),
      async (stored, normalized, binary) => {
        const json = gltfOf([['VEC3', stored, { normalized }]], {
          meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
        });
        const { mesh } = await shapeOf(binary ? glbOf(json) : json);
        expect([...mesh.positions]).toEqual(near([...stored].map((c) => (normalized ? Math.max(c / 32767, -1) : c))));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });

  test("morph targets add by their weights, and a node's weights replace its mesh's", async () => {
    const targets = [3, 4].map((POSITION) => ({ POSITION }));
    const moves = [
      [0, 0, 1],
      [4, 0, 0],
    ].map((move) => ['VEC3', floats(move, move, move, move)]);
    const json = quadOf(
      { nodes: [{ mesh: 0 }, { mesh: 0, weights: [-1, 0] }], scenes: [{ nodes: [0, 1] }] },
      { targets },
      moves,
    );
    json.meshes[0].weights = [0.5, 0.25];
    expect((await load(json)).shapes.map((shape) => corner(shape, 2))).toEqual([near(2, 1, 0.5), near(1, 1, -1)]);
  });

  test("a skin blends its joints' moves from the bind pose, and its own node's transform does not count", async () => {
    const bind = (x) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1];
    const arrays = [
      ['VEC4', Uint8Array.of(0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0)],
      ['VEC4', floats([1, 0, 0, 0], [0, 1, 0, 0], [0.5, 0.5, 0, 0], [1, 0, 0, 0])],
      ['MAT4', floats(bind(0), bind(-1))],
      ['VEC3', floats([1, 0, 0], [1, 0, 0], [1, 0, 0], [1, 0, 0])],
    ];
    const nodes = [
      { mesh: 0, skin: 0, translation: [100, 0, 0] },
      { children: [2], translation: [0, 0, 3] },
      { translation: [1, 0, 0], rotation: QUARTER_ABOUT_Z },
    ];
    const skins = [{ joints: [1, 2], inverseBindMatrices: 5 }];
    const shape = await shapeOf(
      quadOf({ nodes, skins }, { attributes: { JOINTS_0: 3, WEIGHTS_0: 4, NORMAL: 6 } }, arrays),
    );
    // The second joint turns about (1, 0): it takes (1, -1) to (2, 0), and (1, 1) to (0, 0).
    expect([0, 1, 2].flatMap((i) => corner(shape, i))).toEqual(near([-1, -1, 3], [2, 0, 3], [0.5, 0.5, 3]));
    expect([...shape.mesh.normals.subarray(0, 9)]).toEqual(near([1, 0, 0], [0, 1, 0], [Math.SQRT1_2, Math.SQRT1_2, 0]));
  });
});

describe('cameras', () => {
  const cameras = [
    { type: 'perspective', perspective: { yfov: Math.PI / 3, aspectRatio: 2, znear: 0.5 } },
    { name: 'flat', type: 'orthographic', orthographic: { xmag: 1, ymag: 4, znear: 0, zfar: 9 } },
  ];
  const nodes = [
    { camera: 1, name: 'holder' },
    { camera: 0, rotation: QUARTER_ABOUT_Z, scale: [3, 3, 3] },
  ];
  const json = quadOf({ cameras, nodes, scenes: [{ nodes: [0, 1] }] });

  test('the first looks along -z, with its vertical field of view, proportions and near plane', async () => {
    const { camera, settings } = await load(json);
    expect(camera).toMatchObject({ target: near(0, 0, -1), up: near(-1, 0, 0), fov: expect.closeTo(60), near: 0.5 });
    expect(settings).toEqual({ width: 800, height: 400 });
  });

  test.each(['1', 'flat', 'holder'])('%s picks the orthographic one, whose ymag is half its height', async (camera) => {
    expect(await load(json, { camera })).toMatchObject({
      camera: { viewHeight: 8, far: 9 },
      settings: { width: 200, height: 800 },
    });
  });
});

describe('the studio', () => {
  const camera = {
    cameras: [{ type: 'perspective', perspective: { yfov: 1, znear: 1 } }],
    nodes: [{ mesh: 0, camera: 0 }],
  };
  const glowing = (emissiveStrength) => [
    { emissiveFactor: [1, 1, 1], extensions: { KHR_materials_emissive_strength: { emissiveStrength } } },
  ];
  const lamp = {
    nodes: [{ mesh: 0, extensions: { KHR_lights_punctual: { light: 0 } } }],
    extensions: { KHR_lights_punctual: { lights: [{ type: 'point' }] } },
  };

  test.each([
    ['lights a bare model', {}, true],
    ['lights a bare model with a bright detail', { materials: glowing(50) }, true],
    ['lights a scene with a camera and a dim detail', { ...camera, materials: glowing(1) }, true],
    ['is absent with a camera and a bright emitter', { ...camera, materials: glowing(50) }, false],
    ['is absent with a punctual light', lamp, false],
  ])('%s', async (_, json, lit) => {
    expect((await load(quadOf(json))).sky.map !== undefined).toBe(lit);
  });
});

describe('files', () => {
  test.each(['my%20data.bin', 'my data.bin', 'MY DATA.BIN', '100%.bin'])(
    'a buffer is found as %s, after a BOM',
    async (uri) => {
      const json = quadOf();
      const bytes = Buffer.from(json.buffers[0].uri.split(',')[1], 'base64');
      json.buffers[0].uri = uri;
      const { shapes } = await loadScene(
        saved(`\ufeff${JSON.stringify(json)}`, { 'my data.bin': bytes, '100%.bin': bytes }),
      );
      expect(corner(shapes[0], 2)).toEqual([1, 1, 0]);
    },
  );

  const extended = (extensions) => (json) => Object.assign(json.materials[0], { extensions });

  test.each([
    [(json) => (json.accessors[0].count = 1e9), /a\.gltf:\d+:\d+: accessors\[0\]: a count of 1000000000 ends at byte/],
    [
      (json) => json.accessors.push({ type: 'MAT4', componentType: 5126, count: 5e7 }),
      /accessors\[3\].*limit of 2147483648/,
    ],
    [(json) => (json.bufferViews[1].byteLength = 999), /bufferViews\[1\]: this ends at byte 1047/],
    [(json) => (json.buffers[0].uri = 'https://example.invalid/a.bin'), /buffers\[0\]\.uri: .* is a URL/],
    [(json) => (json.buffers[0].uri = 'gone.bin'), /buffers\[0\]\.uri: cannot find "gone.bin"/],
    [(json) => json.nodes.push({ children: [2] }, { children: [1] }), /nodes\[1\]: .* cycle/],
    [(json) => (json.nodes[0].mesh = 4), /nodes\[0\]\.mesh: expected an index below 1, but found 4/],
    [(json) => (json.nodes[0].rotation = [0, 0, 0, 0]), /nodes\[0\]: this transform is not finite/],
    [(json) => (json.accessors[0].count = 3), /indices: element 5 of accessors\[2\] is 3, but there are 3 vertices/],
    [(json) => (json.asset.version = '1.0'), /asset\.version: expected glTF 2/],
    [(json) => (json.extensionsRequired = ['ACME_magic']), /extensionsRequired\[0\]: ACME_magic is not supported$/],
    [(json) => (json.nodes[0].extensions = { ACME_fog: {} }), /nodes\[0\]\.extensions\.ACME_fog: .*--approximate/],
    [(json) => (json.meshes[0].primitives[0].mode = 1), /primitives\[0\]: points and lines .*--approximate/],
    [extended({ KHR_materials_sheen: { sheenColorFactor: [0, 1, 0] } }), /KHR_materials_sheen is not supported/],
    [extended({ KHR_materials_ior: { ior: 0.5 } }), /KHR_materials_ior\.ior: expected an index of at least 1/],
  ])('fault %# is refused, with its place and its reason', async (damage, message) => {
    const json = quadOf();
    damage(json);
    const error = await load(json).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });

  test('a GLB that is cut off is refused at its length', async () => {
    await expect(load(glbOf(quadOf()).subarray(0, 100))).rejects.toThrow(/byte 8: a length of \d+ bytes runs past/);
  });

  test('an extension that is switched off, or on a material out of use, is no obstacle', async () => {
    const film = (iridescenceFactor) => ({ extensions: { KHR_materials_iridescence: { iridescenceFactor } } });
    expect((await load(quadOf({ materials: [film(0), film(1)] }))).hints.join()).toMatch(/iridescence does not change/);
  });

  test('info lists every unsupported feature at once', async () => {
    const extensions = {
      KHR_materials_dispersion: { dispersion: 1 },
      KHR_materials_anisotropy: { anisotropyStrength: 1 },
    };
    const listed = JSON.stringify(
      await sceneInfo(saved(quadOf({ materials: [{ extensions }], extensionsRequired: ['ACME_magic'] }))),
    );
    for (const name of [...Object.keys(extensions), 'ACME_magic']) expect(listed).toContain(`${name} is not supported`);
  });
});
