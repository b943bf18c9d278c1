import { type f32, max, toF32, type u32 } from '../../lang/index.ts';
import { camera, frame } from '../bindings.ts';
import { FAR, type Ray } from '../geometry/ray.ts';
import { fromBasis } from '../math/basis.ts';
import { add, addScaled, dot, normalize, vec3 } from '../math/vector.ts';
import { filterOffset } from '../sampling/filter.ts';
import { toUnit, type Words } from '../sampling/pcg.ts';
import { uniformDisk } from '../sampling/warp.ts';

/** A ray through a point of the pixel's filter, and a uniform point of the lens. Pixel (0, 0) is top left. */
export function cameraRay(x: u32, y: u32, words: Words): Ray {
  const right = toF32(x) - 0.5 * toF32(frame.width) + (0.5 + filterOffset(toUnit(words.x)));
  const up = 0.5 * toF32(frame.height) - toF32(y) - (0.5 + filterOffset(toUnit(words.y)));
  let toFocus = vec3(right * camera.pixelSize, up * camera.pixelSize, 1);
  let origin = camera.position;
  if (camera.orthographic) {
    origin = add(origin, fromBasis(camera.axes, vec3(toFocus.x, toFocus.y, 0)));
    toFocus = vec3(0, 0, 1);
  }
  if (camera.lensRadius > 0) {
    const disk = uniformDisk({ x: toUnit(words.z), y: toUnit(words.w) });
    const onLens = vec3(disk.x, disk.y, 0);
    toFocus = addScaled(toFocus, onLens, -camera.lensSlope);
    origin = addScaled(origin, fromBasis(camera.axes, onLens), camera.lensRadius);
  }
  if (camera.near > 0) origin = addScaled(origin, fromBasis(camera.axes, toFocus), camera.near);
  return { origin, direction: normalize(fromBasis(camera.axes, toFocus)) };
}

/** How far a camera's ray runs from the near plane, where it starts, to the far one. */
export function cameraReach(ray: Ray): f32 {
  if (camera.far === FAR) return FAR;
  return (camera.far - camera.near) / max(dot(ray.direction, camera.axes.z), 2 ** -20);
}
