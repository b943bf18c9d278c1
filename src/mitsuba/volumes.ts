/** Absorption as Mitsuba's media. A ray there is in the medium that it last entered, and in none once it leaves. */

import { type Bounds, sceneBounds } from '../scene/bounds.ts';
import { MediumTable } from '../scene/pack/media.ts';
import { surroundingMedia } from '../scene/pack/surrounding-media.ts';
import type { Shape, Triple } from '../scene/scene.ts';
import { materialsOf } from '../scene/shapes.ts';
import { element, property, type Xml } from './xml.ts';

export function mediumXml(name: 'interior' | 'medium', absorption: Triple): Xml {
  if (!absorption.some(Boolean)) return [];
  const coefficients = [property('float', 'albedo', 0), property('rgb', 'sigma_t', absorption)];
  return element('medium', { type: 'homogeneous', name }, ...coefficients);
}

/** For a sensor at this point. */
export function mediumAround(shapes: readonly Shape[], point: Triple): Xml {
  return mediumXml('medium', new MediumTable(shapes).absorptions[surroundingMedia(shapes, point).inner & 0xffff]);
}

function overlap(a: Bounds, b: Bounds): boolean {
  return [0, 1, 2].every((axis) => a.min[axis] < b.max[axis] && b.min[axis] < a.max[axis]);
}

/** An absorbing volume whose box overlaps that of another volume, which may then lie within it or around it. */
export function findNestedVolume(shapes: readonly Shape[]): Shape | undefined {
  const table = new MediumTable(shapes);
  if (!table.anyAbsorbs) return undefined;
  const volumes = shapes.flatMap((shape) => {
    const media = new Set(materialsOf(shape).map((material) => table.numberOf(material)));
    media.delete(0);
    const box = media.size > 0 && sceneBounds([shape]);
    return box ? [...media].map((medium) => ({ shape, box, absorbs: table.absorptions[medium].some(Boolean) })) : [];
  });
  return volumes.find((one) => one.absorbs && volumes.some((other) => other !== one && overlap(one.box, other.box)))
    ?.shape;
}
