import type { Camera as CameraUniforms } from '../../kernel/bindings.ts';
import { sinCosTurns } from '../../kernel/math/trig.ts';
import { cross, normalize } from '../../kernel/math/vector.ts';
import { frameShapes } from '../framing.ts';
import type { Camera, Scene, Triple } from '../scene.ts';
import { subtract } from '../triple.ts';
import { requireWithinReach } from './origin.ts';
import { surroundingMedia } from './surrounding-media.ts';
import { toVec3 } from './vectors.ts';

/** `height` is the image's, in pixels, and `origin` the point that the scene is packed about. */
export function packCamera(
  camera: Camera,
  height: number,
  origin: Triple,
  file: string | undefined,
): Omit<CameraUniforms, 'media'> {
  const position = subtract(camera.position, origin);
  requireWithinReach('the camera', position, camera.place ?? { file });
  const forward = normalize(toVec3(subtract(camera.target, camera.position)));
  const right = normalize(cross(forward, toVec3(camera.up)));
  const halfAngle = sinCosTurns(camera.fov / 720);
  const { viewHeight } = camera;
  if (viewHeight !== undefined) requireWithinReach('the view', [viewHeight, 0, 0], camera.place ?? { file });
  return {
    position: toVec3(position),
    axes: { x: right, y: cross(right, forward), z: forward },
    pixelSize: (viewHeight ?? (2 * halfAngle.sin) / halfAngle.cos) / height,
    orthographic: viewHeight !== undefined,
    lensRadius: camera.lensRadius,
    lensSlope: camera.lensRadius / camera.focusDistance,
  };
}

/** The scene's own camera, or else one that frames its shapes, for an image of this size. */
export function sceneCamera(
  scene: Scene,
  { width, height }: { width: number; height: number },
  origin: Triple,
): CameraUniforms {
  const camera = scene.camera ?? frameShapes(scene.shapes, width / height);
  return { ...packCamera(camera, height, origin, scene.file), media: surroundingMedia(scene.shapes, camera.position) };
}
