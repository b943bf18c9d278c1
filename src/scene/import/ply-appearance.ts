/** Reads a PLY file's colours and texture coordinates, whether its vertices or its faces hold them. */

import { InputError, type Place } from '../../io/input-error.ts';
import type { Mesh } from '../scene.ts';
import { checkCoordinate, type Faces } from './faces.ts';
import { gather } from './gather.ts';
import { GrowingArray } from './growing-array.ts';
import type { PlyElement, PlyProperty, PlyType } from './ply-header.ts';
import { type PlyValues, type ReadProperty, readLength } from './ply-values.ts';
import type { StandIns } from './stand-ins.ts';
import { checkColor, type DecodeColors, type WrittenColors } from './vertex-colors.ts';

type PlyMesh = Pick<Mesh, 'positions' | 'normals' | 'uvs' | 'colors'> & { readonly faces: Faces };

/** The first pair that the vertices have counts. */
const UV_PAIRS = [
  ['s', 't'],
  ['u', 'v'],
  ['texture_u', 'texture_v'],
  ['texture_s', 'texture_t'],
];
const CHANNELS = [/^(r|(diffuse_)?red)$/, /^(g|(diffuse_)?green)$/, /^(b|(diffuse_)?blue)$/, /^(diffuse_)?alpha$/];
const FULL: Partial<Record<PlyType['name'], number>> = { uchar: 255, ushort: 65_535 };
const PAINTED = ['vertex', 'face', 'tristrips'];

export class PlyAppearance {
  private readonly values: PlyValues;
  private readonly standIns: StandIns;
  private readonly colors = new Map<string, Required<WrittenColors>>();
  private vertexUvs: Float32Array | undefined;
  /** MeshLab's `texcoord` lists, one after another, and how many corners each has. */
  private cornerUvs: { values: GrowingArray<Float32Array>; sizes: Uint32Array; place: Place } | undefined;

  constructor(values: PlyValues, standIns: StandIns) {
    this.values = values;
    this.standIns = standIns;
  }

  /** Undefined for a property that is about something else. */
  readerFor(element: PlyElement, property: PlyProperty): ReadProperty | undefined {
    const { name, lengthType } = property;
    if (!PAINTED.includes(element.name) || element.count === 0) return undefined;
    if (lengthType !== undefined) {
      const isUvs = element.name === 'face' && name === 'texcoord';
      return isUvs ? this.cornerUvReader(element, property, lengthType) : undefined;
    }
    const channel = CHANNELS.findIndex((pattern) => pattern.test(name));
    if (channel >= 0) return this.colorReader(element, property, channel);
    const axis = element.name === 'vertex' ? uvNames(element).indexOf(name) : -1;
    return axis >= 0 ? this.vertexUvReader(element, property, axis) : undefined;
  }

  apply(bare: PlyMesh, decode: DecodeColors): PlyMesh {
    const [colors, faceColors, stripColors] = PAINTED.map((name) => {
      const written = this.colors.get(name);
      return written && decode(written, this.standIns);
    });
    const mesh = { ...bare, ...(colors && { colors }), ...(this.vertexUvs && { uvs: this.vertexUvs }) };
    const { sizes } = mesh.faces;
    const areFaceColorsUsable = !colors && faceColors?.length === 4 * sizes.length;
    if (stripColors) this.leaveOut('tristrips', 'colours of strips');
    if (faceColors && !areFaceColorsUsable) this.leaveOut('face', 'face colours beside vertex colours or strips');
    const uvs = this.checkedCornerUvs(sizes);
    if (!areFaceColorsUsable && !uvs) return mesh;
    return {
      ...unshared(mesh),
      ...(uvs && { uvs }),
      ...(areFaceColorsUsable && { colors: gather(faceColors, 4, faceOfEachCorner(mesh.faces)) }),
    };
  }

  private leaveOut(element: string, features: string): void {
    if (this.standIns.geometryOnly) return;
    this.standIns.use(`${features} are not supported`, 'they are left out', this.colors.get(element)?.place ?? {});
  }

  private colorReader(element: PlyElement, { type, place }: PlyProperty, channel: number): ReadProperty {
    const { values } = this;
    const known = this.colors.get(element.name);
    const isKnown = known?.values.length === 4 * element.count;
    const colors = isKnown ? known : { values: new Float32Array(4 * element.count).fill(Number.NaN), full: [], place };
    this.colors.set(element.name, colors);
    colors.full[channel] = FULL[type.name];
    return (row) => {
      colors.values[4 * row + channel] = checkColor(values.read(type), values);
    };
  }

  private vertexUvReader(element: PlyElement, { type }: PlyProperty, axis: number): ReadProperty {
    const uvs = this.vertexUvs ?? new Float32Array(2 * element.count);
    this.vertexUvs = uvs;
    return (row) => {
      uvs[2 * row + axis] = this.readUv(type, axis);
    };
  }

  private cornerUvReader({ count }: PlyElement, { type, place }: PlyProperty, lengthType: PlyType): ReadProperty {
    const uvs = { values: new GrowingArray(Float32Array), sizes: new Uint32Array(count), place };
    this.cornerUvs = uvs;
    return (row) => {
      const length = readLength(this.values, lengthType);
      if (length % 2 !== 0) this.values.fail(`"texcoord" has ${length} numbers; it needs two for each corner`);
      uvs.sizes[row] = length / 2;
      for (let i = 0; i < length; i++) uvs.values.push(this.readUv(type, i % 2));
    };
  }

  /** The file's v runs up, and ours down. */
  private readUv(type: PlyType, axis: number): number {
    const value = checkCoordinate(this.values.read(type), this.values);
    return axis === 0 ? value : 1 - value;
  }

  private checkedCornerUvs(sizes: Uint32Array): Float32Array | undefined {
    const uvs = this.cornerUvs;
    if (uvs === undefined || uvs.values.length === 0) return undefined;
    const face = sizes.findIndex((size, index) => size !== uvs.sizes[index]);
    if (face < 0) return uvs.values.toArray();
    throw new InputError(`"texcoord" needs two numbers for each corner of face ${face}, counted from 0`, uvs.place);
  }
}

function uvNames({ properties }: PlyElement): readonly string[] {
  const has = (wanted: string): boolean => properties.some(({ name, lengthType }) => name === wanted && !lengthType);
  return UV_PAIRS.find((pair) => pair.every(has)) ?? [];
}

/** The same mesh, with a vertex for each corner. */
function unshared({ positions, normals, uvs, colors, faces: { corners, sizes } }: PlyMesh): PlyMesh {
  return {
    positions: gather(positions, 3, corners),
    ...(normals && { normals: gather(normals, 3, corners) }),
    ...(uvs && { uvs: gather(uvs, 2, corners) }),
    ...(colors && { colors: gather(colors, 4, corners) }),
    faces: { corners: corners.map((_, corner) => corner), sizes },
  };
}

function faceOfEachCorner({ corners, sizes }: Faces): Uint32Array {
  const owners = new Uint32Array(corners.length);
  for (let face = 0, at = 0; face < sizes.length; at += sizes[face++]) owners.fill(face, at, at + sizes[face]);
  return owners;
}
