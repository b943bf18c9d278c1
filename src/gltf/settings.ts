/** The settings of a render, for which glTF has no place but `extras`. */

import type { Files } from '../gpu/folder.ts';
import { NONE } from '../kernel/bindings.ts';
import type { Settings } from '../render/options.ts';

/** Something that goes beside the glTF scene, and the sentences that tell the user of it. */
export interface Aside {
  readonly extras: Record<string, unknown>;
  readonly notes: readonly string[];
  readonly files?: Files;
}

export function settingsAside({ width, height, spp, seed, maxBounces, filter, crop }: Settings): Aside {
  const limited = maxBounces !== NONE;
  const cropped = crop.width < width || crop.height < height;
  const clauses = [
    `${width}x${height} pixels`,
    ...(cropped ? [`cropped to ${crop.width}x${crop.height} at (${crop.x}, ${crop.y})`] : []),
    `${spp} samples a pixel`,
    `a ${filter.type} filter of radius ${filter.radius}${'deviation' in filter ? ` and deviation ${filter.deviation}` : ''}`,
    limited ? `a bounce limit of ${maxBounces}` : 'no bounce limit',
  ];
  return {
    extras: { render: { width, height, spp, seed, filter, ...(limited && { maxBounces }), ...(cropped && { crop }) } },
    notes: [
      `glTF has no render settings, so they are in its extras. Set them in your renderer: ${clauses.join(', ')}.`,
    ],
  };
}
