/** The skies and lights of the scene format. */

import * as z from 'zod';
import { imageSource } from './texture-schema.ts';
import { amount, between, radiance, rgb, rotation, vector } from './value-schema.ts';

export const sky = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('constant'), radiance: radiance.describe('The same from every direction.') }),
  z.strictObject({
    type: z.literal('gradient'),
    bottom: radiance.describe('Radiance from straight below.'),
    top: radiance.describe('Radiance from straight above. The two are blended by (direction.y + 1) / 2.'),
  }),
  z.strictObject({
    type: z.literal('image'),
    ...imageSource,
    scale: rgb(amount).prefault(1).describe('Multiplies the texels.'),
    transform: rotation,
  }),
]);

const source = {
  position: vector('Where the light is.'),
  intensity: rgb(amount).describe('The irradiance that it gives at a distance of 1.'),
};
const angle = between(0, 180, 'an angle from 0 to 180 degrees');

export const lamp = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('point'), ...source }),
  z.strictObject({
    type: z.literal('spot'),
    ...source,
    target: vector('A point on its axis.'),
    innerAngle: angle.default(0).describe('From the axis, in degrees. The light is whole up to here.'),
    outerAngle: angle.default(45).describe('From the axis, in degrees. The light ends here.'),
    falloff: z.enum(['linear', 'smoothstep', 'squared']).default('linear'),
  }),
  z.strictObject({
    type: z.literal('distant'),
    direction: vector('Along which the light travels.'),
    irradiance: rgb(amount).describe('On a surface that faces the light.'),
  }),
]);

export type SkyEntry = z.output<typeof sky>;
export type LampEntry = z.output<typeof lamp>;
