/** Absorption, by the Beer-Lambert law. */

import type { Triple } from '../../scene/scene.ts';
import { reflectance, refractedCosine, slab } from '../truths/fresnel.ts';
import { byChannel, type Case, type ClosedForm, WITH_LAMPS } from './closed-form.ts';
import { cosineOf, seenFrom } from './interfaces.ts';
import { underPointLight } from './lamps.ts';
import { block, diffuse, floor, glow, type MaterialInput, pencil, type ShapeInput, WHITE_SKY } from './props.ts';

const ABSORPTION: Triple = [0.2, 0.7, 1.5];

function tinted(ior: number): MaterialInput {
  return { type: 'dielectric', ior, absorption: ABSORPTION };
}

/** `value` is given the share of light that lasts so far. */
function after(length: number, value: (survival: number) => number = (survival) => survival): Triple {
  return byChannel((channel) => value(Math.exp(-ABSORPTION[channel] * length)));
}

const TILT: number = 40;
const COSINE: number = cosineOf(TILT);
const INSIDE: number = refractedCosine(COSINE, 1.5);

function thickSlab(): Case {
  const truth = after(0.5 / INSIDE, (survival) => {
    const { reflected, transmitted } = slab(COSINE, 1.5, survival);
    return reflected + transmitted;
  });
  return seenFrom(TILT, 'a slab', [block(tinted(1.5), -0.5, 0)], truth);
}

function sunkenEmitter(): Case {
  const r = reflectance(COSINE, 1.5);
  const truth = after(0.25 / INSIDE, (survival) => r + ((1 - r) * 4 * survival) / 1.5 ** 2);
  return seenFrom(TILT, 'an emitter inside', [block(tinted(1.5), -0.5, 0), floor(glow(4), -0.25)], truth);
}

/** With an index of 1, nothing is reflected or bent. */
function nested(label: string, inner: ShapeInput, depth: number): Case {
  return seenFrom(TILT, label, [block(tinted(1), -1, 0), inner], after(depth / COSINE));
}

/** A ray from the centre meets the sphere head on, as do all its reflections. */
function fromCenter(): Case {
  const r = reflectance(1, 1.5);
  return {
    label: 'the camera inside',
    scene: {
      camera: { position: [0, 0, 0], target: [0, 0, -1], fov: 90 },
      sky: WHITE_SKY,
      shapes: [{ type: 'sphere', center: [0, 0, 0], radius: 0.5, material: tinted(1.5) }],
    },
    truth: after(0.5, (survival) => (1.5 ** 2 * (1 - r) * survival) / (1 - r * survival ** 2)),
  };
}

const SEA: readonly ShapeInput[] = [block(tinted(1.33), -4, 4), floor(diffuse(1))];

function submergedDome(): Case {
  const dome: ShapeInput = { type: 'sphere', center: [0, 0, 0], radius: 0.75, inward: true, material: glow(1) };
  return {
    label: 'a floor and its light inside',
    scene: { ...pencil([0.3, 0, 0.4], 1), shapes: [...SEA, dome] },
    truth: after(0.75 + 0.5),
  };
}

function submergedLamp(): Case {
  const position: Triple = [0, 0.6, 0.8];
  return {
    label: 'a floor and its lamp inside',
    scene: { ...pencil([0.3, 0, 0.4], 1), lights: [{ type: 'point', position, intensity: 1 }], shapes: SEA },
    truth: after(1 + 0.5, (survival) => survival * underPointLight(position)),
  };
}

function ordersOf(items: readonly number[]): number[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((first) => ordersOf(items.filter((item) => item !== first)).map((rest) => [first, ...rest]));
}

/**
 * A ray enters blocks 0, 1, 2 and 3, and leaves them in this order, with a boundary at each step down. The one that
 * it entered last applies. None absorbs red, so roulette adds no noise.
 */
function overlapping(leaving: readonly number[]): Case {
  const step = 0.125;
  const absorptionOf = (index: number): Triple => [0, 0.1 * (index + 1), 0.8 / 2 ** index];
  const blocks = leaving.map((index, rank) => {
    const material: MaterialInput = { type: 'dielectric', ior: 1, absorption: absorptionOf(index) };
    return block(material, -step * (leaving.length + rank), -step * index, 2 + index / 4);
  });
  const applying = [0, 1, 2, ...leaving.map((_, left) => Math.max(...leaving.slice(left)))];
  const depthOf = (channel: number): number => applying.reduce((sum, index) => sum + absorptionOf(index)[channel], 0);
  const truth = byChannel((channel) => Math.exp((-depthOf(channel) * step) / COSINE));
  const seen = seenFrom(TILT, `left in the order ${leaving.join(', ')}`, blocks, truth);
  return { ...seen, scene: { ...seen.scene, render: { spp: 1 } } };
}

export const MEDIA: readonly ClosedForm[] = [
  {
    name: 'absorption',
    cases: () => [
      thickSlab(),
      sunkenEmitter(),
      nested('a clear dielectric inside', block({ type: 'dielectric', ior: 1 }, -0.5, -0.25, 8), 0.75),
      nested('a thin sheet inside', floor({ type: 'thin-dielectric', ior: 1 }, -0.5), 1),
      nested('an empty mask inside', floor({ ...diffuse(0), opacity: 0 }, -0.5), 1),
      fromCenter(),
      submergedDome(),
    ],
  },
  { name: 'absorption in overlapping volumes', cases: () => ordersOf([0, 1, 2, 3]).map(overlapping) },
  { name: 'absorption under a lamp', estimators: WITH_LAMPS, cases: () => [submergedLamp()] },
];
