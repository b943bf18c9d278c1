import type { f32, u32 } from '../../lang/index.ts';
import { NONE } from '../bindings.ts';
import { FAR } from '../geometry/ray.ts';
import type { Rgb, Vec3 } from '../math/vector.ts';

/** A point that asks for light. */
export interface Receiver {
  readonly point: Vec3;
  /** The true normal on the only side from which light is of use. Zero if both are. */
  readonly normal: Vec3;
}

/** Where a primitive lies among the leaves. */
export interface Seat {
  readonly leaf: u32;
  readonly lane: u32;
}

export const NO_SHAPE: Seat = { leaf: NONE, lane: 0 };

/** Light that reaches a receiver, unless something lies in between. */
export interface LightSample {
  /** The unit vector towards the light. */
  readonly direction: Vec3;
  /** `FAR` for the sky and for distant lamps. */
  readonly distance: f32;
  /** For a lamp, the irradiance on a surface that faces it. */
  readonly radiance: Rgb;
  /** Per solid angle, with the choice of the light. For a lamp, the chance of that choice alone. */
  readonly pdf: f32;
  /** Whether it is a lamp, which scattered rays cannot find. */
  readonly isDelta: boolean;
  /** On the light. For one that is `FAR`, its direction. */
  readonly point: Vec3;
  /** Between a shape's normal and the way to the receiver. 1 for other lights. */
  readonly cosine: f32;
  /** Where a shadow ray ends, just short of `point`. */
  readonly end: Vec3;
  readonly shape: Seat;
}

export const NO_LIGHT: LightSample = {
  direction: { x: 0, y: 0, z: 1 },
  distance: 0,
  radiance: { x: 0, y: 0, z: 0 },
  pdf: 0,
  isDelta: false,
  point: { x: 0, y: 0, z: 0 },
  cosine: 1,
  end: { x: 0, y: 0, z: 0 },
  shape: NO_SHAPE,
};

export function fromAfar(direction: Vec3, radiance: Rgb, pdf: f32, isDelta: boolean): LightSample {
  return {
    direction,
    distance: FAR,
    radiance,
    pdf,
    isDelta,
    point: direction,
    cosine: 1,
    end: direction,
    shape: NO_SHAPE,
  };
}
