/** Cameras and pixel filters, looking at emitters. */

import type { SceneInput } from '../../scene/load.ts';
import type { Filter, Triple } from '../../scene/scene.ts';
import { integrate } from '../truths/quadrature.ts';
import { cross, direction, plus, radians, times, unit } from '../truths/vectors.ts';
import type { Case, ClosedForm } from './closed-form.ts';
import { glow, plan, type ShapeInput, underPixel } from './props.ts';

function weightOf(filter: Filter, offset: number): number {
  if (filter.type !== 'gaussian') return filter.type === 'box' ? 1 : filter.radius - Math.abs(offset);
  const bell = (x: number): number => Math.exp(-(x ** 2) / (2 * filter.deviation ** 2));
  return bell(offset) - bell(filter.radius);
}

/** The share of a filter's weight that lies beyond `offset`. */
function shareBeyond(filter: Filter, offset: number): number {
  const outside = (from: number): number =>
    integrate((x) => weightOf(filter, x), Math.min(from, filter.radius), filter.radius, 100);
  const tail = outside(Math.abs(offset)) / (2 * outside(0));
  return offset > 0 ? tail : 1 - tail;
}

/** A bright half-plane starts 1.7 pixels from the left, and then, with the camera on its side, from the top. */
function edges(filter: Filter): Case[] {
  const bright: ShapeInput = {
    type: 'quad',
    corner: [-0.3, -200, 0],
    edge1: [9, 0, 0],
    edge2: [0, 400, 0],
    material: glow(1),
  };
  const view = (width: number, height: number, up: Triple): SceneInput => ({
    camera: { position: [0, 0, 1], target: [0, 0, 0], up, viewHeight: height },
    render: { width, height, filter, maxBounces: 0 },
    shapes: [bright],
  });
  const share = (index: number): number => shareBeyond(filter, 1.7 - (index + 0.5));
  return [
    { label: filter.type, scene: view(4, 256, [0, 1, 0]), truth: { column: share } },
    { label: filter.type, scene: view(256, 4, [-1, 0, 0]), truth: { row: share } },
  ];
}

/** A floor whose radiance tells where it was hit. */
function chart(
  label: string,
  camera: SceneInput['camera'],
  rayOf: (right: Triple, up: Triple) => [Triple, Triple],
): Case {
  const colorAt = ([x, y]: Triple): Triple => [(x + 4) / 8, (y + 4) / 8, 1];
  const corners: Triple[] = [
    [-4, -4, 0],
    [4, -4, 0],
    [4, 4, 0],
    [-4, 4, 0],
  ];
  const mesh = {
    positions: corners.flat(),
    indices: [0, 1, 2, 0, 2, 3],
    colors: corners.flatMap((corner) => [...colorAt(corner), 1]),
  };
  const right = unit(cross(AHEAD, [0, 1, 0]));
  const pixel = (x: number, y: number): Triple => {
    const [across, above] = underPixel(x, y);
    const [origin, along] = rayOf(times(right, across), times(cross(right, AHEAD), above));
    return colorAt(plus(origin, along, -origin[2] / along[2]));
  };
  return {
    label,
    scene: {
      ...plan(0),
      camera,
      shapes: [{ type: 'mesh', mesh, material: { ...glow(1), emission: { type: 'vertex-colors' } } }],
    },
    truth: { pixel },
  };
}

const EYE: Triple = times(direction(25, 40), 3);
const AHEAD: Triple = unit(times(EYE, -1));

function cameras(): Case[] {
  const aim = { position: EYE, target: [0, 0, 0] } as const;
  return [
    chart('orthographic', { ...aim, viewHeight: 3 }, (right, up) => [plus(EYE, plus(right, up), 1.5), AHEAD]),
    chart('perspective', { ...aim, fov: 50 }, (right, up) => [
      EYE,
      plus(AHEAD, plus(right, up), Math.tan(radians(25))),
    ]),
  ];
}

export const FILM: readonly ClosedForm[] = [
  {
    name: 'filters on an edge',
    estimators: ['mis'],
    cases: () => [
      ...edges({ type: 'box', radius: 0.5 }),
      ...edges({ type: 'tent', radius: 1.5 }),
      ...edges({ type: 'gaussian', radius: 1.5, deviation: 0.75 }),
    ],
  },
  { name: 'cameras', estimators: ['mis'], cases: cameras },
];
