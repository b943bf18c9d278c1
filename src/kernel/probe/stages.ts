/** The entry points through which `etalon verify` questions single kernels. Each answers one question an item. */

export { features, frame, geometry, nodes, shading, texels, work, world } from '../bindings.ts';
export { probeLightRay, probeLightSample } from './lights.ts';
export { probeBlend, probeFacets, probeMaterial } from './materials.ts';
export {
  probeCosineHemisphere,
  probeFilterOffset,
  probeUniformDisk,
  probeUniformSphere,
  probeUniformTriangle,
} from './warps.ts';
