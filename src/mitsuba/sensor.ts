/** The camera and the image as Mitsuba's sensor. */

import type { Settings } from '../render/options.ts';
import { sceneBounds } from '../scene/bounds.ts';
import { frameShapes } from '../scene/framing.ts';
import type { Camera, Scene, Triple } from '../scene/scene.ts';
import { length, subtract } from '../scene/triple.ts';
import { element, property, type Xml } from './xml.ts';

/** Etalon has no clipping planes. Mitsuba's near one goes where floats can no longer tell it from the lens. */
const NEAR_OVER_FAR: number = 2 ** -24;

function clippingPlanes({ shapes }: Scene, { position }: Camera): Xml {
  const bounds = sceneBounds(shapes);
  const far = bounds ? length(subtract(bounds.min, position)) + 2 * length(subtract(bounds.max, bounds.min)) : 1;
  return [...property('float', 'near_clip', far * NEAR_OVER_FAR), ...property('float', 'far_clip', far)];
}

function film({ crop, width, height }: Settings): Xml {
  const window = { crop_offset_x: crop.x, crop_offset_y: crop.y, crop_width: crop.width, crop_height: crop.height };
  const cropped = crop.width < width || crop.height < height;
  return element(
    'film',
    { type: 'hdrfilm' },
    property('integer', 'width', '$width'),
    property('integer', 'height', '$height'),
    cropped ? Object.entries(window).flatMap(([name, value]) => property('integer', name, value)) : [],
    property('string', 'component_format', 'float32'),
    element('rfilter', { type: '$filter' }),
  );
}

/** Mitsuba's `lookat` gives the same image as Etalon's camera: neither is a mirror of the other. */
export function sensorXml(scene: Scene, settings: Settings, origin: Triple): Xml {
  const camera = scene.camera ?? frameShapes(scene.shapes, settings.width / settings.height);
  const [from, to] = [camera.position, camera.target].map((point) => subtract(point, origin).join(', '));
  const lens = [
    property('float', 'aperture_radius', camera.lensRadius),
    property('float', 'focus_distance', camera.focusDistance),
  ];
  const sampling = [property('integer', 'sample_count', '$spp'), property('integer', 'seed', '$seed')];
  return element(
    'sensor',
    { type: camera.lensRadius > 0 ? 'thinlens' : 'perspective' },
    property('float', 'fov', camera.fov),
    property('string', 'fov_axis', 'y'),
    clippingPlanes(scene, camera),
    ...(camera.lensRadius > 0 ? lens : []),
    element(
      'transform',
      { name: 'to_world' },
      element('lookat', { origin: from, target: to, up: camera.up.join(', ') }),
    ),
    element('sampler', { type: 'independent' }, ...sampling),
    film(settings),
  );
}
