export type { Image } from './image/image.ts';
export { writeImage } from './image/write.ts';
export { InputError } from './io/input-error.ts';
export type { PrepareOptions, Progress, RenderOptions } from './render/options.ts';
export { type PreparedScene, prepareScene, type SceneSource } from './render/prepare.ts';
export { intersectRays, type RayHits } from './render/rays.ts';
export { type Rendering, render } from './render/render.ts';
export { type LoadOptions, loadScene, type SceneInput } from './scene/load.ts';
export type { Scene } from './scene/scene.ts';
