import type { Mesh } from '../scene/scene.ts';

/** Binary, little-endian, in 32-bit floats. */
export function encodePly({ positions, normals, indices }: Pick<Mesh, 'positions' | 'normals' | 'indices'>): Buffer {
  const attributes = normals ? [positions, normals] : [positions];
  const properties = ['x', 'y', 'z', 'nx', 'ny', 'nz'].slice(0, 3 * attributes.length);
  const header = [
    'ply',
    'format binary_little_endian 1.0',
    `element vertex ${positions.length / 3}`,
    ...properties.map((name) => `property float ${name}`),
    `element face ${indices.length / 3}`,
    'property list uchar uint vertex_indices',
    'end_header\n',
  ].join('\n');
  const bytes = Buffer.alloc(header.length + 4 * positions.length * attributes.length + (13 * indices.length) / 3);
  let at = bytes.write(header);
  for (let first = 0; first < positions.length; first += 3) {
    for (const values of attributes) {
      for (let axis = 0; axis < 3; axis++) at = bytes.writeFloatLE(values[first + axis], at);
    }
  }
  for (let corner = 0; corner < indices.length; corner++) {
    if (corner % 3 === 0) at = bytes.writeUInt8(3, at);
    at = bytes.writeUInt32LE(indices[corner], at);
  }
  return bytes;
}
