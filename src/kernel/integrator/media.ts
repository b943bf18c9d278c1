/** The absorbing media that a path is inside. The one that it entered last applies. */

import { type f32, min, read, u32 } from '../../lang/index.ts';
import { features, type Media, shading, world } from '../bindings.ts';
import { exp } from '../math/exponential.ts';
import { mul, type Rgb, scale, VEC3, vec3 } from '../math/vector.ts';

export function enterMedium(media: Media, medium: u32): Media {
  return { inner: u32((media.inner << 16) | medium), outer: u32((media.outer << 16) | (media.inner >>> 16)) };
}

/** Volumes may overlap, so the one that is left need not be the innermost. */
export function leaveMedium(media: Media, medium: u32): Media {
  const third = u32(media.outer << 16);
  if ((media.inner & 0xffff) === medium) return { inner: u32(third | (media.inner >>> 16)), outer: media.outer >>> 16 };
  if (media.inner >>> 16 === medium) return { inner: u32(third | (media.inner & 0xffff)), outer: media.outer >>> 16 };
  if ((media.outer & 0xffff) === medium) return { inner: media.inner, outer: media.outer >>> 16 };
  return { inner: media.inner, outer: media.outer >>> 16 === medium ? media.outer & 0xffff : media.outer };
}

/** What is left of `light` after this distance (Beer and Lambert). */
export function attenuate(light: Rgb, media: Media, distance: f32): Rgb {
  if (!features.media || media.inner === 0) return light;
  const absorption = read(shading, VEC3, world.media + VEC3.words * (media.inner & 0xffff), 1);
  const depth = scale(absorption, -min(distance, 2 ** 60));
  return mul(light, vec3(exp(depth.x), exp(depth.y), exp(depth.z)));
}
