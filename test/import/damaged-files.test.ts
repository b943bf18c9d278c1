import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../src/io/input-error.ts';
import {
  ENCODINGS,
  faceElement,
  list,
  loadObj,
  loadPly,
  SQUARE_ROWS,
  typed,
  vertexElement,
  writePly,
} from './samples.ts';

const OBJ = `mtllib a.mtl\nv 0 0 0\nv 2 1 0\nv 4 0 0 1 .5 0\nv 2 3 0\nv 1 1 1\nvt 0 1\nvn 0 0 1\ns 1\nf 1 2 3 4 5
usemtl a\nf 1/1/1 2/1/1 -1/1/1\nusemtl b\ns off\nf 1 2 3 4\nusemtl c\nf 1 2 3\n`;
const MTL = `newmtl a\nKd .5 .5 .5\nKs .4\nNs 9\nKe 1 2 3\nillum 2\nmap_Kd -s 2 2 1 -o .5 -clamp on a.png
map_Ns -mm .1 2 -imfchan g grey.png\nbump -bm 2 grey.png\nnewmtl b\nNi 1.5\nd .5\nKd .1\nTf 1 .5 1\nillum 7
newmtl c\nPr .5\nPm 1\nPc 1\nmap_d leaf.png\nnorm normals.png\n`;
const PAINTED_PLY = [
  [
    ...[...vertexElement(4), 'property float s', 'property float t', 'property float red'],
    ...[...faceElement(1), 'property list uchar int texcoord', 'property uchar green'],
  ],
  [
    ...SQUARE_ROWS.map((row) => [...row, ...typed('float', 0.5, 1, 1)]),
    [...list(0, 1, 2), ...list(0, 0, 1, 0, 1, 1), ['uchar', 9]],
  ],
];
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

const isFraction = (value) => value >= 0 && value <= 1;

function expectSoundLayer(layer) {
  const { color = [], alpha = 0, weight = 0, opacity = 1, metallic = 0, roughness = 0, ior = 1, emission = [] } = layer;
  expect([color, alpha, weight, opacity, metallic, roughness].flat().every(isFraction)).toBe(true);
  expect([...emission, ior].every((value) => value >= 0 && value < Infinity)).toBe(true);
  const images = [...Object.values(layer.maps ?? {}).flat(), layer.relief?.texture].filter((map) => map?.image);
  for (const { transform, image } of images) {
    expect([...transform, layer.relief?.scale ?? 1].map(Math.fround).every(Number.isFinite)).toBe(true);
    expect(image.texels instanceof Uint8Array || image.texels.every(isFraction)).toBe(true);
  }
  layer.materials?.forEach(expectSoundLayer);
}

function expectSound({ positions, normals, uvs, colors, indices, materials, triangleMaterials = [] }) {
  expect(indices.length > 0 && indices.length % 3 === 0).toBe(true);
  expect(indices.every((index) => 3 * index < positions.length)).toBe(true);
  expect([...positions, ...(normals ?? []), ...(uvs ?? [])].every(Number.isFinite)).toBe(true);
  expect((colors ?? []).every(isFraction)).toBe(true);
  const counts = [normals?.length / 3, uvs?.length / 2, colors?.length / 4];
  expect(counts.every((count) => Number.isNaN(count) || 3 * count === positions.length)).toBe(true);
  expect(triangleMaterials.every((index) => index < materials.length)).toBe(true);
  materials.forEach(expectSoundLayer);
}

const loadAnyPly = async (bytes, approximate) => loadPly(bytes, { approximate });

test.each([
  ['OBJ', OBJ, (bytes, approximate) => loadObj(bytes, { libraries: { 'a.mtl': MTL }, approximate })],
  ['MTL', MTL, (bytes, approximate) => loadObj(OBJ, { libraries: { 'a.mtl': bytes }, approximate })],
  ...ENCODINGS.flatMap((encoding) => [
    [
      `${encoding} PLY`,
      writePly(
        encoding,
        [...vertexElement(4), ...faceElement(2)],
        [...SQUARE_ROWS, list(0, 1, 2, 3, 1), list(0, 1, 2)],
      ),
      loadAnyPly,
    ],
    [`${encoding} painted PLY`, writePly(encoding, ...PAINTED_PLY), loadAnyPly],
  ]),
])('a damaged %s file gives a sound mesh or an InputError that names a file', async (_, source, load) => {
  expectSound(await load(source, false));
  const property = fc.asyncProperty(damaged(source), fc.boolean(), (bytes, approximate) =>
    load(bytes, approximate).then(expectSound, (error) => {
      expect(error).toBeInstanceOf(InputError);
      expect(error.message).toMatch(/^a\.(obj|mtl|ply):/);
    }),
  );
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});
