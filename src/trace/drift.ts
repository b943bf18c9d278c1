/**
 * How far rounding can move each float of a path, to first order. A value's bound is its own rounding, plus the errors
 * of its inputs times its sensitivity to them. An input's error is what the other log shows, or else its bound, so
 * the more fields a log has, the more sharply each is judged. Errors are absolute, and a vector's is a length.
 */

import { LOBE_DIFFUSE } from '../kernel/bsdf/scatter.ts';
import type { PreparedScene } from '../render/prepare.ts';
import { sceneBounds } from '../scene/bounds.ts';
import type { Triple } from '../scene/scene.ts';
import { dot, length, subtract } from '../scene/triple.ts';
import type { Bounce, TracedPath } from './path.ts';
import { type PrimitiveSize, primitiveSize } from './primitive-size.ts';
import {
  type MaterialSensitivity,
  materialSensitivity,
  type SceneSensitivity,
  sceneSensitivity,
} from './sensitivity.ts';

/** The relative error of one value's own arithmetic: 16 ULPs, which leaves room for fused and fast operations. */
const ROUNDING: number = 2 ** -19;

/** How much more than a normal or an arriving ray a scattered direction may turn. */
const TURN_GAIN: number = 3;

/** How much more than its normal a tangent frame may turn, as it does near the pole of a sphere. */
const FRAME_GAIN: number = 32;

/** How much more a direction may turn when it is scattered by a microfacet, whose normal has errors of its own. */
const FACET_GAIN: number = 16;

const TINY: number = 2 ** -100;

/** One bounce's values, with the errors of those that have been settled. */
class Step {
  readonly errors: Map<string, number> = new Map();
  readonly bounce: Bounce;

  constructor(bounce: Bounce) {
    this.bounce = bounce;
  }

  has(name: string): boolean {
    return name in this.bounce;
  }

  vector(name: string): Triple {
    const [x = 0, y = 0, z = 0] = this.bounce[name]?.values ?? [];
    return [x, y, z];
  }

  size(name: string): number {
    return length(this.vector(name));
  }

  error(name: string): number {
    return this.errors.get(name) ?? 0;
  }

  relative(name: string): number {
    return this.error(name) / Math.max(this.size(name), TINY);
  }

  cosine(direction: string, normal: string): number {
    return Math.max(Math.abs(dot(this.vector(direction), this.vector(normal))), TINY);
  }
}

interface Context {
  readonly now: Step;
  readonly before: Step;
  readonly primitive: PrimitiveSize;
  /** The size of the coordinates that this bounce computes with. */
  readonly reach: number;
  /** The same for the whole scene. */
  readonly scale: number;
  /** The length of the sky's top colour less its bottom one. */
  readonly skyContrast: number;
  readonly material: MaterialSensitivity;
  readonly scene: SceneSensitivity;
}

/** The relative error of 1 / x. */
function reciprocalError(x: number, error: number): number {
  return error / Math.max(x - error, TINY);
}

function hitError({ now, reach, primitive }: Context): number {
  const t = now.size('hit.distance');
  // The textbook quadratic loses this much on a far, small sphere.
  const cancellation = primitive.round ? (t * t) / (16 * primitive.width) : 0;
  const across = now.error('ray.origin') + t * now.error('ray.direction') + ROUNDING * (reach + cancellation);
  return across / now.cosine('ray.direction', 'hit.normal');
}

function normalError({ now, primitive }: Context, curved: boolean): number {
  return ROUNDING + ((ROUNDING * primitive.reach) / 4 + (curved ? now.error('hit.point') : 0)) / primitive.width;
}

function shadingNormalError(context: Context): number {
  const { now } = context;
  const tilt = length(subtract(now.vector('hit.normal'), now.vector('hit.shading_normal')));
  return tilt === 0 ? now.error('hit.normal') + ROUNDING : normalError(context, true);
}

/** Of a texture's value, which is from 0 to 1. */
function texelError({ now, primitive, material }: Context): number {
  return material.texels * (ROUNDING + now.error('hit.point') / primitive.width);
}

/** How far the frame in which the material scatters may be turned. */
function frameError(context: Context): number {
  const normal = context.now.error('hit.shading_normal');
  return context.material.oriented ? FRAME_GAIN * (normal + ROUNDING) + 2 * texelError(context) : normal;
}

/** The relative error of a glossy material's value or density, where the other direction is off by `turn`. */
function glossError(context: Context, turn: number): number {
  const { now, material } = context;
  const arriving = ROUNDING + now.error('ray.direction') + frameError(context);
  return (material.gloss * (arriving + turn + texelError(context))) / now.cosine('ray.direction', 'hit.shading_normal');
}

/** Of the direction to the light, and also the relative error of its distance. */
function toLightError({ now }: Context): number {
  const distance = length(subtract(now.vector('light.point'), now.vector('hit.point')));
  return ROUNDING + (now.error('light.point') + now.error('hit.point')) / Math.max(distance, TINY);
}

/** How far the power heuristic moves when its two densities do. */
function misError(own: number, ownError: number, other: number, otherError: number): number {
  const weight = (sign: number): number =>
    1 / (1 + (Math.max(other + sign * otherError, 0) / Math.max(own - sign * ownError, TINY)) ** 2);
  return ROUNDING + weight(-1) - weight(1);
}

function emissionPdfError({ now, scene }: Context): number {
  const turn = now.error('ray.direction') + now.error('hit.normal') + ROUNDING;
  const slant = reciprocalError(now.cosine('ray.direction', 'hit.normal'), turn);
  return now.size('emission.pdf') * (2 * now.relative('hit.distance') + slant + scene.choice);
}

function emissionMisError({ now, before }: Context): number {
  const own = before.size('scatter.pdf');
  if (own === 0) return ROUNDING;
  return misError(own, before.error('scatter.pdf'), now.size('emission.pdf'), now.error('emission.pdf'));
}

/** A cosine that comes from a square root loses accuracy as it nears 0. */
function grazingError({ now }: Context): number {
  return Math.min(ROUNDING / now.cosine('scatter.direction', 'hit.shading_normal'), Math.sqrt(ROUNDING));
}

function scatteredError(context: Context): number {
  const { now } = context;
  const normal = frameError(context);
  if (now.size('scatter.lobe') === LOBE_DIFFUSE) return grazingError(context) + TURN_GAIN * normal;
  const turn = ROUNDING + TURN_GAIN * (normal + now.error('ray.direction'));
  return (turn * (context.material.gloss > 0 ? FACET_GAIN : 1)) / now.cosine('scatter.direction', 'hit.shading_normal');
}

function arrivingError({ now, before, scene }: Context): number {
  return before.relative('throughput') + scene.absorption * now.error('hit.distance');
}

function weightError(context: Context): number {
  const { now, material } = context;
  const slant = now.cosine('scatter.direction', 'hit.shading_normal');
  const lobe = glossError(context, 0) / slant;
  return (
    now.size('scatter.weight') * (grazingError(context) + lobe) + (material.texels > 0 ? 2 * texelError(context) : 0)
  );
}

function carriedError(context: Context): number {
  return ROUNDING + arrivingError(context) + context.now.relative('scatter.weight');
}

function radianceError(context: Context): number {
  const { now, before, skyContrast, scene } = context;
  const gained = length(subtract(now.vector('radiance'), before.vector('radiance')));
  const throughput = before.has('throughput') ? before.size('throughput') : 1;
  const sky = now.has('hit.point') ? 0 : throughput * skyContrast * now.error('ray.direction');
  const lit = now.size('light.visible') > 0 ? ['light.pdf', 'light.scatter_pdf', 'light.mis'] : [];
  const factors = ['emission.mis', ...lit].reduce((sum, name) => sum + now.relative(name), 0);
  const own = ROUNDING * now.size('radiance');
  const turn = lit.length > 0 ? toLightError(context) : 0;
  const source = scene.light * (turn + now.error('ray.direction') + ROUNDING);
  const surface = FRAME_GAIN * texelError(context) + glossError(context, turn);
  return own + before.error('radiance') + sky + gained * (arrivingError(context) + factors + source + surface);
}

const BOUNDS: Readonly<Record<string, (context: Context) => number>> = {
  'ray.origin': ({ before, reach }) => before.error('hit.point') + ROUNDING * reach,
  'ray.direction': ({ before }) => before.error('scatter.direction') + ROUNDING,
  'hit.distance': hitError,
  'hit.point': hitError,
  'hit.normal': (context) => normalError(context, context.primitive.round),
  'hit.shading_normal': shadingNormalError,
  'emission.pdf': emissionPdfError,
  'emission.mis': emissionMisError,
  'light.point': ({ now, scale }) =>
    ROUNDING * scale + (TURN_GAIN * now.error('hit.point')) / Math.max(now.size('light.cosine'), TINY),
  'light.cosine': toLightError,
  'light.pdf': (context) => {
    const { now } = context;
    const slant = reciprocalError(now.size('light.cosine'), now.error('light.cosine'));
    return now.size('light.pdf') * (2 * toLightError(context) + slant + context.scene.choice);
  },
  'light.scatter_pdf': (context) =>
    (toLightError(context) + frameError(context)) / Math.PI +
    context.now.size('light.scatter_pdf') * glossError(context, toLightError(context)),
  'light.mis': ({ now }) =>
    misError(
      now.size('light.pdf'),
      now.error('light.pdf'),
      now.size('light.scatter_pdf'),
      now.error('light.scatter_pdf'),
    ),
  'scatter.direction': scatteredError,
  'scatter.pdf': (context) =>
    grazingError(context) / Math.PI + context.now.size('scatter.pdf') * glossError(context, grazingError(context)),
  'scatter.weight': weightError,
  'roulette.chance': (context) => context.now.size('roulette.chance') * carriedError(context),
  throughput: (context) => context.now.size('throughput') * carriedError(context),
  radiance: radianceError,
};

/** Gets a float field and its bound, and returns the error that later bounds are to build on. */
export type Settle = (bounce: number, name: string, bound: number) => number;

/** Settles each float of a path, in order. `shift` is the distance from its origin to that of the other log. */
export function followDrift(
  prepared: PreparedScene,
  { bounces, origin }: TracedPath,
  shift: number,
  settle: Settle,
): void {
  const { scene } = prepared;
  const { min, max } = sceneBounds(scene.shapes) ?? { min: origin, max: origin };
  const scale = shift + Math.max(length(subtract(min, origin)), length(subtract(max, origin)));
  const skyContrast = length(subtract(scene.sky.top, scene.sky.bottom));
  const sensitivity = sceneSensitivity(prepared);
  let before = new Step({});
  let left = 0;
  for (const [index, bounce] of bounces.entries()) {
    const now = new Step(bounce);
    const hit = primitiveSize(scene.shapes, origin, now.size('hit.primitive'));
    const primitive = hit ? { ...hit, reach: hit.reach + shift } : { reach: scale, width: scale, round: false };
    const reach = Math.max(primitive.reach, left, now.size('ray.origin') + shift);
    const material = materialSensitivity(scene, now.size('hit.primitive'));
    const context = { now, before, primitive, reach, scale, skyContrast, material, scene: sensitivity };
    for (const name of Object.keys(bounce)) {
      if (name in BOUNDS) now.errors.set(name, settle(index, name, Math.min(BOUNDS[name](context), 1 / TINY)));
    }
    before = now;
    left = primitive.reach;
  }
}
