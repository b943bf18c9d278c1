/** Refuses a material whose textures need what its shape lacks. */

import type { Layer, Material } from '../material.ts';
import type { Mesh, Shape } from '../scene.ts';
import { fault, type Site } from '../site.ts';
import type { Texture } from '../texture.ts';

export function checkAttributes(shape: Shape, material: Material, site: Site): void {
  const mesh: Partial<Mesh> = shape.type === 'mesh' ? shape.mesh : {};
  const layers = typeof material.back === 'object' ? [material, material.back] : [material];
  for (const texture of layers.flatMap(texturesOf)) {
    if (texture.type === 'vertex-colors') {
      if (!mesh.colors) throw fault(site, 'the material takes vertex colours, and this shape has none');
    } else if (texture.uvSet === 1) {
      if (!mesh.secondUvs) throw fault(site, 'a texture has a "uvSet" of 1, and this shape has no "secondUvs"');
    } else if (texture.type === 'image' && shape.type === 'mesh' && !mesh.uvs) {
      throw fault(site, 'the material has an image, and this mesh has no texture coordinates ("uvs")');
    }
  }
}

function texturesOf(layer: Layer): Texture[] {
  const reliefs = [layer.relief, layer.type === 'metallic-roughness' ? layer.clearcoatNormalMap : undefined];
  return [
    ...Object.values(layer.maps ?? {}).flat(),
    ...reliefs.flatMap((relief) => relief?.texture ?? []),
    ...(layer.type === 'blend' ? layer.materials.flatMap(texturesOf) : []),
  ];
}
