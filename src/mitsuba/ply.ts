import { leveled } from '../convert/texels.ts';
import { channelOf } from '../scene/texels.ts';
import type { Attribute } from './inputs.ts';
import type { Vertices } from './parts.ts';

interface Column {
  readonly names: readonly string[];
  readonly values: ArrayLike<number>;
}

/** Mitsuba reads the properties NAME_0, NAME_1 and NAME_2 as the attribute vertex_NAME. */
function attributeColumn({ name, size, channel, levels }: Attribute, colors: Float32Array): Column {
  const values = new Float32Array((size * colors.length) / 4);
  for (let vertex = 0; vertex < colors.length / 4; vertex++) {
    const value = leveled(channelOf([...colors.subarray(4 * vertex, 4 * vertex + 4)], channel), levels);
    values.set(value.slice(0, size), size * vertex);
  }
  return { names: Array.from({ length: size }, (_, index) => `${name}_${index}`), values };
}

/** Binary, little-endian, in 32-bit floats. */
export function encodePly(
  { positions, normals, uvs, colors, indices }: Vertices,
  attributes: readonly Attribute[] = [],
): Buffer {
  const columns: Column[] = [
    { names: ['x', 'y', 'z'], values: positions },
    ...(normals ? [{ names: ['nx', 'ny', 'nz'], values: normals }] : []),
    ...(uvs ? [{ names: ['u', 'v'], values: uvs }] : []),
    ...(colors ? attributes.map((attribute) => attributeColumn(attribute, colors)) : []),
  ];
  const [vertices, properties] = [positions.length / 3, columns.flatMap(({ names }) => names)];
  const header = [
    'ply',
    'format binary_little_endian 1.0',
    `element vertex ${vertices}`,
    ...properties.map((name) => `property float ${name}`),
    `element face ${indices.length / 3}`,
    'property list uchar uint vertex_indices',
    'end_header\n',
  ].join('\n');
  const bytes = Buffer.alloc(header.length + 4 * vertices * properties.length + (13 * indices.length) / 3);
  let at = bytes.write(header);
  for (let vertex = 0; vertex < vertices; vertex++) {
    for (const { names, values } of columns) {
      for (let i = 0; i < names.length; i++) at = bytes.writeFloatLE(values[names.length * vertex + i], at);
    }
  }
  for (let corner = 0; corner < indices.length; corner++) {
    if (corner % 3 === 0) at = bytes.writeUInt8(3, at);
    at = bytes.writeUInt32LE(indices[corner], at);
  }
  return bytes;
}
