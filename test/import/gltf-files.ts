/** Writes small glTF files by hand, so that the tests do not lean on the library that reads them. */

import { join } from 'node:path';
import { loadScene } from '../../dist/src/index.js';
import { temporaryFolder } from '../temporary-folder.ts';

const COMPONENT_TYPES = { Int8Array: 5120, Uint8Array: 5121, Int16Array: 5122, Uint16Array: 5123, Float32Array: 5126 };

export const floats = (...values) => new Float32Array(values.flat());
export const dataUri = (bytes) => `data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}`;

/** Each of `arrays` is a type, a typed array and more keys. It gets the buffer view and the accessor of its number. */
export function gltfOf(arrays, json) {
  const [bufferViews, accessors, parts] = [[], [], []];
  let byteOffset = 0;
  for (const [type, array, more] of arrays) {
    const count = array.length / { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 }[type];
    const componentType = COMPONENT_TYPES[array.constructor.name];
    accessors.push({ bufferView: bufferViews.length, type, count, componentType, ...more });
    bufferViews.push({ buffer: 0, byteOffset, byteLength: array.byteLength });
    parts.push(Buffer.from(array.buffer), Buffer.alloc(-array.byteLength & 3));
    byteOffset += array.byteLength + (-array.byteLength & 3);
  }
  const buffers = [{ uri: dataUri(Buffer.concat(parts)), byteLength: byteOffset }];
  const plain = { asset: { version: '2.0' }, scenes: [{ nodes: [0] }], nodes: [{ mesh: 0 }] };
  return { ...plain, buffers, bufferViews, accessors, ...json };
}

/** From (-1, -1, 0) to (1, 1, 0), facing +z, with an upright image. `arrays` are numbered from 3. */
export function quadOf(json = {}, primitive = {}, arrays = []) {
  const { attributes, ...rest } = primitive as { attributes?: object };
  const own = [
    ['VEC3', floats([-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0])],
    ['VEC2', floats([0, 1], [1, 1], [1, 0], [0, 0])],
    ['SCALAR', Uint8Array.of(0, 1, 2, 0, 2, 3)],
  ];
  const whole = { attributes: { POSITION: 0, TEXCOORD_0: 1, ...attributes }, indices: 2, material: 0, ...rest };
  return gltfOf([...own, ...arrays], { meshes: [{ primitives: [whole] }], materials: [{}], ...json });
}

export function glbOf({ buffers: [{ uri, byteLength }], ...json }) {
  const text = JSON.stringify({ ...json, buffers: [{ byteLength }] });
  const [head, data] = [
    Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4))),
    Buffer.from(uri.split(',')[1], 'base64'),
  ];
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const header = [Buffer.from('glTF'), words(2, 28 + head.length + data.length, head.length), Buffer.from('JSON')];
  return Buffer.concat([...header, head, words(data.length), Buffer.from('BIN\0'), data]);
}

export function saved(content, others = {}) {
  const bytes =
    typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content, null, 1);
  return join(temporaryFolder({ 'a.gltf': bytes, ...others }), 'a.gltf');
}

export const load = (content, options = {}) => loadScene(saved(content), options);
