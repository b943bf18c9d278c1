/** The camera and the image as Mitsuba's sensor. */

import type { Settings } from '../render/options.ts';
import { sceneBounds } from '../scene/bounds.ts';
import { frameShapes } from '../scene/framing.ts';
import type { Camera, Filter, Scene, Triple } from '../scene/scene.ts';
import { length, subtract } from '../scene/triple.ts';
import type { StandIn } from '../convert/losses.ts';
import { mediumAround } from './volumes.ts';
import { element, property, type Xml } from './xml.ts';

/** Etalon has no clipping planes. Mitsuba's near one goes where floats can no longer tell it from the lens. */
const NEAR_OVER_FAR: number = 2 ** -24;

function clippingPlanes({ shapes }: Scene, { position }: Camera): Xml {
  const bounds = sceneBounds(shapes);
  const far = bounds ? length(subtract(bounds.min, position)) + 2 * length(subtract(bounds.max, bounds.min)) : 1;
  return [...property('float', 'near_clip', far * NEAR_OVER_FAR), ...property('float', 'far_clip', far)];
}

/** A usual width is left unsaid, so that `-D filter=NAME` can name any other filter. */
function filterWidth(filter: Filter, standIn: StandIn): Xml {
  if (filter.type === 'gaussian') {
    const { radius, deviation } = filter;
    if (radius !== 4 * deviation) standIn("Mitsuba's gaussian filter has a radius of 4 deviations", 'that stands in');
    return deviation === 0.5 ? [] : property('float', 'stddev', deviation);
  }
  if (filter.type === 'box') {
    if (filter.radius !== 0.5) standIn("Mitsuba's box filter has a radius of 0.5", 'that stands in');
    return [];
  }
  if (filter.radius === 0) standIn("Mitsuba's tent filter cannot have a radius of 0", 'a radius of 1 stands in');
  return filter.radius === 0 || filter.radius === 1 ? [] : property('float', 'radius', filter.radius);
}

function film({ crop, width, height, filter }: Settings, standIn: StandIn): Xml {
  const window = { crop_offset_x: crop.x, crop_offset_y: crop.y, crop_width: crop.width, crop_height: crop.height };
  const cropped = crop.width < width || crop.height < height;
  return element(
    'film',
    { type: 'hdrfilm' },
    property('integer', 'width', '$width'),
    property('integer', 'height', '$height'),
    cropped ? Object.entries(window).flatMap(([name, value]) => property('integer', name, value)) : [],
    property('string', 'component_format', 'float32'),
    property('boolean', 'sample_border', true),
    element('rfilter', { type: '$filter' }, filterWidth(filter, standIn)),
  );
}

function lensType({ viewHeight, lensRadius }: Camera): string {
  if (viewHeight !== undefined) return 'orthographic';
  return lensRadius > 0 ? 'thinlens' : 'perspective';
}

function lens({ viewHeight, fov, lensRadius, focusDistance }: Camera): Xml {
  if (viewHeight !== undefined) return [];
  const view = [...property('float', 'fov', fov), ...property('string', 'fov_axis', 'y')];
  if (lensRadius === 0) return view;
  return [
    ...view,
    ...property('float', 'aperture_radius', lensRadius),
    ...property('float', 'focus_distance', focusDistance),
  ];
}

/**
 * Mitsuba's `lookat` gives the same image as Etalon's camera: neither is a mirror of the other. Its orthographic view is
 * 2 wide before it is scaled.
 */
function placement({ position, target, up, viewHeight }: Camera, aspect: number, origin: Triple): Xml {
  const [from, to] = [position, target].map((point) => subtract(point, origin).join(', '));
  const halfWidth = viewHeight && (aspect * viewHeight) / 2;
  return element(
    'transform',
    { name: 'to_world' },
    halfWidth ? element('scale', { x: halfWidth, y: halfWidth }) : [],
    element('lookat', { origin: from, target: to, up: up.join(', ') }),
  );
}

export function sensorXml(scene: Scene, settings: Settings, origin: Triple, standIn: StandIn): Xml {
  const aspect = settings.width / settings.height;
  const camera = scene.camera ?? frameShapes(scene.shapes, aspect);
  const sampling = [property('integer', 'sample_count', '$spp'), property('integer', 'seed', '$seed')];
  return element(
    'sensor',
    { type: lensType(camera) },
    lens(camera),
    clippingPlanes(scene, camera),
    placement(camera, aspect, origin),
    mediumAround(scene.shapes, camera.position),
    element('sampler', { type: 'independent' }, ...sampling),
    film(settings, standIn),
  );
}
