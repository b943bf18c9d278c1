/** Inline meshes made of four-cornered faces. */

import type { Triple } from '../../src/scene/scene.ts';

/** The x and z of four corners, anticlockwise from above. */
export type Footprint = readonly (readonly [number, number])[];

/** The top and the four sides, facing out. */
export function prism(footprint: Footprint, bottom: number, top: number): Triple[][] {
  const sides = footprint.map(([x, z], i): Triple[] => {
    const [nextX, nextZ] = footprint[(i + 1) % footprint.length];
    return [
      [x, bottom, z],
      [nextX, bottom, nextZ],
      [nextX, top, nextZ],
      [x, top, z],
    ];
  });
  return [footprint.map(([x, z]) => [x, top, z]), ...sides];
}

export function quadMesh(quads: readonly (readonly Triple[])[]): { positions: number[]; indices: number[] } {
  return {
    positions: quads.flat(2),
    indices: quads.flatMap((_, i) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * i + corner)),
  };
}
