/** What a path carries from one bounce to the next. */

import { F32, type f32, type Layout, layout, type Ref, U32, type u32 } from '../../lang/index.ts';
import { camera, features, frame, MEDIA, type Media } from '../bindings.ts';
import { RAY, type Ray } from '../geometry/ray.ts';
import { type Rgb, VEC3, type Vec3, vec3 } from '../math/vector.ts';
import { CAMERA_SLOT, draw, SAMPLER, type Sampler, startSampler } from '../sampling/sampler.ts';
import { cameraRay } from './camera-ray.ts';
import { LOG_CAMERA_RANDOM, logWords } from './log.ts';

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

export function startPath(x: u32, y: u32, sample: u32, log: boolean): Path {
  const drawn = draw(startSampler(y * frame.width + x, sample), CAMERA_SLOT);
  logWords(log, LOG_CAMERA_RANDOM, drawn.words);
  const ray = cameraRay(x, y, drawn.words);
  return { ray, throughput: vec3(1, 1, 1), radiance: vec3(0, 0, 0), pdf: 0, bounce: 0, rays: 0, sampler: drawn.next };
}

/** The part of a path that only some scenes need. It is kept apart, so that the others never move it. */
export interface Wake {
  /** The `Receiver.normal` of the point that the ray has left. */
  readonly normal: Vec3;
  /** Undoes what refraction has done to the throughput, which the way out will undo too. Roulette uses it. */
  readonly indexSquared: f32;
  readonly media: Media;
}

export const WAKE: Layout<Wake> = layout({ normal: VEC3, indexSquared: F32, media: MEDIA });

export function needsWake(): boolean {
  return features.lightTree || features.materials || features.media;
}

export function startWake(): Wake {
  return { normal: vec3(0, 0, 0), indexSquared: 1, media: camera.media };
}

export function restartPath(path: Ref<Path>, wake: Ref<Wake>, next: Path): void {
  path.ray = next.ray;
  path.throughput = next.throughput;
  path.radiance = next.radiance;
  path.pdf = next.pdf;
  path.bounce = next.bounce;
  path.rays = next.rays;
  path.sampler = next.sampler;
  wake.indexSquared = startWake().indexSquared;
  wake.media = startWake().media;
}
