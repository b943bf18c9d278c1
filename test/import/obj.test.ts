import fc from 'fast-check';
import { expect, test } from 'vitest';
import { byCorner, LINEAR_128, LINEAR_HALF, loadObj, near, TRIANGLE } from './samples.ts';

test('negative indices count back from the latest vertex', async () => {
  const mesh = await loadObj(`${TRIANGLE}f -3 -2 -1\nv 0 0 1\nv 1 0 1\nv 0 1 1\nf -3 -2 -1\n`);
  expect([...mesh.indices]).toEqual([0, 1, 2, 3, 4, 5]);
  expect([...mesh.positions]).toEqual([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 1, 0, 1, 1]);
});

const PLAIN = `${TRIANGLE}f 1 2 3\n`;

test.each([
  ['CRLF', PLAIN.replaceAll('\n', '\r\n')],
  ['CR', PLAIN.replaceAll('\n', '\r')],
  ['tabs', PLAIN.replaceAll(' ', ' \t').replaceAll('\n', '\t\n\t')],
  ['a byte-order mark', `\ufeff${PLAIN}`],
  ['no final newline', PLAIN.trimEnd()],
  ['comments', `# C:\\models\\\n${PLAIN.replaceAll('\n', '# note\n\n')}`],
  ['continued lines', `${TRIANGLE}g a \\\n b\nf 1 \\\r\n2\\ \n 3`],
  ['faces first', `f 1 2 3\n${TRIANGLE}`],
  ['weights and white vertices', 'v 0 0 0 1\nv 1 0 0 1 1 1\nv 0 1 0 1 1 1 1\nf 1 2 3'],
  ['groups, lines and points', `o a b\ng\ns off\nl 1 2\np 1\n${PLAIN}`],
  ['texture coordinates', `${TRIANGLE}vt 0\nvt 0 1\nvt 0 1 0\nf 1/1 2/-1 3/2`],
  ['empty fields', `${TRIANGLE}f 1// 2/ 3//`],
])('a triangle written with %s is the same triangle', async (_, source) => {
  const mesh = await loadObj(source);
  expect(byCorner(mesh, mesh.positions).flat()).toEqual([0, 0, 0, 1, 0, 0, 0, 1, 0]);
  expect(mesh.normals).toBeUndefined();
  expect(mesh.colors).toBeUndefined();
});

test('a vertex far from the origin keeps its millimetres', async () => {
  expect((await loadObj(`v 6378137.001 0 0\n${PLAIN}`)).positions[0]).toBe(6378137.001);
});

test('each corner keeps its own position and normal, and equal corners share a vertex', async () => {
  const index = fc.integer({ min: 1, max: 6 });
  const faces = fc.array(fc.array(fc.tuple(index, index), { minLength: 3, maxLength: 3 }), { minLength: 1 });
  const lists = [1, 2, 3, 4, 5, 6].map((n) => `v ${n} 0 0\nvn 0 ${n} 0\nvt 0 0\n`).join('');
  const property = fc.asyncProperty(faces, fc.constantFrom('//', '/1/'), async (faces, gap) => {
    const lines = faces.map((face) => `f ${face.map((corner) => corner.join(gap)).join(' ')}`);
    const mesh = await loadObj(lists + lines.join('\n'));
    expect(byCorner(mesh, mesh.positions)).toEqual(faces.flat().map(([v]) => [v, 0, 0]));
    expect(byCorner(mesh, mesh.normals)).toEqual(faces.flat().map(([, n]) => [0, n, 0]));
    expect(new Set(mesh.indices).size).toBe(new Set(faces.flat().map(String)).size);
  });
  await fc.assert(property, { seed: 1 });
});

test('a mesh without vt or colours holds nothing for them', async () => {
  expect(Object.keys(await loadObj(`vt 0 0\n${PLAIN}`))).toEqual([
    'positions',
    'indices',
    'materials',
    'approximations',
  ]);
});

test('each corner keeps its colour and its uv, with v flipped, and equal corners share a vertex', async () => {
  const index = fc.integer({ min: 1, max: 4 });
  const corner = fc.tuple(index, fc.oneof(index, fc.constant('')), index);
  const faces = fc.array(fc.array(corner, { minLength: 3, maxLength: 3 }));
  const lists = [1, 2, 3, 4].map((n) => `v ${n} 0 0 0 0 0 ${n / 4}\nvn 0 ${n} 0\nvt ${n} ${n / 4}\n`).join('');
  const property = fc.asyncProperty(faces, faces, async (before, after) => {
    const all = [...before, Array(3).fill([1, 2, 3]), ...after];
    const mesh = await loadObj(lists + all.map((face) => `f ${face.map((at) => at.join('/')).join(' ')}`).join('\n'));
    const corners = all.flat();
    expect(byCorner(mesh, mesh.positions)).toEqual(corners.map(([v]) => [v, 0, 0]));
    expect(byCorner(mesh, mesh.colors, 4)).toEqual(corners.map(([v]) => [0, 0, 0, v / 4]));
    expect(byCorner(mesh, mesh.uvs, 2)).toEqual(corners.map(([, t]) => [Number(t), 1 - t / 4]));
    expect(byCorner(mesh, mesh.normals)).toEqual(corners.map(([, , n]) => [0, n, 0]));
    expect(new Set(mesh.indices).size).toBe(new Set(corners.map(String)).size);
  });
  await fc.assert(property, { seed: 1 });
});

test.each([
  ['1 .5 0', [1, LINEAR_HALF, 0, 1]],
  ['255 128 0', [1, LINEAR_128, 0, 1]],
  ['1 .5 0 .5', [1, LINEAR_HALF, 0, 0.5]],
])('the vertex colour %j is sRGB, is shown, and leaves other vertices white', async (written, color) => {
  const mesh = await loadObj(`v 0 0 0\nv 1 0 0 ${written}\nv 0 1 0\nf 1 2 3`);
  expect([...mesh.colors]).toEqual(near(1, 1, 1, 1, ...color, 1, 1, 1, 1));
  expect(mesh.materials).toMatchObject([{ color: [1, 1, 1], maps: { color: [{ type: 'vertex-colors' }] } }]);
});

test('a vertex colour above white is refused, or clamped', async () => {
  const source = `${PLAIN}v 0 0 0 1.5 0 0`;
  await expect(loadObj(source)).rejects.toThrow('a.obj:5:1: colours brighter than white');
  expect([...(await loadObj(source, { approximate: true })).colors.slice(12)]).toEqual([1, 0, 0, 1]);
});

/** Two unit squares that face +z and +y, and meet on the x axis. */
const fold = (first, second) => `v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1
${first}\nf 1 2 3 4\n${second}\nf 1 5 6 2`;
const HALFWAY = [0, Math.fround(Math.SQRT1_2), Math.fround(Math.SQRT1_2)];

test.each([
  ['s 1', '', HALFWAY, HALFWAY],
  ['s 1', 's 2', [0, 0, 1], [0, 1, 0]],
  ['s 1', 's off', [0, 0, 1], [0, 0, 0]],
  ['s 0', 's 7', [0, 0, 0], [0, 1, 0]],
])('faces under "%s" and "%s" have normals %j and %j where they meet', async (first, second, one, other) => {
  const mesh = await loadObj(fold(first, second));
  const normals = byCorner(mesh, mesh.normals);
  expect([normals[0], normals[6]]).toEqual([one, other]);
});

test('a seam in the texture is no crease', async () => {
  const mesh = await loadObj(fold('vt 0 0\nvt 1 1\ns 1', '').replace('f 1 2', 'f 1/1 2').replace('f 1 5', 'f 1/2 5'));
  const normals = byCorner(mesh, mesh.normals);
  expect([normals[0], normals[6]]).toEqual([HALFWAY, HALFWAY]);
  expect(mesh.indices[0]).not.toBe(mesh.indices[6]);
});

test('given normals win over a smoothing group, and opposed faces smooth to flat', async () => {
  const mesh = await loadObj(`${TRIANGLE}vn 1 0 0\ns 1\nf 1//1 2//1 3//1\nf 1 2 3\nf 3 2 1`);
  expect(byCorner(mesh, mesh.normals)).toEqual([...Array(3).fill([1, 0, 0]), ...Array(6).fill([0, 0, 0])]);
});

test.each([
  ['f 1 2 4', 'a.obj:4:7: index 4 is out of range; the file has 3 "v" statements'],
  ['f 1 2 4294967297', 'a.obj:4:7: index 4294967297 is out of range'],
  ['f 0 1 2', 'a.obj:4:3: index 0 is out of range; OBJ counts from 1'],
  ['f -4 1 2', 'a.obj:4:3: index -4 is out of range'],
  ['f 1/1 2/1 3/1', 'a.obj:4:3: index 1 is out of range; the file has 0 "vt"'],
  ['f 1//1 2//1 3//1', 'a.obj:4:3: index 1 is out of range; the file has 0 "vn"'],
  ['vn 0 0 1\nf 1//1 2 3', 'a.obj:5:11: only some corners'],
  ['f 1 2', 'a.obj:4:6: a face needs at least 3 corners'],
  ['f 1 2 3.5', 'a.obj:4:7: expected a corner'],
  ['v 1 2', 'a.obj:4:6: expected a finite number such as -1.5, found the end of the file; is it cut off?'],
  ['v 1 NaN 2', 'a.obj:4:5: expected a finite number such as -1.5, found "NaN"'],
  ['v 1 1e999 2', 'a.obj:4:5: a coordinate is Infinity'],
  ['vn 1e39 0 0', 'a.obj:4:4: a coordinate is 1e+39'],
  ['v 1 2 3 4 5', 'a.obj:4:1: a vertex has 3, 4, 6 or 7 numbers, not 5'],
  ['v 0 0 0 1 -1 0', 'a.obj:4:11: a colour is -1'],
  ['v 0 0 0 1 1 1 1 1', 'a.obj:4:1: a vertex has 3, 4, 6 or 7 numbers, not 8'],
  ['vt 0 1e39', 'a.obj:4:6: a coordinate is 1e+39'],
  ['vt 0 x', 'a.obj:4:6: expected a finite number'],
  ['<html>', 'a.obj:4:1: expected an OBJ statement'],
  ['l 1 2', 'a.obj: the file has no faces'],
])('%j is refused with its place', async (line, message) => {
  await expect(loadObj(TRIANGLE + line, { approximate: true })).rejects.toThrow(message);
});

test.each([
  ['cstype bezier', 'free-form curves and surfaces, such as "cstype",'],
  ['call other.obj', 'unknown statements, such as "call",'],
])('%j is refused by name, or left out with one sentence', async (line, name) => {
  const source = `${PLAIN}${line}\n${line}`;
  await expect(loadObj(source)).rejects.toThrow(`a.obj:5:1: ${name} are not supported; with --approximate`);
  expect((await loadObj(source, { approximate: true })).approximations).toEqual([
    `a.obj:5:1: ${name} are not supported; they are left out.`,
  ]);
});

test('a face may have 65536 corners and no more', async () => {
  const face = `${TRIANGLE}f${' 1'.repeat(65_536)}`;
  expect((await loadObj(face)).indices.length).toBe(3 * 65_534);
  await expect(loadObj(`${face} 1`)).rejects.toThrow('this face has 65537 corners');
});

test('geometry alone needs no materials, but keeps its uvs and colours, and needs its free-form surfaces', async () => {
  const source = `mtllib lost.mtl\nusemtl a\n${PLAIN}v 0 0 0 1 0 0\nvt 0 0\nf 1/1 2/1 4/1\n`;
  const kept = { uvs: expect.any(Float32Array), colors: expect.any(Float32Array), approximations: [] };
  expect(await loadObj(source, { geometryOnly: true })).toMatchObject(kept);
  await expect(loadObj(`${source}surf 0 1`, { geometryOnly: true })).rejects.toThrow('free-form');
});
