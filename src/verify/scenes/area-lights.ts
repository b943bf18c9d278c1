/** Emitting shapes, over one point of a white floor. Its radiance is theirs times their form factor. */

import type { SceneInput } from '../../scene/load.ts';
import type { Triple } from '../../scene/scene.ts';
import {
  diskFormFactor,
  polygonFormFactor,
  settingSphereFormFactor,
  sphereFormFactor,
} from '../truths/form-factors.ts';
import type { Texels } from '../truths/texels.ts';
import { direction, plus, times } from '../truths/vectors.ts';
import { type Case, type ClosedForm, type Radiance, WITH_LAMPS } from './closed-form.ts';
import { underPointLight } from './lamps.ts';
import {
  diffuse,
  floor,
  glow,
  imageOf,
  type MaterialInput,
  overhead,
  pencil,
  quad,
  type ShapeInput,
  type Steps,
  sun,
} from './props.ts';

const WHITE: MaterialInput = glow(1);

/** A scattered ray finds a light with the chance of its form factor, so a small one is left to light sampling. */
export function floorUnder(
  label: string,
  lights: readonly ShapeInput[],
  truth: Radiance,
  rest: Partial<SceneInput> = {},
): Case {
  const scene = { ...pencil([-0.002, 0.001, 0.002], 1), shapes: [floor(diffuse(1), 0, 0.25), ...lights], ...rest };
  return { label, scene, truth, tooNoisyFor: typeof truth === 'number' && truth < 0.1 ? ['material'] : [] };
}

function sphere(label: string, center: Triple, radius: number, truth: number = sphereFormFactor(center, radius)): Case {
  return floorUnder(label, [{ type: 'sphere', center, radius, material: WHITE }], truth);
}

function polygon(label: string, corners: readonly Triple[], material: MaterialInput = WHITE, share: number = 1): Case {
  return floorUnder(label, [quad(corners, material)], share * Math.abs(polygonFormFactor(corners)));
}

function levelDisk(center: Triple, radius: number, material: MaterialInput): ShapeInput {
  return { type: 'disk', transform: [{ scale: radius }, { translate: center }], inward: true, material };
}

function disk(label: string, center: Triple, radius: number): Case {
  return floorUnder(label, [levelDisk(center, radius, WHITE)], diskFormFactor(center, radius));
}

/** The unit disk or cylinder, taken to the axes x, y and z about a centre. */
interface Frame {
  readonly axes: readonly [Triple, Triple, Triple];
  readonly center: Triple;
}

function stepsOf({ axes, center }: Frame): Steps {
  return [{ matrix: [...[0, 1, 2].flatMap((row) => [...axes, center].map((column) => column[row])), 0, 0, 0, 1] }];
}

/** Enough corners that the polygon is within 1e-6 of the curve. */
function rim({ axes: [x, y, z], center }: Frame, height: number): Triple[] {
  const angles = Array.from({ length: 4096 }, (_, i) => (2 * Math.PI * i) / 4096);
  return angles.map((angle) => plus(plus(plus(center, z, height), x, Math.cos(angle)), y, Math.sin(angle)));
}

function ellipse(label: string, frame: Frame): Case {
  const shape: ShapeInput = { type: 'disk', transform: stepsOf(frame), material: WHITE };
  return floorUnder(label, [shape], polygonFormFactor(rim(frame, 0)));
}

/** The outside is convex, so all of it that faces the origin is seen. */
function tube(label: string, frame: Frame): Case {
  const [low, high] = [rim(frame, 0), rim(frame, 1)];
  const strips = low.map((_, i) =>
    polygonFormFactor([low[i], low[(i + 1) % low.length], high[(i + 1) % low.length], high[i]]),
  );
  const truth = strips.reduce((sum, strip) => sum + Math.max(0, strip), 0);
  return floorUnder(label, [{ type: 'cylinder', transform: stepsOf(frame), material: WHITE }], truth);
}

function chimney(): Case {
  const transform: Steps = [{ scale: [1, 1, 2] }, { translate: [0.3, 0, 0.25] }];
  const truth = diskFormFactor([0.3, 0, 0.25], 1) - diskFormFactor([0.3, 0, 2.25], 1);
  return floorUnder('from inside', [{ type: 'cylinder', transform, inward: true, material: WHITE }], truth);
}

/** Each triangle has a cell of the view to itself. Moving its corners along their rays tilts it, and hides nothing. */
function swarm(): Case {
  const [side, kinds] = [100, 7];
  const triangles = Array.from({ length: side * side }, (_, i) => {
    const cell = overhead((i % side) * 0.04 - 1.7, Math.floor(i / side) * 0.04 - 2.2, 1, 0.038).slice(1);
    return cell.map((corner, j) => times(corner, 2 + Math.sin(i / 300) + 0.02 * Math.sin(i * (j + 1))));
  });
  const groups = Array.from({ length: kinds }, (_, kind) => triangles.filter((_, i) => i % kinds === kind));
  const shapes = groups.map(
    (group, kind): ShapeInput => ({ type: 'mesh', mesh: { positions: group.flat(2) }, material: glow(kind + 1) }),
  );
  const truth = triangles.reduce((sum, corners, i) => sum + (1 + (i % kinds)) * polygonFormFactor(corners), 0);
  return floorUnder('10,000 triangles', shapes, truth);
}

function medley(): Case {
  const [square, near, far, bulb]: [Triple[], Triple, Triple, Triple] = [
    overhead(-0.1, -0.1, 1, 0.2),
    [0.6, 0, 0.8],
    [-4, 1, 3],
    [0, -1, 1],
  ];
  const shapes: ShapeInput[] = [
    quad(square, glow(30)),
    { type: 'sphere', center: near, radius: 0.3, material: glow(9) },
    { type: 'sphere', center: far, radius: 0.2, material: glow(20) },
    levelDisk([0, 2, 1], 0.3, glow(40)),
  ];
  const lights: SceneInput['lights'] = [{ type: 'point', position: bulb, intensity: 2 }, sun(direction(60, 225))];
  const ofSpheres = 9 * sphereFormFactor(near, 0.3) + 20 * sphereFormFactor(far, 0.2);
  const ofFlats = 30 * polygonFormFactor(square) + 40 * diskFormFactor([0, 2, 1], 0.3);
  return floorUnder('shapes and lamps', shapes, ofSpheres + ofFlats + 2 * underPointLight(bulb) + 0.5, { lights });
}

const PANEL: Triple[] = overhead(-0.75, -1.25, 0.5, 2);

const PATCHES: Texels = [
  [
    [1, 2, 0.5],
    [3, 0.5, 1],
  ],
  [
    [2, 1, 3],
    [0, 2, 1],
  ],
];

function texturedPanel(): Case {
  const mesh = { positions: PANEL.flat(), indices: [0, 1, 2, 0, 2, 3], uvs: [0, 0, 0, 1, 1, 1, 1, 0] };
  const material: MaterialInput = { ...WHITE, emission: { type: 'image', image: imageOf(PATCHES), filter: 'nearest' } };
  const parts = PATCHES.flatMap((row, y) =>
    row.map((color, x) => times(color, polygonFormFactor(overhead(x - 0.75, y - 1.25, 0.5, 1)))),
  );
  return floorUnder(
    'an image on a quad',
    [{ type: 'mesh', mesh, material }],
    parts.reduce((sum, part) => plus(sum, part)),
  );
}

function texturedDisk(): Case {
  const [center, [core, ring]]: [Triple, Texels[number]] = [[0.2, 0.1, 0.7], PATCHES[0]];
  const material: MaterialInput = {
    ...WHITE,
    emission: { type: 'image', image: imageOf([[core, ring]]), filter: 'nearest', wrap: 'clamp' },
  };
  const truth = plus(times(ring, diskFormFactor(center, 1)), plus(core, ring, -1), diskFormFactor(center, 0.5));
  return floorUnder('rings on a disk', [levelDisk(center, 1, material)], truth);
}

/** A surface overlaps `PANEL` in its own plane. Where both lie, only the first is there. */
function overlaps(): Case[] {
  const other = overhead(0.25, -0.5, 0.5, 2);
  const [ofPanel, ofOther, ofBoth] = [PANEL, other, overhead(0.25, -0.5, 0.5, 1, 1.25)].map(polygonFormFactor);
  const [panel, cover] = [quad(PANEL, WHITE), quad(other, glow(0))];
  const mesh = { positions: overhead(0, 0, 0, 1).flat(), indices: [0, 1, 2, 0, 2, 3] };
  const instance = (translate: Triple): ShapeInput => ({
    type: 'mesh',
    mesh,
    transform: [{ scale: 2 }, { translate }],
    material: glow(0),
  });
  const instances = [instance(other[0]), instance([0, 0, -1])];
  return [
    floorUnder('a cover that comes first', [cover, panel], ofPanel - ofBoth),
    floorUnder('a cover that comes last', [panel, cover], ofPanel),
    floorUnder('an instance that comes first', [...instances, panel], ofPanel - ofBoth),
    floorUnder('an instance that comes last', [panel, ...instances], ofPanel),
    floorUnder('a brighter emitter', [panel, quad(other, glow(2))], ofPanel + 2 * (ofOther - ofBoth)),
    floorUnder('a twin', [panel, panel], ofPanel),
  ];
}

export const AREA_LIGHTS: readonly ClosedForm[] = [
  {
    name: 'sphere light',
    cases: () => [
      sphere('tiny', [0.7, -0.4, 1], 1e-3),
      sphere('far', [30, -20, 40], 1),
      sphere('near', [0.7, -0.4, 1], 0.9),
      sphere('almost touching', [0, 0, 1.01], 1),
      sphere('half set', [0.6, 0.8, 0], 0.9, settingSphereFormFactor(Math.asin(0.9))),
    ],
  },
  {
    name: 'polygon light',
    cases: () => [
      polygon('tiny', overhead(0.3, -0.2, 1, 2 ** -9)),
      polygon('far', overhead(5, -3, 10, 1, 2)),
      polygon('near', PANEL),
      polygon('almost touching', overhead(-0.75, -1.25, 0.01, 2)),
      polygon('tilted through the floor', [
        [0.5, -1, -0.5],
        [-0.25, -1, 1],
        [-0.25, 2, 1],
        [0.5, 2, -0.5],
      ]),
      polygon('from behind', PANEL.toReversed(), WHITE, 0),
      polygon('from behind, emitting on both sides', PANEL.toReversed(), { ...WHITE, emitsBothSides: true }),
    ],
  },
  {
    name: 'disk light',
    cases: () => [
      disk('far', [5, -3, 10], 0.5),
      disk('near', [0.4, 0.3, 0.6], 1),
      { ...disk('almost touching', [0.4, 0.3, 0.02], 1), tooNoisyFor: ['light'] },
      ellipse('a tilted ellipse', {
        axes: [
          [0, 1.5, 0.2],
          [0.8, 0.3, -0.6],
          [0, 0, -1],
        ],
        center: [0.3, 0.1, 0.5],
      }),
    ],
  },
  {
    name: 'cylinder light',
    cases: () => [
      tube('far', {
        axes: [
          [0, 0.1, 0],
          [0, 0, 0.1],
          [3, 0, 0],
        ],
        center: [-1, 2, 5],
      }),
      tube('near and oval', {
        axes: [
          [0, 0.8, 0],
          [0, 0, 0.4],
          [2, 0, 0.2],
        ],
        center: [-0.8, 0.1, 0.8],
      }),
      {
        ...tube('almost touching', {
          axes: [
            [0, 1, 0],
            [0, 0, 1],
            [2, 0, 0],
          ],
          center: [-0.8, 0, 1.02],
        }),
        tooNoisyFor: ['light'],
      },
      chimney(),
    ],
  },
  { name: 'many small lights', cases: () => [swarm()] },
  { name: 'lights of every kind', estimators: WITH_LAMPS, cases: () => [medley()] },
  { name: 'textured emitter', cases: () => [texturedPanel(), texturedDisk()] },
  {
    name: 'masked emitter',
    cases: () => {
      const [center, radius]: [Triple, number] = [[0.3, -0.2, 2], 1.2];
      const veiled: MaterialInput = { ...WHITE, opacity: 0.75 };
      const globe = (material: MaterialInput): ShapeInput[] => [{ type: 'sphere', center, radius, material }];
      return [
        polygon('a quad', PANEL, veiled, 0.75),
        floorUnder('a sphere', globe(veiled), 0.75 * sphereFormFactor(center, radius)),
        floorUnder(
          'a sphere that emits inwards too',
          globe({ ...veiled, emitsBothSides: true }),
          (0.75 + 0.25 * 0.75) * sphereFormFactor(center, radius),
        ),
      ];
    },
  },
  { name: 'emitter that overlaps a surface', cases: overlaps },
];
