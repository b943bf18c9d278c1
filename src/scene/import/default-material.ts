import type { Material } from '../scene.ts';

/** For faces that name no material. */
export const DEFAULT_MATERIAL: Extract<Material, { type: 'diffuse' }> = {
  type: 'diffuse',
  color: [0.6, 0.6, 0.6],
  emission: [0, 0, 0],
  emitsBothSides: false,
};
