/** The camera as glTF's, whose view is always measured along its height. */

import type { Document, Node } from '@gltf-transform/core';
import { clipPlanes } from '../convert/clip-planes.ts';
import type { StandIn } from '../convert/losses.ts';
import type { Settings } from '../render/options.ts';
import { pixelsInView } from '../scene/pack/camera.ts';
import type { Affine, Camera, Shape } from '../scene/scene.ts';
import { subtract } from '../scene/triple.ts';
import { aimedNode } from './nodes.ts';

export function cameraNode(
  document: Document,
  { camera, shapes }: { readonly camera: Camera; readonly shapes: readonly Shape[] },
  settings: Settings,
  frame: Affine,
  standIn: StandIn,
): Node {
  const { position, target, up, fov, viewHeight, lensRadius, focusDistance } = camera;
  const { near, far } = clipPlanes(camera, shapes);
  const aspect = settings.width / settings.height;
  const share = settings.height / pixelsInView(camera, settings);
  const written = document.createCamera().setZNear(near).setZFar(far);
  if (viewHeight === undefined) {
    written.setAspectRatio(aspect).setYFov(2 * Math.atan(share * Math.tan((fov * Math.PI) / 360)));
  } else {
    const halfHeight = (share * viewHeight) / 2;
    written.setType('orthographic').setYMag(halfHeight);
    written.setXMag(aspect * halfHeight);
  }
  if (lensRadius > 0) {
    standIn('glTF has no thin lens', "a pinhole stands in, and the lens is in the camera's extras");
    written.setExtras({ etalon: { lensRadius, focusDistance } });
  }
  return aimedNode(document, frame, position, subtract(target, position), up).setCamera(written);
}
