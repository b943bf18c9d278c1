import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { InputError, loadScene, render } from '../../dist/src/index.js';
import { damagedCopies } from '../image/damaged-copies.ts';
import { asciiPly, loadWorld, pfm, TRIANGLE } from '../import/pbrt/load.ts';
import { temporaryFolder } from '../temporary-folder.ts';

const SCENE = `Option "bool disablepixeljitter" false LookAt 0 1 5 0 0 0 0 1 0
Camera "perspective" "float fov" 40 "float lensradius" 0.1 "float focaldistance" 5 "float screenwindow" [ -2 2 -2 2 ]
Film "rgb" "integer xresolution" 4 "integer yresolution" 4 "float iso" 200 "float cropwindow" [ 0 1 0 1 ]
PixelFilter "gaussian" "float sigma" 0.4 Sampler "stratified" "integer xsamples" 1 Integrator "path" "integer maxdepth" 3
WorldBegin LightSource "infinite" "string filename" "a.pfm" "float illuminance" 2
LightSource "spot" "blackbody I" 3000 "point3 from" [ 0 3 0 ] "float coneangle" 40 "float power" 9
LightSource "distant" "spectrum L" [ 400 1 700 2 ] "point3 to" [ 0 -1 0 ]
Texture "i" "float" "imagemap" "string filename" "a.pfm" "float scale" 0.5 "float uscale" 2 "bool invert" true
Texture "c" "spectrum" "checkerboard" "rgb tex1" [ 1 0.5 0 ] "float vscale" 4
Texture "s" "spectrum" "scale" "texture tex" "c" "float scale" 0.9
Texture "x" "float" "mix" "float tex1" 0.1 "float amount" 0.3
MakeNamedMaterial "a" "string type" "diffuse" "texture reflectance" "s" "texture displacement" "i"
MakeNamedMaterial "b" "string type" "conductor" "spectrum eta" "metal-Au-eta" "texture roughness" "i"
Material "mix" "string materials" [ "a" "b" ] "texture amount" "x"
ObjectBegin "o" Rotate 30 0 1 0 ${TRIANGLE} "normal N" [ 0 0 1 0 0 1 0 0 1 ] "integer indices" [ 0 1 2 ]
Shape "sphere" "float radius" 0.5 "float zmax" 0.4 ObjectEnd Scale 1 2 1 ObjectInstance "o"
AttributeBegin Attribute "shape" "float alpha" 0.5 AreaLightSource "diffuse" "rgb L" [ 1 2 3 ] "float power" 5
Material "dielectric" "float eta" 1.4 "float uroughness" 0.2 "string normalmap" "a.pfm" Include "part.pbrt"
Shape "disk" "float height" 1 Shape "bilinearmesh" "point3 P" [ 0 0 0 1 0 0 0 1 0 1 1 0 ] AttributeEnd
Material "coateddiffuse" "rgb reflectance" [ 0.1 0.2 0.3 ] "float roughness" 0.1 Translate 1 0 0 Shape "cylinder" "float zmin" 0`;
const FILES = {
  'a.pfm': pfm([[[0.5, 0.6, 1.5]]]),
  'a.ply': asciiPly(['0 0 0', '1 0 0', '1 1 0', '0 1 0'], ['4 0 1 2 3']),
  'part.pbrt': 'Shape "plymesh" "string filename" "a.ply"',
};
const NUMBERS = ['0', '-1', '2', '0.5', '1e-30', '1e30', '-3e38', '1e999', '4294967296', '180'];

/** A number becomes an extreme one, or a token is replaced by another of the file's. */
function* reworded(count) {
  const random = seedrandom('tokens');
  const pick = (items) => items[Math.floor(random() * items.length)];
  const tokens = [...SCENE.match(/"[^"]*"|\S+/g), '"constructor"', 'toString', '""', ''];
  for (let i = 0; i < count; i++) {
    const copy = tokens.slice(0, -4);
    for (let edit = 0; edit <= i % 2; edit++) {
      const at = Math.floor(random() * copy.length);
      copy[at] = Number.isNaN(Number(copy[at])) ? pick(tokens) : pick(NUMBERS);
    }
    yield copy.join(' ');
  }
}

function holdsOnlyFinite(value) {
  if (typeof value === 'number') return Number.isFinite(value);
  return typeof value !== 'object' || Object.values(value).every(holdsOnlyFinite);
}

test('a damaged scene is refused as bad input, or is finite throughout', async () => {
  const file = join(temporaryFolder(FILES), 'scene.pbrt');
  let loaded = 0;
  for (const text of [SCENE, ...reworded(600), ...damagedCopies(Buffer.from(SCENE), 200)]) {
    writeFileSync(file, text);
    try {
      const scene = await loadScene(file, { approximate: true });
      expect(holdsOnlyFinite(scene), String(text)).toBe(true);
      if (loaded++ % 16 > 0) continue;
      const { pixels } = await render(scene, { width: 2, height: 2, spp: 1, maxBounces: 3, workers: 1 });
      expect(
        pixels.every((value) => value >= 0 && value < Infinity),
        String(text),
      ).toBe(true);
    } catch (error) {
      if (!(error instanceof InputError) || text === SCENE) throw error;
    }
  }
  expect(loaded).toBeGreaterThan(100);
});

const doubling = (step) => [`${step}.pbrt`, `Include "${step + 1}.pbrt" `.repeat(2)];

test('files that each include the next twice are refused', async () => {
  const files = Object.fromEntries([...Array(30).keys()].map(doubling));
  await expect(loadWorld('Include "0.pbrt"', { ...files, '30.pbrt': '' })).rejects.toThrow('limit of 100000 includes');
});
