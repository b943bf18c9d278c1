import type { Material } from '../scene.ts';
import type { VertexColors } from '../texture.ts';

/** For faces that name no material. */
export const DEFAULT_MATERIAL: Extract<Material, { type: 'diffuse' }> = {
  type: 'diffuse',
  color: [0.6, 0.6, 0.6],
  emission: [0, 0, 0],
  emitsBothSides: false,
};

export const VERTEX_COLORS: VertexColors = { type: 'vertex-colors', channel: 'rgb' };

/** The default for a mesh that may have vertex colours. */
export function defaultMaterial(hasColors: boolean): Material {
  return hasColors ? { ...DEFAULT_MATERIAL, color: [1, 1, 1], maps: { color: [VERTEX_COLORS] } } : DEFAULT_MATERIAL;
}
