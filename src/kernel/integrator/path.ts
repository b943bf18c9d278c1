/** The path tracer: one bounce at a time, with next-event estimation, MIS and Russian roulette. */

import { F32, type f32, type Layout, layout, max, min, type Ref, U32, type u32 } from '../../lang/index.ts';
import { features, frame, NONE, world } from '../bindings.ts';
import { interact } from '../bsdf/material.ts';
import { HAS_DENSITY, hasTrait, type Material, readMaterial, TRANSMITS } from '../bsdf/record.ts';
import { isBlocked } from '../bvh/traverse.ts';
import { hitSurface } from '../geometry/hit-surface.ts';
import { type Hit, RAY, type Ray } from '../geometry/ray.ts';
import { type Surface, stepOff } from '../geometry/surface.ts';
import { emitted, emitterPdf, sampleEmitter } from '../light/area.ts';
import { skyRadiance } from '../light/sky.ts';
import { type Basis, basisAbout, fromBasis, toBasis } from '../math/basis.ts';
import {
  add,
  addScaled,
  dot,
  length,
  maxComponent,
  mul,
  negate,
  type Rgb,
  ROUNDOFF,
  renormalize,
  scale,
  sub,
  VEC3,
  type Vec3,
  vec3,
} from '../math/vector.ts';
import { toUnit, type Words } from '../sampling/pcg.ts';
import { CAMERA_SLOT, draw, lightSlot, SAMPLER, type Sampler, scatterSlot, startSampler } from '../sampling/sampler.ts';
import { NO_COORDINATES } from '../texture/texture.ts';
import { cameraRay } from './camera-ray.ts';
import {
  LOG_CAMERA_RANDOM,
  LOG_EMISSION_MIS,
  LOG_EMISSION_PDF,
  LOG_HIT_DISTANCE,
  LOG_HIT_MATERIAL,
  LOG_HIT_NORMAL,
  LOG_HIT_POINT,
  LOG_HIT_PRIMITIVE,
  LOG_HIT_SHADING_NORMAL,
  LOG_LIGHT_COSINE,
  LOG_LIGHT_MIS,
  LOG_LIGHT_PDF,
  LOG_LIGHT_POINT,
  LOG_LIGHT_RANDOM,
  LOG_LIGHT_SCATTER_PDF,
  LOG_LIGHT_VISIBLE,
  LOG_ROULETTE_CHANCE,
  LOG_SCATTER_DIRECTION,
  LOG_SCATTER_LOBE,
  LOG_SCATTER_PDF,
  LOG_SCATTER_RANDOM,
  LOG_SCATTER_WEIGHT,
  LOG_SURVIVES,
  LOG_THROUGHPUT,
  logFloat,
  logVec3,
  logWord,
  logWords,
} from './log.ts';

export interface Path {
  readonly ray: Ray;
  readonly throughput: Rgb;
  readonly radiance: Rgb;
  /** The `Scatter.pdf` of the ray's direction. */
  readonly pdf: f32;
  /** How many times the path has scattered. */
  readonly bounce: u32;
  /** How many rays it has traced, shadow rays included. */
  readonly rays: u32;
  readonly sampler: Sampler;
}

export const PATH: Layout<Path> = layout({
  ray: RAY,
  throughput: VEC3,
  radiance: VEC3,
  pdf: F32,
  bounce: U32,
  rays: U32,
  sampler: SAMPLER,
});

/** A path scatters this many times before roulette may end it. */
const SAFE_BOUNCES: u32 = 1;

/** From here on even a path that loses no light may end, so that every path does. */
const LONG_PATH: u32 = 256;

export function startPath(x: u32, y: u32, sample: u32, log: boolean): Path {
  const drawn = draw(startSampler(y * frame.width + x, sample), CAMERA_SLOT);
  logWords(log, LOG_CAMERA_RANDOM, drawn.words);
  const ray = cameraRay(x, y, drawn.words);
  return { ray, throughput: vec3(1, 1, 1), radiance: vec3(0, 0, 0), pdf: 0, bounce: 0, rays: 0, sampler: drawn.next };
}

export function restartPath(path: Ref<Path>, next: Path): void {
  path.ray = next.ray;
  path.throughput = next.throughput;
  path.radiance = next.radiance;
  path.pdf = next.pdf;
  path.bounce = next.bounce;
  path.rays = next.rays;
  path.sampler = next.sampler;
}

/** The weight of a sample drawn with density `own` > 0, when another method has density `other` (Veach, 1997). */
function powerHeuristic(own: f32, other: f32): f32 {
  const ratio = min(other, own * 2 ** 60) / own;
  return 1 / (1 + ratio * ratio);
}

function drawFor(path: Ref<Path>, slot: u32): Words {
  const drawn = draw(path.sampler, slot);
  path.sampler = drawn.next;
  return drawn.words;
}

function gather(path: Ref<Path>, radiance: Rgb, weight: f32): void {
  path.radiance = addScaled(path.radiance, mul(path.throughput, radiance), weight);
}

/** A shading normal can tilt a reflection so far that it passes through the true surface. Such light is absorbed. */
function wouldLeak(surface: Surface, material: Material, arriving: Vec3, leaving: Vec3): boolean {
  return !hasTrait(material, TRANSMITS) && dot(arriving, surface.normal) > 0 !== dot(leaving, surface.normal) < 0;
}

/** Light that reaches a path from one point of an emitter, unless something lies on the ray before t = 1. */
interface Connection {
  readonly ray: Ray;
  readonly radiance: Rgb;
}

const NO_CONNECTION: Connection = {
  ray: { origin: { x: 0, y: 0, z: 0 }, direction: { x: 0, y: 0, z: 0 } },
  radiance: { x: 0, y: 0, z: 0 },
};

/** Next-event estimation, all but its shadow ray. */
function connect(
  path: Ref<Path>,
  surface: Surface,
  material: Material,
  basis: Basis,
  wo: Vec3,
  log: boolean,
): Connection {
  const words = drawFor(path, lightSlot(path.bounce));
  const light = sampleEmitter(words);
  const toLight = sub(light.point, surface.point);
  const distance = length(toLight);
  const direction = scale(toLight, 1 / max(distance, 2 ** -60));
  const emitter = readMaterial(light.material);
  const cosine = -dot(direction, light.normal);
  const pdf = emitterPdf(emitter, distance, cosine);
  const response = interact(
    material,
    { color: material.color, at: NO_COORDINATES, coatNormal: vec3(0, 0, 1) },
    wo,
    toBasis(basis, direction),
    { x: 0, y: 0 },
    0,
  ).response;
  const reflected = mul(path.throughput, mul(response.value, emitted(emitter, cosine)));
  const counts = pdf > 2 ** -100 && !wouldLeak(surface, material, path.ray.direction, direction);
  const safePdf = max(pdf, 2 ** -100);
  const mis = powerHeuristic(safePdf, response.pdf);
  logWords(log, LOG_LIGHT_RANDOM, words);
  logVec3(log, LOG_LIGHT_POINT, light.point);
  logFloat(log, LOG_LIGHT_COSINE, cosine);
  logFloat(log, LOG_LIGHT_PDF, pdf);
  logFloat(log, LOG_LIGHT_SCATTER_PDF, response.pdf);
  logFloat(log, LOG_LIGHT_MIS, mis);

  // The far end also stays clear of the rounding that grows with the ray's length.
  const clearance = light.offset + 24 * ROUNDOFF * distance;
  const end = addScaled(light.point, light.normal, cosine < 0 ? -clearance : clearance);
  const origin = stepOff(surface, direction);
  return { ray: { origin, direction: sub(end, origin) }, radiance: scale(reflected, counts ? mis / safePdf : 0) };
}

/** The chance that a path goes on, given its throughput after scattering. */
function survival(throughput: Rgb, bounce: u32): f32 {
  const strongest = maxComponent(throughput);
  const chance = min(strongest, bounce < LONG_PATH ? 1 : 1 - 1 / 64);
  return bounce < SAFE_BOUNCES && strongest > 0 ? 1 : chance;
}

/** Draws the path's next ray, and returns whether there is one. */
function scatterPath(
  path: Ref<Path>,
  surface: Surface,
  material: Material,
  basis: Basis,
  wo: Vec3,
  log: boolean,
): boolean {
  const words = drawFor(path, scatterSlot(path.bounce));
  const scatter = interact(
    material,
    { color: material.color, at: NO_COORDINATES, coatNormal: vec3(0, 0, 1) },
    wo,
    wo,
    { x: toUnit(words.x), y: toUnit(words.y) },
    toUnit(words.z),
  ).scatter;
  const throughput = mul(path.throughput, scatter.weight);
  const chance = survival(throughput, path.bounce);
  const direction = renormalize(fromBasis(basis, scatter.wi));
  const survives = toUnit(words.w) < chance && !wouldLeak(surface, material, path.ray.direction, direction);
  logWords(log, LOG_SCATTER_RANDOM, words);
  logWord(log, LOG_SCATTER_LOBE, scatter.lobe);
  logVec3(log, LOG_SCATTER_DIRECTION, direction);
  logFloat(log, LOG_SCATTER_PDF, scatter.pdf);
  logVec3(log, LOG_SCATTER_WEIGHT, scatter.weight);
  logFloat(log, LOG_ROULETTE_CHANCE, chance);
  logWord(log, LOG_SURVIVES, survives ? 1 : 0);
  if (!survives) return false;

  path.ray = { origin: stepOff(surface, direction), direction };
  path.throughput = scale(throughput, 1 / chance);
  path.pdf = scatter.pdf;
  path.bounce += 1;
  logVec3(log, LOG_THROUGHPUT, path.throughput);
  return true;
}

/** Takes the light at the end of the path's ray, and scatters. Returns whether the path has a new ray to trace. */
export function advancePath(path: Ref<Path>, hit: Hit, log: boolean): boolean {
  path.rays += 1;
  logWord(log, LOG_HIT_PRIMITIVE, hit.primitive);
  if (hit.primitive === NONE) {
    gather(path, skyRadiance(path.ray.direction), 1);
    return false;
  }

  const surface = hitSurface(path.ray, hit);
  const material = readMaterial(surface.material);
  logFloat(log, LOG_HIT_DISTANCE, hit.t);
  logVec3(log, LOG_HIT_POINT, surface.point);
  logVec3(log, LOG_HIT_NORMAL, surface.normal);
  logVec3(log, LOG_HIT_SHADING_NORMAL, surface.shadingNormal);
  logWord(log, LOG_HIT_MATERIAL, material.kind);
  if (features.lights && maxComponent(material.emission) > 0) {
    const cosine = -dot(path.ray.direction, surface.normal);
    const pdf = emitterPdf(material, hit.t, cosine);
    let mis: f32 = 1;
    if (path.pdf > 0) mis = powerHeuristic(path.pdf, pdf);
    logFloat(log, LOG_EMISSION_PDF, pdf);
    logFloat(log, LOG_EMISSION_MIS, mis);
    gather(path, emitted(material, cosine), mis);
  }
  if (path.bounce >= frame.maxBounces) return false;

  const basis = basisAbout(surface.shadingNormal);
  const wo = toBasis(basis, negate(path.ray.direction));
  let connection = NO_CONNECTION;
  if (features.lights && world.lightCount > 0 && hasTrait(material, HAS_DENSITY))
    connection = connect(path, surface, material, basis, wo, log);
  const alive = scatterPath(path, surface, material, basis, wo, log);
  // The shadow ray comes last, so that a processor can work on all the arithmetic above at once.
  if (features.lights && maxComponent(connection.radiance) > 0) {
    path.rays += 1;
    const visible = !isBlocked(connection.ray);
    logWord(log, LOG_LIGHT_VISIBLE, visible ? 1 : 0);
    if (visible) path.radiance = add(path.radiance, connection.radiance);
  }
  return alive;
}
