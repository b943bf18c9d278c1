/** The sky, for which glTF has no place, as an image beside it. */

import { leveled, paint } from '../convert/texels.ts';
import { encodeExr } from '../image/exr.ts';
import type { Image } from '../image/image.ts';
import { compose, IDENTITY } from '../scene/affine.ts';
import type { EnvironmentMap, Sky } from '../scene/scene.ts';
import { channelOf, texelOf } from '../scene/texels.ts';
import { add, scale } from '../scene/triple.ts';
import { MIRROR } from './nodes.ts';
import type { Aside } from './settings.ts';

/** Blending this many rows misses a gradient by under a millionth of its range. */
const GRADIENT_ROWS: number = 1024;
const COLUMNS: number = 4;

const LAYOUTS: Record<NonNullable<EnvironmentMap['projection']> | 'usual', string> = {
  usual: 'a latitude-longitude image with +y at the top and -z in the middle',
  poles: 'a latitude-longitude image with -z in the middle, whose first and last rows lie at the poles +y and -y',
  'equal-area': "pbrt-v4's equal-area square with +z in the middle",
};

function gradientImage({ bottom, top }: Sky): Image {
  return paint(COLUMNS, GRADIENT_ROWS, (_, row) => {
    const blend = (Math.cos((Math.PI * (row + 0.5)) / GRADIENT_ROWS) + 1) / 2;
    return add(scale(bottom, 1 - blend), scale(top, blend));
  });
}

function beside(file: string, image: Image, sky: object, description: string): Aside {
  return {
    files: { [file]: encodeExr(image) },
    extras: { sky: { file, ...sky } },
    notes: [`glTF has no sky, so it is in ${file}: ${description}.`],
  };
}

/** In every layout, reversing the rows mirrors the map in x. */
function mapAside(map: EnvironmentMap, mirrored: boolean, file: string): Aside {
  const { image, filter, projection } = map;
  const pixels = paint(image.width, image.height, (x, y) =>
    leveled(channelOf(texelOf(map, mirrored ? image.width - 1 - x : x, y), 'rgb'), { gain: map.scale }),
  );
  const orientation = mirrored ? compose(MIRROR, compose(map.orientation, MIRROR)) : map.orientation;
  const turned = orientation.some((value, at) => value !== IDENTITY[at]);
  const rows = [0, 4, 8].map((at) => orientation.slice(at, at + 3));
  const shown = rows.map((row) => `(${row.map((value) => Number(value.toFixed(6))).join(', ')})`).join(', ');
  const clauses = [
    LAYOUTS[projection ?? 'usual'],
    ...(turned ? [`to be turned by the matrix with the rows ${shown}`] : []),
    ...(filter === 'nearest' ? ['with the nearest filter'] : []),
  ];
  return beside(file, pixels, { filter, projection, ...(turned && { orientation: rows }) }, clauses.join(', '));
}

export function skyAside(sky: Sky, mirrored: boolean, file: string): Aside {
  const { map, bottom, top } = sky;
  if (map) return mapAside(map, mirrored, file);
  if (top.some((value, channel) => value !== bottom[channel])) {
    return beside(file, gradientImage(sky), { bottom, top }, LAYOUTS.usual);
  }
  if (!top.some(Boolean)) {
    return { extras: { sky: { bottom, top } }, notes: ['glTF has no sky. Make it black in your renderer.'] };
  }
  const image = paint(COLUMNS, COLUMNS / 2, () => top);
  return beside(file, image, { bottom, top }, `the radiance (${top.join(', ')}) in every direction`);
}
