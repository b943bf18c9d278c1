import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadMaterial, loadObj, near, TRIANGLE } from './samples.ts';

const using = (name, names = 'a.mtl') => `mtllib ${names}\n${TRIANGLE}usemtl ${name}\nf 1 2 3\n`;
const load = (statements, approximate = false) => loadMaterial(statements, { approximate });
const diffuse = (grey) => ({ type: 'diffuse', color: [grey, grey, grey] });
const metal = (grey, alpha) => ({ type: 'conductor', color: near(grey, grey, grey), alpha: near(alpha, alpha) });
const glass = (ior) => ({ type: 'dielectric', ior, color: [1, 1, 1], specularColor: [1, 1, 1], alpha: [0, 0] });
const blend = (first, second, weight) => ({ type: 'blend', materials: [first, second], weight: near(weight)[0] });
const gltf = (inputs) => ({ type: 'metallic-roughness', ...inputs });

test.each([
  ['Kd 0.1 0.2 0.3 # blue', { type: 'diffuse', color: [0.1, 0.2, 0.3], emission: [0, 0, 0] }],
  ['', diffuse(0.6)],
  ['kd .5', diffuse(0.5)],
  ['Kd .5; Ka 20 20 20; Ks 0 0 0; Ns 10; Ni 1.5; d 1; Tr 1; Tf 1 1 1; illum 2; map_Ka a.png; map_Kd', diffuse(0.5)],
  ['Kd .5; Ks .5; illum 1', diffuse(0.5)],
  ['Kd .5; illum 4; Tf 1 1 1; Ni 1.00', diffuse(0.5)],
  ['Kd .5; illum 3; Ks 0', diffuse(0.5)],
  ['Kd .5; Ks 0; Pr .5; Pm 0; Ps 0; Pc 0; Pcr .03; aniso 0', diffuse(0.5)],
  ['Kd 0; Ke 17 12 4', { ...diffuse(0), emission: [17, 12, 4], emitsBothSides: true }],
  ['Kd 0; Ks .9; illum 3', metal(0.9, 0)],
  ['Ks .9; Ns 1000; illum 5', metal(0.9, 0)],
  ['Kd 0; Ks 1; Tf 1 1 1; Ni 1.33; illum 7', glass(1.33)],
  ['Ni 1.5; d 0; illum 4', glass(1.5)],
  ['Kd 0; Ks .5; Ns 30', { ...metal(0.5, 0.25), distribution: 'beckmann' }],
  ['Kd .25; Ks .5; Ns 30', blend(diffuse(0.75), metal(0.75, 0.25), 2 / 3)],
  ['Kd .25; Ks .5; Ns 30; illum 3', blend(diffuse(0.75), metal(0.75, 0), 2 / 3)],
  ['Kd .5; Ks 1; illum 5', blend(diffuse(1), metal(1, 0), 2 / 3)],
  ['Kd .8; Ks .5; Ns 30', { ...diffuse(0.8), type: 'plastic', specularColor: [0.5, 0.5, 0.5], alpha: 0.25, ior: 1.5 }],
  ['Pr .3; Ks .9; illum 3', { ...metal(0.9, 0.09), distribution: 'ggx' }],
  ['d .25', { ...diffuse(0.6), opacity: 0.25 }],
  ['Tr .25', { ...diffuse(0.6), opacity: 0.75 }],
  ['d 0', { opacity: 0 }],
  ['Kd .2; d .5; Tf .5; Ni 1; illum 4', { ...diffuse(0.2), opacity: 0.5 }],
  ['Tf 1 .25 0; Ni 1.4; illum 7', { ...glass(1.4), color: [1, 0.5, 0] }],
  ['Ks .5 .25 0; Pr .5; Ni 1.4; illum 6', { ...glass(1.4), specularColor: [1, 0.5, 0], alpha: [0.25, 0.25] }],
  ['Kd .8; d 0; Ni 1.4; illum 9', glass(1.4)],
  ['Kd .8; d .25; Ni 1.4; illum 9', blend(glass(1.4), diffuse(1), 0.2)],
  ['Pm 1; Pr .2; Kd .7', gltf({ color: [0.7, 0.7, 0.7], metallic: 1, roughness: 0.2 })],
  ['Pr .5', gltf({ metallic: 0, roughness: 0.5, ior: 1.5, specular: 1, specularColor: [1, 1, 1], transmission: 0 })],
  ['Pc .5; Pcr .1; Ns 30; Ks .25', gltf({ clearcoat: 0.5, clearcoatRoughness: 0.1, roughness: 0.5 })],
])('%j maps without a stand-in', async (statements, material) => {
  expect((await load(statements)).materials).toMatchObject([material]);
});

test('glass is not cut out by the d that marks it', async () => {
  expect((await load('Ni 1.5; d 0; illum 4')).materials[0]).not.toHaveProperty('opacity');
});

test('a mirror over a diffuse colour reflects Kd and Ks, scaled alike if they pass 1', async () => {
  const color = fc.array(
    fc.integer({ min: 1, max: 100 }).map((n) => n / 100),
    { minLength: 3, maxLength: 3 },
  );
  const property = fc.asyncProperty(color, color, async (kd, ks) => {
    const [{ materials, weight }] = (await load(`Kd ${kd.join(' ')}; Ks ${ks.join(' ')}; illum 3`)).materials;
    const excess = Math.max(1, Math.max(...kd) + Math.max(...ks));
    expect(materials[0].color.map((value) => excess * value * (1 - weight))).toEqual(near(...kd));
    expect(materials[1].color.map((value) => excess * value * weight)).toEqual(near(...ks));
    expect(Math.max(...materials[0].color, ...materials[1].color)).toBeLessThanOrEqual(1);
  });
  await fc.assert(property, { seed: 1 });
});

/** Each row is what Blender 3.4 wrote for a Principled BSDF with these inputs, but the last, which is edited. */
test.each([
  [
    'Ns 250; Ka 1; Kd .8; Ks .5; Ni 1.45; d 1; illum 2',
    gltf({ roughness: 0.5, metallic: 0, specularColor: [1, 1, 1] }),
  ],
  ['Ns 640; Ka .7; Kd .8; Ks .5; Ni 1.45; d 1; illum 3', gltf({ roughness: near(0.2)[0], metallic: 0.7 })],
  ['Ns 250; Ka 1; Kd .8; Ks .5; Ni 1.45; d .5; illum 9', gltf({ metallic: 0, transmission: 0, opacity: 0.5 })],
  ['Ns 250; Ka 1; Kd .8; Ks .5; Ni 1.45; d .5; illum 6', gltf({ metallic: 1, opacity: 0.5 })],
  ['Kd .8; Ks .5; Ni 1.45; d 1; illum 2; Pr 0; Pm 0; Tf 1 1 1', gltf({ transmission: 1, volume: true, ior: 1.45 })],
  ['Kd 0; Ks .9; illum 3', metal(0.9, 0)],
])("%j in a library from Blender means what Blender's inputs did", async (statements, material) => {
  const header = "\ufeff# Blender 3.4.1 MTL File: 'None'\n";
  expect((await loadMaterial(statements, { header })).materials).toMatchObject([material]);
});

test.each([
  ['disp a.png', 'a kind of map', diffuse(0.6)],
  ['refl -type sphere a.png', 'a kind of map', diffuse(0.6)],
  ['Tr 1', 'a value that means invisible to some exporters', diffuse(0.6)],
  ['Tf .5; Kd .2; illum 4', 'a filter without glass', diffuse(0.2)],
  ['Tf 0; Ni 1.4; illum 7', 'glass that lets no light through', glass(1.4)],
  ['Pm 1; Ni 1.4; illum 7', 'metal or a coat on glass', glass(1.4)],
  ['illum 7', 'glass without an index', glass(1.5)],
  ['Ps 1', 'a sheen', diffuse(0.6)],
  ['aniso .5; Pr .5', 'anisotropy', gltf({})],
  ['Kd 255 255 255', 'a reflectance above 1', diffuse(1)],
  ['Kd spectral a.rfl', 'a value that is not plain numbers', diffuse(0.6)],
  ['Kq 1', 'an unknown statement', diffuse(0.6)],
])('%j is refused as %s, or gets a stand-in and one sentence', async (statements, name, standIn) => {
  const problem = `a.mtl:2:1: material "m" has ${name}`;
  await expect(load(statements)).rejects.toThrow(new RegExp(`^${problem}.*--approximate`));
  const { materials, approximations } = await load(statements, true);
  expect(materials).toMatchObject([standIn]);
  expect(approximations).toEqual([expect.stringContaining(problem)]);
});

test.each(['Kd -1 0 0', 'Kd nan', 'Kd 1 1', 'Kd 1 1 1 1', 'Ke 1e30', 'd 2', 'illum 2.5', 'illum 11', 'Ni 0; illum 7'])(
  '%j has no stand-in',
  async (statements) => {
    await expect(load(statements, true)).rejects.toThrow(/^a\.mtl:2:\d+: /);
  },
);

test('faults in an unused material do no harm', async () => {
  expect((await load('Kd .5; newmtl unused; Kd nan; map_Kd a.png')).materials).toMatchObject([diffuse(0.5)]);
});

test('a name may be defined twice in one file only if both agree', async () => {
  expect((await load('Kd .5; newmtl m; Kd .5')).materials).toMatchObject([diffuse(0.5)]);
  await expect(load('Kd .5; newmtl m; Kd .2')).rejects.toThrow('a.mtl:3:1: material "m" is defined again');
});

test('libraries and materials may have spaces in their names, and the first library wins', async () => {
  const libraries = { 'my a.mtl': 'newmtl x', 'b.MTL': 'newmtl old oak\nKd .5', 'c d.mtl': 'newmtl old oak\nKd 1' };
  const { materials } = await loadObj(using('old oak', 'my a.mtl b.MTL "c d.mtl"'), { libraries });
  expect(materials).toMatchObject([diffuse(0.5)]);
});

test('each triangle has the material that was current at its face', async () => {
  const source = `${TRIANGLE}v 1 1 0\nf 1 2 3\nusemtl unused\nusemtl a\nf 1 2 4 3\nusemtl b\nf 1 2 3
usemtl a\nf 1 2 3\nusemtl (null)\nf 1 2 3\nmtllib a.mtl`;
  const mesh = await loadObj(source, { libraries: { 'a.mtl': 'newmtl b\nKd .2\nnewmtl a\nKd .1' } });
  expect([...mesh.triangleMaterials].map((i) => mesh.materials[i].color[0])).toEqual([0.6, 0.1, 0.1, 0.2, 0.1, 0.6]);
});

test.each([
  [{}, 'a.obj:1:1: the material library is not readable: cannot find "a.mtl"'],
  [{ 'a.mtl': 'newmtl other' }, 'a.obj:5:1: material "m" is not defined in a.mtl'],
])('a material that cannot be found is refused, or grey (%#)', async (libraries, problem) => {
  await expect(loadObj(using('m'), { libraries })).rejects.toThrow(problem);
  expect(await loadObj(using('m'), { libraries, approximate: true })).toMatchObject({
    materials: [diffuse(0.6)],
    approximations: [expect.stringContaining(problem)],
  });
});

test('a library is not needed when no face names a material', async () => {
  expect((await loadObj(using(''))).approximations).toEqual([]);
});
