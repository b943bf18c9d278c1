/** Emitting shapes, which are never instanced. */

import { abs, type f32, max } from '../../lang/index.ts';
import { features, NONE } from '../bindings.ts';
import { opacityAt } from '../bsdf/mask.ts';
import { isKind, METALLIC_ROUGHNESS } from '../bsdf/material.ts';
import { coatTransmittance } from '../bsdf/metallic-roughness.ts';
import { CHARTED, hasTrait, type Material, readMaterial } from '../bsdf/record.ts';
import { coatNormalAt } from '../bsdf/site.ts';
import { coordinatesFor } from '../geometry/chart.ts';
import { holdsRound, holdsSpheres } from '../geometry/hit-surface.ts';
import { readInstance } from '../geometry/instance.ts';
import type { Hit } from '../geometry/ray.ts';
import { roundSurface } from '../geometry/round.ts';
import { readSphere, sphereSurface } from '../geometry/sphere.ts';
import type { Surface } from '../geometry/surface.ts';
import { readTriangle, surfaceWithin } from '../geometry/triangle.ts';
import {
  addScaled,
  dot,
  length,
  type Rgb,
  ROUNDOFF,
  renormalize,
  scale,
  sub,
  type Vec2,
  type Vec3,
} from '../math/vector.ts';
import { uniformSphere, uniformTriangle } from '../sampling/warp.ts';
import { type Coordinates, colorAt } from '../texture/texture.ts';
import type { LightSample, Seat } from './light-sample.ts';
import { drawOnRound, evenness, roundArea } from './round.ts';
import { areaPerSolidAngle, drawVisible, showsOneSide, sphereArea } from './sphere.ts';
import { drawNear, isNear, silhouetteOf, triangleArea } from './triangle.ts';

/** The radiance that a ray along `incoming` finds at a point where it has stopped. */
export function emitted(material: Material, hit: Hit, surface: Surface, at: Coordinates, incoming: Vec3): Rgb {
  const side = dot(incoming, surface.normal) < 0 ? 1 : material.backEmission;
  const radiance = scale(colorAt({ value: material.emission, map: material.emissionMap }, at), side);
  if (!isKind(material, METALLIC_ROUGHNESS)) return radiance;
  const coatNormal = coatNormalAt(hit, surface, at, incoming);
  return scale(radiance, coatTransmittance(material, at, abs(dot(incoming, coatNormal))));
}

export function emitterArea(seat: Seat): f32 {
  if (holdsRound(seat.leaf)) return roundArea(readInstance(seat.leaf));
  if (holdsSpheres(seat.leaf)) return sphereArea(readSphere(seat.leaf, seat.lane));
  return triangleArea(readTriangle(seat.leaf, seat.lane));
}

/** How densely points are drawn on a shape, times its `emitterArea`. */
interface Spread {
  /** Per solid angle if `bySolidAngle`, and else per unit area. */
  readonly density: f32;
  readonly bySolidAngle: boolean;
}

const EVEN: Spread = { density: 1, bySolidAngle: false };

function spreadAt(seat: Seat, from: Vec3, normal: Vec3): Spread {
  if (holdsRound(seat.leaf)) return { density: evenness(readInstance(seat.leaf), normal), bySolidAngle: false };
  if (holdsSpheres(seat.leaf)) {
    const sphere = readSphere(seat.leaf, seat.lane);
    if (showsOneSide(sphere, from)) return { density: areaPerSolidAngle(sphere, from), bySolidAngle: true };
    return EVEN;
  }
  const triangle = readTriangle(seat.leaf, seat.lane);
  if (!isNear(triangle, from)) return EVEN;
  return nearSpread(triangleArea(triangle), silhouetteOf(triangle, from).solidAngle);
}

function nearSpread(area: f32, solidAngle: f32): Spread {
  return solidAngle > 0 ? { density: area / max(solidAngle, 2 ** -20), bySolidAngle: true } : EVEN;
}

/** `treeChance` is that of the shape in the tree of lights, or negative if the table of lights picks it. */
function perSolidAngle(
  seat: Seat,
  material: Material,
  treeChance: f32,
  spread: Spread,
  distance: f32,
  cosine: f32,
): f32 {
  let perArea = material.lightDensity;
  if (features.lightTree && treeChance >= 0) perArea = treeChance / max(emitterArea(seat), 2 ** -100);
  const density = perArea * spread.density;
  return spread.bySolidAngle ? density : (density * distance * distance) / max(abs(cosine), 2 ** -40);
}

/** The density, per solid angle, with which `sampleShape` finds the point that a ray from `from` has hit. */
export function shapePdf(
  material: Material,
  hit: Hit,
  surface: Surface,
  treeChance: f32,
  from: Vec3,
  incoming: Vec3,
): f32 {
  const seat: Seat = { leaf: hit.leaf, lane: hit.lane };
  const spread = spreadAt(seat, from, surface.normal);
  return perSolidAngle(seat, material, treeChance, spread, hit.t, dot(incoming, surface.normal));
}

interface Drawn {
  readonly surface: Surface;
  /** On a triangle, the barycentric weights of the second and third corners. */
  readonly weights: Vec2;
  readonly spread: Spread;
}

function drawPoint(seat: Seat, from: Vec3, u: Vec2): Drawn {
  if (holdsRound(seat.leaf)) {
    const round = readInstance(seat.leaf);
    const surface = roundSurface(round, drawOnRound(round, u));
    return { surface, weights: u, spread: { density: evenness(round, surface.normal), bySolidAngle: false } };
  }
  if (holdsSpheres(seat.leaf)) {
    const sphere = readSphere(seat.leaf, seat.lane);
    const bySolidAngle = showsOneSide(sphere, from);
    const outward = renormalize(bySolidAngle ? drawVisible(sphere, from, u) : uniformSphere(u));
    const density = bySolidAngle ? areaPerSolidAngle(sphere, from) : 1;
    return { surface: sphereSurface(sphere, outward), weights: u, spread: { density, bySolidAngle } };
  }
  const triangle = readTriangle(seat.leaf, seat.lane);
  let weights = uniformTriangle(u);
  let spread = EVEN;
  if (isNear(triangle, from)) {
    const seen = silhouetteOf(triangle, from);
    spread = nearSpread(triangleArea(triangle), seen.solidAngle);
    if (spread.bySolidAngle) weights = drawNear(triangle, seen, from, u);
  }
  return { surface: surfaceWithin(triangle, weights.x, weights.y), weights, spread };
}

export function sampleShape(seat: Seat, treeChance: f32, from: Vec3, u: Vec2): LightSample {
  const drawn = drawPoint(seat, from, u);
  const surface = drawn.surface;
  const toLight = sub(surface.point, from);
  const distance = length(toLight);
  const direction = scale(toLight, 1 / max(distance, 2 ** -60));
  const cosine = -dot(direction, surface.normal);
  const material = readMaterial(surface.material);
  const hit: Hit = {
    t: distance,
    primitive: NONE,
    u: drawn.weights.x,
    v: drawn.weights.y,
    leaf: seat.leaf,
    lane: seat.lane,
    instance: NONE,
  };
  const at = coordinatesFor(hasTrait(material, CHARTED), hit, surface);
  const opacity = opacityAt(material, at, cosine > 0);
  // The far end also stays clear of the rounding that grows with the ray's length.
  const clearance = surface.offset + 24 * ROUNDOFF * distance;
  return {
    direction,
    distance,
    radiance: scale(emitted(material, hit, surface, at, direction), opacity),
    pdf: perSolidAngle(seat, material, treeChance, drawn.spread, distance, cosine),
    isDelta: false,
    point: surface.point,
    cosine,
    end: addScaled(surface.point, surface.normal, cosine < 0 ? -clearance : clearance),
    shape: seat,
  };
}
