/** The share of the cosine-weighted hemisphere about +z that a shape covers, seen from the origin. */

import type { Triple } from '../../scene/scene.ts';
import { cross, dot, plus, unit } from './vectors.ts';

function aboveHorizon(corners: readonly Triple[]): Triple[] {
  return corners.flatMap((a, i) => {
    const b = corners[(i + 1) % corners.length];
    const crossing = a[2] > 0 !== b[2] > 0 ? [plus(a, plus(b, a, -1), a[2] / (a[2] - b[2]))] : [];
    return a[2] > 0 ? [a, ...crossing] : crossing;
  });
}

/** Lambert's sum over the edges (1760). It is negative if the corners run clockwise as the origin sees them. */
export function polygonFormFactor(corners: readonly Triple[]): number {
  const seen = aboveHorizon(corners).map(unit);
  const terms = seen.map((a, i) => {
    const b = seen[(i + 1) % seen.length];
    const normal = cross(b, a);
    const sine = Math.hypot(...normal);
    return sine === 0 ? 0 : (Math.atan2(sine, dot(a, b)) * normal[2]) / sine;
  });
  return terms.reduce((sum, term) => sum + term, 0) / (2 * Math.PI);
}

/** For a sphere that is wholly above the horizon. */
export function sphereFormFactor(center: Triple, radius: number): number {
  return (radius ** 2 * center[2]) / Math.hypot(...center) ** 3;
}

/** For a sphere whose centre is on the horizon, and which subtends `angle` from its centre to its outline. */
export function settingSphereFormFactor(angle: number): number {
  return (angle - Math.sin(angle) * Math.cos(angle)) / Math.PI;
}

/** For a level disk. */
export function diskFormFactor([x, y, height]: Triple, radius: number): number {
  const [aside, r] = [x ** 2 + y ** 2, radius ** 2];
  const far = height ** 2 + aside;
  return (1 - (far - r) / Math.sqrt((far + r) ** 2 - 4 * aside * r)) / 2;
}
