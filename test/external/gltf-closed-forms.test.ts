import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { render } from '../../dist/src/index.js';
import { dataUri, floats, load, quadOf } from '../import/gltf-files.ts';

const NO_GLOSS = { KHR_materials_specular: { specularFactor: 0 } };
const UNLIT = { KHR_materials_unlit: {} };
const matte = (base = {}, more = {}) => ({
  pbrMetallicRoughness: { metallicFactor: 0, ...base },
  extensions: NO_GLOSS,
  ...more,
});
const near = (...values) => values.map((value) => expect.closeTo(value, 4));

/** One row of RGBA texels. */
async function textured(texels, format = 'png') {
  const raw = { width: texels.length / 4, height: 1, channels: 4 } as const;
  const bytes = await sharp(Buffer.from(texels), { raw })
    .toFormat(format as 'png', { lossless: true })
    .toBuffer();
  const texture = format === 'png' ? { source: 0 } : { extensions: { EXT_texture_webp: { source: 0 } } };
  return { images: [{ uri: dataUri(bytes) }], textures: [{ ...texture, sampler: 0 }], samplers: [{ magFilter: 9728 }] };
}

/** What a narrow orthographic camera sees at the quad's centre. By default, a light from +z makes white 1. */
async function centreOf(
  json,
  {
    light = { type: 'directional', intensity: Math.PI },
    at = {},
    quads = [{}],
    spp = 1,
    primitive = {},
    arrays = [],
  } = {},
) {
  const nodes = [
    { camera: 0, translation: [0, 0, 5] },
    { ...at, extensions: { KHR_lights_punctual: { light: 0 } } },
    ...quads.map((quad) => ({ mesh: 0, ...quad })),
  ];
  const cameras = [{ type: 'orthographic', orthographic: { xmag: 1e-5, ymag: 1e-5, znear: 0, zfar: 99 } }];
  const stage = {
    nodes,
    cameras,
    scenes: [{ nodes: [...nodes.keys()] }],
    extensions: { KHR_lights_punctual: { lights: [light] } },
  };
  const scene = await load(quadOf({ materials: [matte()], ...stage, ...json }, primitive, arrays));
  return [...(await render(scene, { width: 1, height: 1, spp, workers: 1 })).pixels];
}

const grey = (value) => near(value, value, value);

describe('materials', () => {
  test.each(['png', 'webp'])('a %s texel of 128 and a factor of 0.5 make a base colour of 0.10793', async (format) => {
    const materials = [matte({ baseColorFactor: [0.5, 0.5, 0.5, 1], baseColorTexture: { index: 0 } })];
    expect(await centreOf({ materials, ...(await textured([128, 128, 128, 255], format)) })).toEqual(grey(0.10793));
  });

  test('vertex colours are linear, and multiply an unlit colour', async () => {
    const materials = [{ pbrMetallicRoughness: { baseColorFactor: [1, 0.5, 1, 1] }, extensions: UNLIT }];
    const arrays = [['VEC4', Uint8Array.from({ length: 16 }, (_, i) => [51, 255, 0, 0][i % 4]), { normalized: true }]];
    expect(await centreOf({ materials }, { arrays, primitive: { attributes: { COLOR_0: 3 } } })).toEqual(
      near(0.2, 0.5, 0),
    );
  });

  test("a metal's roughness is in green, and its share in blue", async () => {
    const materials = [{ pbrMetallicRoughness: { metallicRoughnessTexture: { index: 0 } } }];
    // Head on, GGX gives 1 / (4 pi roughness^4).
    expect(await centreOf({ materials, ...(await textured([0, 204, 255, 255])) })).toEqual(grey(1 / (4 * 0.8 ** 4)));
  });

  test('a texture is looked up at offset + rotation scale uv, on the set that its transform names', async () => {
    // (0.1, 0.2) scales to (0.1, 0.4), and turns to (0.4, -0.1). So u is 0.65, in the third texel of four.
    const moved = { scale: [1, 2], rotation: Math.PI / 2, offset: [0.25, 0], texCoord: 3 };
    const materials = [matte({ baseColorTexture: { index: 0, extensions: { KHR_texture_transform: moved } } })];
    const row = await textured([255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 0, 255]);
    const arrays = [['VEC2', floats(...Array(4).fill([0.1, 0.2]))]];
    expect(await centreOf({ materials, ...row }, { arrays, primitive: { attributes: { TEXCOORD_3: 3 } } })).toEqual(
      near(0, 0, 1),
    );
  });

  test.each([
    [{}, 1],
    [{ alphaMode: 'MASK' }, 0],
    [{ alphaMode: 'MASK', alphaCutoff: 0.2 }, 1],
    [{ alphaMode: 'BLEND' }, 0.25],
  ])('an alpha of 0.25 with %j covers %d', async (mode, covered) => {
    const materials = [{ pbrMetallicRoughness: { baseColorFactor: [1, 1, 1, 0.25] }, extensions: UNLIT, ...mode }];
    const spp = 2 ** 14;
    const deviation = Math.sqrt((covered * (1 - covered)) / spp);
    expect(Math.abs((await centreOf({ materials }, { spp }))[0] - covered)).toBeLessThanOrEqual(4 * deviation);
  });

  test.each([
    ['from behind is unseen', { rotation: [0, 1, 0, 0] }, false, 0],
    ['from behind is seen if double-sided', { rotation: [0, 1, 0, 0] }, true, 1],
    ['keeps its front under a mirror', { scale: [-1, 1, 1] }, false, 1],
  ])('a quad %s', async (_, quad, doubleSided, seen) => {
    expect(await centreOf({ materials: [matte({}, { doubleSided })] }, { quads: [quad] })).toEqual(grey(seen));
  });

  test('a volume attenuates over its length in the world, whatever its thickness says', async () => {
    const extensions = {
      KHR_materials_ior: { ior: 1 },
      KHR_materials_transmission: { transmissionFactor: 1 },
      KHR_materials_volume: { thicknessFactor: 77, attenuationColor: [0.5, 0.8, 1], attenuationDistance: 1.5 },
    };
    const lamp = {
      emissiveFactor: [1, 1, 1],
      extensions: { ...NO_GLOSS, KHR_materials_emissive_strength: { emissiveStrength: 4 } },
    };
    const materials = [
      { pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 0 }, extensions },
      matte({ baseColorFactor: [0, 0, 0, 1] }, lamp),
    ];
    const meshes = [0, 1].map((material) => ({ primitives: [{ attributes: { POSITION: 0 }, indices: 2, material }] }));
    const quads = [
      { translation: [0, 0, 3], scale: [2, 2, 2] },
      { rotation: [0, 1, 0, 0] },
      { mesh: 1, translation: [0, 0, -1] },
    ];
    expect(await centreOf({ materials, meshes }, { quads })).toEqual(near(4 * 0.25, 4 * 0.64, 4));
  });

  const upright = floats([0, 1], [1, 1], [1, 0], [0, 0]);
  const mirrored = floats([1, 1], [0, 1], [0, 0], [1, 0]);
  const all = (value) => floats(value, value, value, value);

  test.each([
    ['generated', upright, { NORMAL: 4 }, 1],
    ['generated for a flat face', upright, {}, 1],
    ['generated under mirrored coordinates', mirrored, { NORMAL: 4 }, -1],
    ['supplied', upright, { NORMAL: 4, TANGENT: 5 }, -1],
  ])(
    "with tangents %s, a normal map's green points up the image, and its red along the tangent",
    async (_, uvs, attributes, right) => {
      const texel = [170, 190, 230];
      const [x, y, z] = texel.map((value) => value / 127.5 - 1);
      const materials = [matte({}, { normalTexture: { index: 0 } })];
      const arrays = [
        ['VEC2', uvs],
        ['VEC3', all([0, 0, 1])],
        ['VEC4', all([-1, 0, 0, -1])],
      ];
      const light = { type: 'point', intensity: 9 * Math.PI };
      const stage = {
        light,
        at: { translation: [1, 2, 2] },
        arrays,
        primitive: { attributes: { TEXCOORD_0: 3, ...attributes } },
      };
      const cosine = (right * x + 2 * y + 2 * z) / (3 * Math.hypot(x, y, z));
      expect(await centreOf({ materials, ...(await textured([...texel, 255])) }, stage)).toEqual(grey(cosine));
    },
  );
});

describe('lights', () => {
  test('a directional light gives its lux times its colour and the cosine', async () => {
    const light = { type: 'directional', intensity: Math.PI, color: [1, 0.5, 0] };
    const at = { rotation: [0.5, 0, 0, Math.sqrt(0.75)], scale: [7, 7, 7] };
    expect(await centreOf({}, { light, at })).toEqual(near(0.5, 0.25, 0));
  });

  test.each([
    [undefined, 1],
    [4, 1 - 1 / 16],
    [1.9, 0],
  ])(
    'a point light with a range of %s gives its candelas over the squared distance, times %d',
    async (range, window) => {
      const light = { type: 'point', intensity: 4 * Math.PI, range };
      expect(await centreOf({}, { light, at: { translation: [0, 0, 2], scale: [3, 3, 3] } })).toEqual(grey(window));
    },
  );

  test('a spot fades as the square of a ramp in the cosine', async () => {
    const light = { type: 'spot', intensity: 25 * Math.PI, spot: { innerConeAngle: 0.3, outerConeAngle: 0.9 } };
    const ramp = (0.8 - Math.cos(0.9)) / (Math.cos(0.3) - Math.cos(0.9));
    expect(await centreOf({}, { light, at: { translation: [3, 0, 4] } })).toEqual(grey(0.8 * ramp ** 2));
  });
});
