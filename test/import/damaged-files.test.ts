import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../src/io/input-error.ts';
import { ENCODINGS, faceElement, list, loadObj, loadPly, SQUARE_ROWS, vertexElement, writePly } from './samples.ts';

const OBJ = `mtllib a.mtl\nv 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nv 1 1 1\nvt 0 1\nvn 0 0 1\ns 1\nf 1 2 3 4 5
usemtl a\nf 1/1/1 2/1/1 -1/1/1\nusemtl b\ns off\nf 1 2 3 4\n`;
const MTL = 'newmtl a\nKd .5 .5 .5\nKs 1\nNs 9\nKe 1 2 3\nillum 3\nnewmtl b\nNi 1.5\nd 0\nTf 1 1 1\nillum 7\n';
const WORDS = ['', ' ', '\n', '\r', '\\', '#', '/', '-', '0', '9', '.', 'e38', 'e999', '99999999999', '\0', '\xff'];

const damaged = (source) => {
  const text = Buffer.from(source).toString('latin1');
  const insertion = fc.oneof(fc.constantFrom(...WORDS), fc.nat(255).map(String.fromCharCode));
  const edit = fc.tuple(fc.noBias(fc.nat(text.length)), fc.nat(3), insertion);
  const apply = (before, [at, removed, inserted]) => before.slice(0, at) + inserted + before.slice(at + removed);
  return fc
    .array(edit, { minLength: 1, maxLength: 3 })
    .map((edits) => Buffer.from(edits.reduce(apply, text), 'latin1'));
};

function expectSound({ positions, normals, indices, materials, triangleMaterials = [] }) {
  expect(indices.length > 0 && indices.length % 3 === 0).toBe(true);
  expect(indices.every((index) => 3 * index < positions.length)).toBe(true);
  expect([...positions, ...(normals ?? [])].every(Number.isFinite)).toBe(true);
  expect((normals ?? positions).length).toBe(positions.length);
  expect(triangleMaterials.every((index) => index < materials.length)).toBe(true);
  for (const { color = [], fuzz = 0, ior = 1, emission } of materials) {
    expect([...color, fuzz].every((value) => value >= 0 && value <= 1)).toBe(true);
    expect([...emission, ior].every((value) => value >= 0 && value < Infinity)).toBe(true);
  }
}

test.each([
  ['OBJ', OBJ, (bytes, approximate) => loadObj(bytes, { libraries: { 'a.mtl': MTL }, approximate })],
  ['MTL', MTL, (bytes, approximate) => loadObj(OBJ, { libraries: { 'a.mtl': bytes }, approximate })],
  ...ENCODINGS.map((encoding) => [
    `${encoding} PLY`,
    writePly(encoding, [...vertexElement(4), ...faceElement(2)], [...SQUARE_ROWS, list(0, 1, 2, 3, 1), list(0, 1, 2)]),
    async (bytes, approximate) => loadPly(bytes, { approximate }),
  ]),
])('a damaged %s file gives a sound mesh or an InputError that names a file', async (_, source, load) => {
  const property = fc.asyncProperty(damaged(source), fc.boolean(), (bytes, approximate) =>
    load(bytes, approximate).then(expectSound, (error) => {
      expect(error).toBeInstanceOf(InputError);
      expect(error.message).toMatch(/^a\.(obj|mtl|ply):/);
    }),
  );
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});
