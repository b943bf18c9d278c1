import type { Camera } from '../../../src/scene/scene.ts';
import type { FaultName } from './faults.ts';
import type { Random } from './random.ts';
import { Vector, vectorOf } from './vector.ts';

/** Makes camera rays. The fields hold the last one. */
export class Lens {
  readonly origin = new Vector();
  readonly direction = new Vector();
  private readonly position: Vector;
  private readonly right: Vector;
  private readonly down: Vector;
  /** The image's top left corner and a pixel's side, on the plane in focus. */
  private readonly corner: Vector;
  private readonly pixel: number;
  private readonly radius: number;

  constructor(camera: Camera, width: number, height: number, fault: FaultName | undefined) {
    this.position = vectorOf(camera.position);
    const forward = vectorOf(camera.target).add(this.position, -1).normalize();
    this.right = new Vector().copy(forward).cross(vectorOf(camera.up)).normalize();
    this.down = new Vector().copy(forward).cross(this.right);
    const span = 2 * camera.focusDistance * Math.tan((camera.fov * Math.PI) / 360);
    this.pixel = span / (fault === 'horizontal-fov' ? width : height);
    const shift = fault === 'half-pixel' ? -0.5 : 0;
    this.corner = vectorOf(camera.position)
      .add(forward, camera.focusDistance)
      .add(this.right, ((fault === 'whole-pixel' ? 1 : shift) - width / 2) * this.pixel)
      .add(this.down, (shift - height / 2) * this.pixel);
    this.radius = fault === 'pinhole' ? 0 : camera.lensRadius;
  }

  /** `x` and `y` are in pixels from the image's top left corner. */
  aim(x: number, y: number, random: Random): void {
    const { origin, direction, right, down, pixel } = this;
    origin.copy(this.position);
    if (this.radius > 0) {
      const reach = this.radius * Math.sqrt(random.next());
      const angle = 2 * Math.PI * random.next();
      origin.add(right, reach * Math.cos(angle)).add(down, reach * Math.sin(angle));
    }
    direction.copy(this.corner).add(origin, -1);
    direction.add(right, x * pixel).add(down, y * pixel);
    direction.normalize();
  }
}
