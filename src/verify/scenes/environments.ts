/** Skies over a white floor, whose radiance is the sky's cosine-weighted mean. */

import type { SceneInput } from '../../scene/load.ts';
import type { Triple } from '../../scene/scene.ts';
import type { TextureFilter } from '../../scene/texture.ts';
import { integrate } from '../truths/quadrature.ts';
import { lookUp, type Texels } from '../truths/texels.ts';
import { dot, times, unit } from '../truths/vectors.ts';
import { byChannel, type Case, type ClosedForm, type Radiance } from './closed-form.ts';
import { diffuse, imageOf, type MaterialInput, pencil, type Steps, TINT, turn } from './props.ts';

/** A floor that faces +y, which is up for a sky. */
function outdoors(label: string, sky: SceneInput['sky'], truth: Radiance, material: MaterialInput = diffuse(1)): Case {
  const shapes: SceneInput['shapes'] = [
    { type: 'quad', corner: [-2, 0, -1], edge1: [0, 0, 4], edge2: [4, 0, 0], material },
  ];
  return { label, scene: { ...pencil([0, 1, 3]), sky, shapes }, truth };
}

function grid(color: (x: number, y: number) => Triple): Texels {
  return Array.from({ length: 4 }, (_, y) => Array.from({ length: 8 }, (_, x) => color(x, y)));
}

const ONE_TEXEL: Texels = grid((x, y) => (x === 7 && y === 1 ? [1, 1, 1] : [0, 0, 0]));
export const MOTTLED: Texels = grid((x, y) => [1 + ((3 * x + y) % 5), 1 + ((x + 2 * y) % 3), 0.5 + x / 2]);

function directionOf(u: number, v: number): Triple {
  const [round, down] = [2 * Math.PI * (u - 0.5), Math.PI * v];
  return [Math.sin(round) * Math.sin(down), Math.cos(down), -Math.cos(round) * Math.sin(down)];
}

/** The horizon of `normal`, which is in the map's space, must run along the edges of texels. */
function meanOver(texels: Texels, filter: TextureFilter, normal: Triple): Triple {
  const along = (v: number, channel: number): number =>
    integrate(
      (u) => lookUp(texels, u, v, filter, ['repeat', 'clamp'])[channel] * Math.max(0, dot(normal, directionOf(u, v))),
      0,
      1,
      64,
    );
  return byChannel((channel) => 2 * Math.PI * integrate((v) => along(v, channel) * Math.sin(Math.PI * v), 0, 1, 32));
}

function mapped(
  label: string,
  texels: Texels,
  filter: TextureFilter,
  transform: Steps = [],
  up: Triple = [0, 1, 0],
): Case {
  return outdoors(
    label,
    { type: 'image', image: imageOf(texels), filter, transform, scale: 2 },
    times(meanOver(texels, filter, up), 2),
  );
}

/** The camera looks at the middle of a texel's quarter, where bilinear weights are 3/4 and 1/4. */
function sighted(u: number, v: number): Case {
  return {
    label: `seen at (${u}, ${v})`,
    scene: { ...pencil([0, 0, 0], 0, directionOf(u, v)), sky: { type: 'image', image: imageOf(MOTTLED) }, shapes: [] },
    truth: lookUp(MOTTLED, u, v, 'bilinear', ['repeat', 'clamp']),
  };
}

/** The tips of the fuzzed directions are uniform on a sphere, and the floor cuts a cap from it. */
function fuzzy(fuzz: number): Case {
  const truth = (1 + unit([0, 1, 3])[1] / fuzz) / 2;
  return outdoors(`of fuzz ${fuzz}`, { type: 'constant', radiance: 1 }, truth, { type: 'fuzzy-metal', color: 1, fuzz });
}

export const ENVIRONMENTS: readonly ClosedForm[] = [
  {
    name: 'constant and gradient skies',
    cases: () => [
      outdoors('constant', { type: 'constant', radiance: 2 }, times(TINT, 2), diffuse(TINT)),
      outdoors('gradient', { type: 'gradient', bottom: 0, top: 1 }, (1 + 2 / 3) / 2),
    ],
  },
  {
    name: 'environment map',
    cases: () => [
      outdoors('one texel', { type: 'image', image: imageOf(ONE_TEXEL), filter: 'nearest' }, 1 / 16),
      mapped('one texel, bilinear across the seam', ONE_TEXEL, 'bilinear'),
      mapped('turned so that +x is up', MOTTLED, 'nearest', [turn([0, 0, 1], 90)], [1, 0, 0]),
      mapped('turned so that -z is up', MOTTLED, 'bilinear', [turn([1, 0, 0], 90)], [0, 0, -1]),
      sighted(1 / 32, 7 / 16),
      sighted(21 / 32, 11 / 16),
    ],
  },
  { name: 'fuzzy metal', cases: () => [0.4, 1].map(fuzzy) },
];
