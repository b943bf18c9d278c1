/** Textures on a square that fills the view, under a sun. Each pixel shows one lookup. */

import type { Triple } from '../../scene/scene.ts';
import type { Channel, TextureFilter, Wrap } from '../../scene/texture.ts';
import { decodeSrgb, lookUp, type Texels } from '../truths/texels.ts';
import { direction, dot, plus, radians, times, unit } from '../truths/vectors.ts';
import { byChannel, type Case, type ClosedForm, type Radiance, WITH_LAMPS } from './closed-form.ts';
import { diffuse, imageOf, type MaterialInput, plan, sun, TINT, underPixel } from './props.ts';

type UvSteps = Extract<ReturnType<typeof diffuse>['color'], { type: 'checkerboard' }>['transform'];
type Corners = Readonly<Record<string, readonly number[]>>;

const UP: Triple = [0, 0, 1];

/** `truth` takes (u, v) from the top left of the view to its bottom right, as the mesh's own do unless replaced. */
function card(
  label: string,
  material: MaterialInput,
  truth: (u: number, v: number) => Radiance,
  corners: Corners = {},
  light: Triple = UP,
): Case {
  const positions = [-1, 1, 0, -1, -1, 0, 1, -1, 0, 1, 1, 0];
  const mesh = { positions, indices: [0, 1, 2, 0, 2, 3], uvs: [0, 0, 0, 1, 1, 1, 1, 0], ...corners };
  const pixel = (x: number, y: number): Radiance => truth((1 + underPixel(x, y)[0]) / 2, (1 - underPixel(x, y)[1]) / 2);
  return {
    label,
    scene: { ...plan(1), lights: [sun(light)], shapes: [{ type: 'mesh', mesh, material }] },
    truth: { pixel },
  };
}

const CODES: Texels = [
  [
    [255, 0, 10],
    [128, 64, 200],
    [30, 255, 90],
  ],
  [
    [5, 180, 255],
    [220, 11, 0],
    [77, 140, 160],
  ],
];

const BYTES: { width: number; height: number; texels: Uint8Array } = {
  ...imageOf(CODES),
  texels: Uint8Array.from(CODES.flat().flatMap((color) => [...color, 255])),
};

function decoded(decode: (code: number) => number): Texels {
  return CODES.map((row) => row.map((color) => byChannel((channel) => decode(color[channel]))));
}

/** From -1.5 to 2.5 each way, so that every wrap shows. */
const WIDE: readonly number[] = [-1.5, -1.5, -1.5, 2.5, 2.5, 2.5, 2.5, -1.5];

function image(colorSpace: 'srgb' | 'linear', filter: TextureFilter, wrap: readonly [Wrap, Wrap]): Case {
  const texels = decoded(colorSpace === 'srgb' ? decodeSrgb : (code) => code / 255);
  const material: MaterialInput = { type: 'diffuse', color: { type: 'image', image: BYTES, colorSpace, filter, wrap } };
  return card(
    `${colorSpace}, ${filter}, ${wrap.join(' and ')}`,
    material,
    (u, v) => lookUp(texels, 4 * u - 1.5, 4 * v - 1.5, filter, wrap),
    { uvs: WIDE },
  );
}

/** Luminance is that of Rec. 709. */
const GREYS: Readonly<Record<Exclude<Channel, 'rgb'>, (color: Triple, alpha: number) => number>> = {
  r: (color) => color[0],
  g: (color) => color[1],
  b: (color) => color[2],
  a: (_, alpha) => alpha,
  luminance: (color) => dot(color, [0.2126, 0.7152, 0.0722]),
};

/** Each alpha code is 255 less the green one. Alpha is linear, whatever the colour space. */
function channel(name: keyof typeof GREYS, storage: 'bytes' | 'floats'): Case {
  const [colors, alphas] = [decoded(decodeSrgb), decoded((code) => 1 - code / 255)];
  const texels =
    storage === 'bytes'
      ? Uint8Array.from(CODES.flat().flatMap((color) => [...color, 255 - color[1]]))
      : Float32Array.from(colors.flat().flatMap((color, at) => [...color, alphas.flat()[at][1]]));
  const color = { type: 'image', image: { ...BYTES, texels }, channel: name } as const;
  const truth = (u: number, v: number): number => {
    const [rgb, alpha] = [colors, alphas].map((rows) => lookUp(rows, u, v, 'bilinear', ['repeat', 'repeat']));
    return GREYS[name](rgb, alpha[1]);
  };
  return card(`channel ${name} of ${storage}`, { type: 'diffuse', color }, truth);
}

function channels(): Case[] {
  const names = Object.keys(GREYS) as (keyof typeof GREYS)[];
  return names.flatMap((name) => [channel(name, 'bytes'), channel(name, 'floats')]);
}

/** A step of each kind. `moved` is what they do. */
const UV_STEPS: UvSteps = [
  { scale: [1.5, 0.75] },
  { rotate: 25 },
  { translate: [0.3, -0.45] },
  { matrix: [1, 0.25, 0.1, -0.5, 1.25, 0.2] },
];

function moved(u: number, v: number): [number, number] {
  const [cos, sin] = [Math.cos(radians(25)), Math.sin(radians(25))];
  const [x, y] = [1.5 * u * cos + 0.75 * v * sin + 0.3, 0.75 * v * cos - 1.5 * u * sin - 0.45];
  return [x + 0.25 * y + 0.1, -0.5 * x + 1.25 * y + 0.2];
}

function movedImage(): Case {
  const color = { type: 'image', image: BYTES, transform: UV_STEPS } as const;
  const truth = (u: number, v: number): Triple =>
    lookUp(decoded(decodeSrgb), ...moved(u, v), 'bilinear', ['repeat', 'repeat']);
  return card('a UV transform', { type: 'diffuse', color }, truth);
}

function checkerboard(): Case {
  const material: MaterialInput = {
    type: 'diffuse',
    color: [TINT, { type: 'checkerboard', colors: [1, 0.25], uvSet: 1 }],
  };
  const isFirst = (u: number, v: number): boolean => (Math.floor(8 * u) + Math.floor(8 * v)) % 2 === 0;
  return card('a tinted checkerboard, by the second UVs', material, (u, v) => times(TINT, isFirst(u, v) ? 1 : 0.25), {
    secondUvs: WIDE,
  });
}

function vertexColors(): Case {
  const at = (u: number, v: number): Triple => [u, 0.25 + 0.5 * v, 1 - 0.25 * u - 0.5 * v];
  const colors = [at(0, 0), at(0, 1), at(1, 1), at(1, 0)].flatMap((color) => [...color, 1]);
  return card('vertex colours', { type: 'diffuse', color: { type: 'vertex-colors' } }, at, { colors });
}

const SLANT: Triple = direction(40, 60);
const TILTS: Texels = [
  [
    [0.7, 0.5, 0.9],
    [0.5, 0.8, 0.9],
  ],
  [
    [0.3, 0.4, 1],
    [0.6, 0.2, 0.8],
  ],
];

/** `red` and `green` are the directions along which those channels tilt the normal. */
function normalMap(label: string, red: Triple, green: Triple, corners: Corners): Case {
  const texture = { type: 'image', image: imageOf(TILTS), wrap: 'clamp' } as const;
  const truth = (u: number, v: number): number => {
    const [r, g, b] = lookUp(TILTS, u, v, 'bilinear', ['clamp', 'clamp']).map((value) => 2 * value - 1);
    return dot(SLANT, unit(plus(plus(times(UP, b), red, 0.5 * r), green, 0.5 * g)));
  };
  return card(label, { ...diffuse(1), normalMap: { texture, scale: 0.5 } }, truth, corners, SLANT);
}

/** The card is 2 wide, and v runs against y. Central differences are exact within a bilinear patch. */
function bumpMap(wrap: Wrap, isMoved: boolean): Case {
  const transform = isMoved ? UV_STEPS : [];
  const texture = { type: 'image', image: imageOf(TILTS), channel: 'r', wrap, transform } as const;
  const height = (u: number, v: number): number => {
    const [x, y] = isMoved ? moved(u, v) : [u, v];
    return 0.8 * lookUp(TILTS, x, y, 'bilinear', [wrap, wrap])[0];
  };
  const step = 1e-7;
  const truth = (u: number, v: number): number => {
    const [alongU, alongV] = [height(u + step, v) - height(u - step, v), height(u, v + step) - height(u, v - step)];
    return dot(SLANT, unit([-alongU, alongV, 4 * step]));
  };
  const label = `a bump map, ${wrap}${isMoved ? ', with a UV transform' : ''}`;
  return card(label, { ...diffuse(1), bumpMap: { texture, scale: 0.8 } }, truth, {}, SLANT);
}

export const TEXTURES: readonly ClosedForm[] = [
  {
    name: 'image textures',
    estimators: WITH_LAMPS,
    cases: () => [
      image('srgb', 'nearest', ['repeat', 'mirror']),
      image('linear', 'nearest', ['mirror', 'clamp']),
      image('srgb', 'bilinear', ['clamp', 'repeat']),
      image('srgb', 'bilinear', ['mirror', 'mirror']),
      image('linear', 'bilinear', ['repeat', 'clamp']),
      movedImage(),
    ],
  },
  { name: 'channels of textures', estimators: WITH_LAMPS, cases: channels },
  { name: 'checkerboard and vertex colours', estimators: WITH_LAMPS, cases: () => [checkerboard(), vertexColors()] },
  {
    name: 'normal and bump maps',
    estimators: WITH_LAMPS,
    cases: () => [
      normalMap('a normal map', [1, 0, 0], [0, 1, 0], {}),
      normalMap('with mirrored tangents', [0, 1, 0], [1, 0, 0], { tangents: Array(4).fill([0, 1, 0, -1]).flat() }),
      bumpMap('repeat', false),
      ...(['repeat', 'clamp', 'mirror'] as const).map((wrap) => bumpMap(wrap, true)),
    ],
  },
];
