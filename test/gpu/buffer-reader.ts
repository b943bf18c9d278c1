/** A user's reader of `--to buffers`. It knows only what layout.json says, and the published layouts. */

import type { Primitive } from '../geometry/brute-force.ts';
import { bruteForce } from '../geometry/brute-force.ts';
import type { Point } from '../geometry/solids.ts';

export type Files = Record<string, string | Uint8Array>;
type Fields = Record<string, number[]>;

export interface Ray {
  readonly origin: Point;
  readonly direction: Point;
}

/** A primitive that a ray's walk reached, in the scene's own space. */
export interface Candidate {
  readonly id: number;
  readonly shape: Primitive;
}

const AXES = [0, 1, 2];
const times = (m: number[], v: number[]) =>
  AXES.map((row) => m[row] * v[0] + m[3 + row] * v[1] + m[6 + row] * v[2]) as Point;
const minus = (a: number[], b: number[]) => AXES.map((axis) => a[axis] - b[axis]) as Point;

function enters({ origin, direction }: Ray, low: number[], high: number[]): boolean {
  const [toLow, toHigh] = [low, high].map((plane) =>
    AXES.map((axis) => (plane[axis] - origin[axis]) / direction[axis]),
  );
  const near = AXES.map((axis) => (direction[axis] < 0 ? toHigh : toLow)[axis]);
  const far = AXES.map((axis) => (direction[axis] < 0 ? toLow : toHigh)[axis]);
  return Math.max(0, ...near) <= Math.min(...far);
}

export function openBuffers(files: Files) {
  const layout = JSON.parse(files['layout.json'] as string);

  function recordAt(file: string, record: string, byte: number, lane = 0): Fields {
    const bytes = files[file] as Uint8Array;
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const getters = { f32: view.getFloat32, u32: view.getUint32, i32: view.getInt32 };
    const fields: Fields = {};
    for (const { name, type, count, offset, stride } of layout.records[record].fields) {
      const get = getters[type as keyof typeof getters];
      fields[name] = Array.from({ length: count }, (_, k) =>
        get.call(view, byte + offset + k * stride + 4 * lane, true),
      );
    }
    return fields;
  }

  const element = ({ file, record }: { file: string; record: string }, index: number) =>
    recordAt(file, record, index * layout.records[record].bytes);

  /** Enters an instance through `walk`, or makes a triangle or a sphere a candidate. */
  function reach(fields: Fields, ray: Ray, walk: (ray: Ray) => Candidate[]): Candidate[] {
    if (fields.center)
      return [
        { id: fields.primitive[0], shape: { center: fields.center as Point, radius: Math.abs(fields.radius[0]) } },
      ];
    if (fields.a) return [{ id: fields.primitive[0], shape: { corners: [fields.a, fields.b, fields.c] as Point[] } }];
    const { toObject, toWorld, position, firstPrimitive } = fields;
    const local = { origin: times(toObject, minus(ray.origin, position)), direction: times(toObject, ray.direction) };
    const place = (corner: Point) => times(toWorld, corner).map((x, axis) => x + position[axis]) as Point;
    return walk(local).map(({ id, shape }) => ({
      id: id + firstPrimitive[0],
      shape: { corners: (shape as { corners: Point[] }).corners.map(place) },
    }));
  }

  function wide(link: number, ray: Ray): Candidate[] {
    const { kind, arena, record } = layout.links.kinds.find(
      (each: { kind: number }) => each.kind === (link & layout.links.kindMask),
    );
    return Array.from({ length: layout.records[record].lanes }).flatMap((_, lane) => {
      const fields = recordAt(layout.arenas[arena].file, record, 4 * (link - kind), lane);
      if (fields.link) return enters(ray, fields.low, fields.high) ? wide(fields.link[0], ray) : [];
      const unused = Object.values(fields).every((values) => values.every((x) => x === 0));
      return unused ? [] : reach(fields, ray, (local) => wide(fields.root[0], local));
    });
  }

  const { layouts, primitives } = layout.twoChild;

  function leaf(first: number, count: number, ray: Ray, name: 'wald' | 'pbrt' | 'ailaLaine'): Candidate[] {
    const arrays = Object.values<{ file: string; record: string; first: number; count: number }>(primitives);
    const [array] = arrays.filter((each) => first >= each.first && first + count <= each.first + each.count);
    return Array.from({ length: count }).flatMap((_, i) => {
      const fields = element(array, first + i - array.first);
      return reach(fields, ray, (local) => walks[name](fields[`${name}Root`][0], local));
    });
  }

  const walks = {
    wide,
    wald(index: number, ray: Ray): Candidate[] {
      const {
        low,
        high,
        leftFirst: [leftFirst],
        count: [count],
      } = element(layouts.wald, index);
      if (!enters(ray, low, high)) return [];
      return count > 0
        ? leaf(leftFirst, count, ray, 'wald')
        : [leftFirst, leftFirst + 1].flatMap((child) => walks.wald(child, ray));
    },
    pbrt(index: number, ray: Ray): Candidate[] {
      const {
        low,
        high,
        offset: [offset],
        countAndAxis,
      } = element(layouts.pbrt, index);
      const count = countAndAxis[0] & 0xffff;
      if (!enters(ray, low, high)) return [];
      return count > 0
        ? leaf(offset, count, ray, 'pbrt')
        : [index + 1, offset].flatMap((child) => walks.pbrt(child, ray));
    },
    ailaLaine(address: number, ray: Ray): Candidate[] {
      const { file, record, addressBytes } = layouts.ailaLaine;
      const node = recordAt(file, record, address * addressBytes);
      return [0, 1].flatMap((side) => {
        const [low, high] = [0, 1].map((end) => ['x', 'y', 'z'].map((axis) => node[axis + side][end]));
        const [child] = node[`child${side}`];
        if (!enters(ray, low, high)) return [];
        return child < 0 ? leaf(~child, node[`count${side}`][0], ray, 'ailaLaine') : walks.ailaLaine(child, ray);
      });
    },
  };

  /** `ray` is in the user's coordinates. */
  function trace(name: keyof typeof walks, { origin, direction }: Ray) {
    const ray = { origin: minus(origin, layout.origin), direction };
    const candidates = walks[name](name === 'wide' ? layout.root : layout.twoChild.root, ray);
    const distinct = [...new Map(candidates.map((each) => [each.id, each])).values()].sort((a, b) => a.id - b.id);
    const hit = bruteForce(
      distinct.map(({ shape }) => shape),
      ray.origin,
      direction,
    );
    return { reached: distinct.map(({ id }) => id), hit: hit && { ...hit, primitive: distinct[hit.primitive]?.id } };
  }

  return { layout, recordAt, element, trace };
}
