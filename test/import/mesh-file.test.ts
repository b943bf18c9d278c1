import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { InputError } from '../../src/io/input-error.ts';
import { readInput, resolveAsset } from '../../src/io/read-input.ts';
import { isMeshFile, readMeshFile } from '../../src/scene/import/mesh-file.ts';
import { TRIANGLE } from './samples.ts';

const folder = mkdtempSync(join(tmpdir(), 'etalon-'));
const scene = join(folder, 'scene.json');
const STRICT = { approximate: false, geometryOnly: false };
afterAll(() => rmSync(folder, { recursive: true }));

function write(name, text = name) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

test('a mesh file is known by its extension, in any letter case', async () => {
  expect(['a.obj', 'A.PLY', 'obj', 'a.obj.json'].map(isMeshFile)).toEqual([true, true, false, false]);
  await expect(readMeshFile('a.stl', STRICT)).rejects.toThrow("a.stl: a mesh file's name must end in .obj or .ply");
});

test('an OBJ file finds its library by a path written on Windows', async () => {
  write('My Looks/Oak.mtl', 'newmtl oak\nKd .1 .2 .3');
  const path = write('meshes/A.OBJ', `mtllib ..\\my looks\\OAK.MTL\n${TRIANGLE}usemtl oak\nf 1 2 3`);
  for (const given of [path, relative('.', path)]) {
    expect((await readMeshFile(given, STRICT)).mesh.materials).toMatchObject([{ color: [0.1, 0.2, 0.3] }]);
  }
});

test('a name is found whichever way its accents are composed', async () => {
  write('che\u0302ne.mtl', 'oak');
  expect(readFileSync(await resolveAsset(scene, 'ch\u00eane.mtl'), 'utf8')).toBe('oak');
});

test('an exact name wins, and an inexact one must match only one file', async () => {
  const paths = [write('twins/a.ply'), write('twins/A.ply')];
  expect(await resolveAsset(scene, 'twins/A.ply')).toBe(paths[1]);
  // A file system that ignores letter case holds only one of the two.
  const expected = readdirSync(dirname(paths[0])).length === 2 ? /could mean .*A\.ply or .*a\.ply/ : /a\.PLY$/;
  expect(await resolveAsset(scene, 'twins/a.PLY').catch(String)).toMatch(expected);
});

test.each([
  ['lost.ply', 'cannot find "lost.ply"'],
  ['a\0.ply', 'cannot find'],
  ['file:///a.ply', '"file:///a.ply" is a URL'],
])('the asset %j is refused in the name of the file that wants it', async (name, reason) => {
  await expect(resolveAsset(scene, name)).rejects.toThrow(`${scene}: ${reason}`);
});

test('a missing file, a directory and a file over 2 GiB are bad input', async () => {
  const huge = write('huge.ply');
  truncateSync(huge, 2 ** 31);
  await expect(readInput(scene)).rejects.toEqual(new InputError('no such file', { file: scene }));
  await expect(readInput(folder)).rejects.toThrow('expected a file, found a directory');
  await expect(readInput(huge)).rejects.toThrow('the limit is 2 GiB');
});
