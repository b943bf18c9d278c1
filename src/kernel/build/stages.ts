/** The entry points of building a BVH. */

export { work } from '../bindings.ts';
export * from './bindings.ts';
export { padBoxes } from './box.ts';
export { boundFaces, packFaces } from './faces.ts';
export { growTree, plantTree } from './grow.ts';
