import { expect, test } from 'vitest';
import { loadObj, TRIANGLE } from './samples.ts';

const using = (name, names = 'a.mtl') => `mtllib ${names}\n${TRIANGLE}usemtl ${name}\nf 1 2 3\n`;
const load = (statements, approximate = false) =>
  loadObj(using('m'), { libraries: { 'a.mtl': `newmtl m\n${statements.replaceAll('; ', '\n')}` }, approximate });
const diffuse = (grey) => ({ type: 'diffuse', color: [grey, grey, grey] });
const metal = (grey, fuzz) => ({ type: 'fuzzy-metal', color: [grey, grey, grey], fuzz });
const glass = (ior) => ({ type: 'glass', ior });

test.each([
  ['Kd 0.1 0.2 0.3 # blue', { type: 'diffuse', color: [0.1, 0.2, 0.3], emission: [0, 0, 0] }],
  ['', diffuse(0.6)],
  ['kd .5', diffuse(0.5)],
  ['Kd .5; Ka 20 20 20; Ks 0 0 0; Ns 10; Ni 1.5; d 1; Tr 1; Tf 1 1 1; illum 2; map_Ka a.png; map_Kd', diffuse(0.5)],
  ['Kd .5; Ks .5; illum 1', diffuse(0.5)],
  ['Kd .5; illum 4; Tf 1 1 1; Ni 1.00', diffuse(0.5)],
  ['Kd .5; illum 3; Ks 0', diffuse(0.5)],
  ['Kd .5; Pr .5; Pm 0; Ps 0; Pc 0; Pcr .03; aniso 0', diffuse(0.5)],
  ['Kd 0; Ke 17 12 4', { ...diffuse(0), emission: [17, 12, 4], emitsBothSides: true }],
  ['Kd 0; Ks .9; illum 3', metal(0.9, 0)],
  ['Ks .9; Ns 1000; illum 5', metal(0.9, 0)],
  ['Kd 0; Ks 1; Tf 1 1 1; Ni 1.33; illum 7', glass(1.33)],
  ['Ni 1.5; d 0; illum 4', glass(1.5)],
])('%j maps without a stand-in', async (statements, material) => {
  expect((await load(statements)).materials).toMatchObject([material]);
});

test.each([
  ['map_Kd -s 2 2 1 old oak.png; Kd .5', 'a texture', diffuse(0.5)],
  ['bump a.png', 'a texture', diffuse(0.6)],
  ['Ks .5; Kd .2', 'a glossy highlight', diffuse(0.2)],
  ['Ks .5; Kd 0; Ns 30', 'a glossy highlight', metal(0.5, 0.25)],
  ['Ks .9; Kd .01; illum 5', 'a mirror over a diffuse colour', metal(0.9, 0)],
  ['Pr .3; Ks .9; illum 3', 'a rough mirror', metal(0.9, 0.3)],
  ['d .5', 'transparency', diffuse(0.6)],
  ['Tr .5', 'transparency', diffuse(0.6)],
  ['Tf .5; Kd .2; illum 4', 'transparency', diffuse(0.2)],
  ['Tf 1 0 0; Ni 1.4; illum 7', 'tinted glass', glass(1.4)],
  ['Kd .8; d 0; Ni 1.4; illum 9', 'a diffuse layer on glass', glass(1.4)],
  ['illum 7', 'glass without an index', glass(1.5)],
  ['Pm 1; Pr .2; Kd .7', 'a metallic layer', metal(0.7, 0.2)],
  ['Pc 1', 'a clear coat', diffuse(0.6)],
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
