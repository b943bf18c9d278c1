import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { KHRONOS_EXTENSIONS } from '@gltf-transform/extensions';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { type ExportOptions, exportScene, loadScene, type Scene, type SceneInput } from '../../dist/src/index.js';
import { CARD, CLAY, card, facing } from '../render/feature-stages.ts';
import { temporaryFolder } from '../temporary-folder.ts';
import { IMAGE, INEXACT_SCENES } from './scenes.ts';

async function convert(source: string | SceneInput | Scene, options: Partial<ExportOptions> = {}) {
  const output = temporaryFolder();
  const exported = await exportScene(source, { to: 'gltf', output, ...options });
  return { ...exported, output, json: JSON.parse(readFileSync(join(output, 'scene.gltf'), 'utf8')) };
}

test.each(INEXACT_SCENES)('a refusal names "%s", and --approximate lists it', async (words, scene) => {
  await expect(convert(scene)).rejects.toThrow(words);
  expect((await convert(scene, { approximate: true })).approximations).toEqual([expect.stringContaining(words)]);
});

test('a refusal gives the position of the shape, and nothing is written', async () => {
  const output = temporaryFolder();
  await expect(exportScene('scenes/ladder/03-diffuse.json', { to: 'gltf', output })).rejects.toThrow(
    /03-diffuse\.json:\d+:\d+: .*no sphere/,
  );
  expect(readdirSync(output)).toEqual([]);
});

test('the sky and the settings are in the extras, and in the notes', async () => {
  const { json, notes, files } = await convert('scenes/ladder/15-instances.json', { maxBounces: 3, filter: 'tent' });
  expect(json.scenes[0].extras.etalon).toMatchObject({
    render: { width: 96, height: 64, spp: 256, maxBounces: 3, filter: { type: 'tent', radius: 1 } },
    sky: { file: 'sky.exr', top: [0.3, 0.4, 0.55] },
  });
  expect(notes.join(' ')).toMatch(/sky\.exr.*0\.3, 0\.4, 0\.55.*96x64.*256 samples.*tent.*bounce limit of 3/);
  expect(files.toSorted()).toEqual(['scene.bin', 'scene.gltf', 'sky.exr']);
});

test('a name that ends in .glb gives one file, and the sky beside it', async () => {
  const folder = temporaryFolder();
  await exportScene(card({ ...CLAY, color: IMAGE }), { to: 'gltf', output: join(folder, 'my card.GLB') });
  expect(readdirSync(folder).toSorted()).toEqual(['my card.GLB', 'my card.sky.exr']);
  expect(readFileSync(join(folder, 'my card.GLB'), 'latin1').slice(0, 4)).toBe('glTF');
});

test('a .glb never replaces the scene that it came from, and needs its folder', async () => {
  const output = join(temporaryFolder(), 'card.glb');
  writeFileSync(output, 'mine');
  const scene = { ...(await loadScene(card(CLAY))), file: output };
  await expect(exportScene(scene, { to: 'gltf', output })).rejects.toThrow(/already an input/);
  expect([readFileSync(output, 'utf8'), existsSync(output.replace('glb', 'sky.exr'))]).toEqual(['mine', false]);
  await expect(exportScene(scene, { to: 'gltf', output: join(output, '../no/a.glb') })).rejects.toThrow(/no folder/);
});

test('instances share a mesh, and those of another material share its vertices', async () => {
  const shapes = ['clay', 'clay', 'dark'].map((material) => ({ type: 'mesh', mesh: 'card', material }) as const);
  const { json } = await convert({
    meshes: { card: CARD },
    materials: { clay: CLAY, dark: { ...CLAY, color: 0 } },
    shapes,
  });
  expect(json.nodes.flatMap(({ mesh }) => mesh ?? [])).toEqual([0, 0, 1]);
  expect(json.meshes[1].primitives[0].attributes).toEqual(json.meshes[0].primitives[0].attributes);
});

test.each([
  ['a shear', [1, 2, 0.5, 3, 0, 1, -1, 4, 0.2, 0, 2, 5]],
  ['a mirrored shear', [-1, 2, 0.5, 3, 0, 1, -1, 4, 0.2, 0, 2, 5]],
  ['a step of a millionth', [1, 0, 0, 1e-6, 0, 1, 0, 0, 0, 0, 1, 0]],
])("three.js multiplies the nodes of %s back to the shape's transform", async (_, transform) => {
  const scene = await loadScene(facing([{ type: 'mesh', mesh: CARD, material: CLAY }]));
  const { json, origin } = await convert({ ...scene, shapes: [{ ...scene.shapes[0], transform }] } as Scene);
  const product = new Matrix4().makeTranslation(...origin);
  for (const { translation, rotation, scale } of json.nodes.filter(({ camera }) => camera === undefined)) {
    product.multiply(
      new Matrix4().compose(new Vector3(...translation), new Quaternion(...rotation), new Vector3(...scale)),
    );
  }
  expect(product.transpose().elements.slice(0, 12)).toEqual(transform.map((value) => expect.closeTo(value, 7)));
});

test("a lamp's range is kept", async () => {
  const scene = await loadScene(facing([], { lights: [{ type: 'point', position: [0, 0, 1], intensity: [8, 4, 2] }] }));
  const { json } = await convert({ ...scene, lamps: [{ ...scene.lamps[0], range: 3 }] });
  expect(json.extensions.KHR_lights_punctual.lights).toMatchObject([{ intensity: 8, color: [1, 0.5, 0.25], range: 3 }]);
});

test('a bubble of index 3/4 becomes a volume of 4/3 that is inside out', async () => {
  const { json, approximations, output } = await convert(
    card({ type: 'glass', ior: 0.75 }, { ...CARD, normals: [0, 1, 2, 3].flatMap(() => [0, 0, 1]) }),
    { approximate: true },
  );
  expect(approximations[1]).toContain('ior below 1');
  expect(json.materials[0].extensions.KHR_materials_ior.ior).toBeCloseTo(4 / 3, 12);
  const [{ mesh }] = (await loadScene(join(output, 'scene.gltf'))).shapes;
  expect(mesh.normals[2]).toBe(-1);
});

test('the back sheet of a sharp, emitting wedge lies within it, for renderers that cull nothing', async () => {
  const mesh = { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1], indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3] };
  const { output } = await convert(facing([{ type: 'mesh', mesh, material: { ...CLAY, emission: 1 } }]));
  const document = await new NodeIO().registerExtensions(KHRONOS_EXTENSIONS).read(join(output, 'scene.gltf'));
  const back = document.getRoot().listMeshes()[0].listPrimitives()[1];
  const [corners, positions] = [back.getIndices().getArray(), back.getAttribute('POSITION')];
  for (let first = 0; first < corners.length; first += 3) {
    const points = [0, 1, 2].map((corner) => positions.getElement(corners[first + corner], []));
    const [x, y, z] = [0, 1, 2].map((axis) => (points[0][axis] + points[1][axis] + points[2][axis]) / 3);
    expect(Math.min(x, y, z, 1 - x - y - z)).toBeGreaterThan(1e-6);
  }
});
