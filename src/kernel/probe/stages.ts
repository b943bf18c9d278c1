/** The entry points through which `etalon verify` questions single kernels. Each answers one question an item. */

export { features, geometry, nodes, shading, texels, work, world } from '../bindings.ts';
export { probeFacets, probeMaterial } from './materials.ts';
