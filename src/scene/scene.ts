/** The one scene description. Every format is loaded into this, validated, with defaults filled in. */

import type { Place } from '../io/input-error.ts';

export type Triple = readonly [number, number, number];

/** An affine map, as the top three rows of a 4x4 matrix, row by row: 12 numbers. */
export type Affine = readonly number[];

/** Right-handed. The camera looks from `position` to `target`, with `up` towards the top of the image. */
export interface Camera {
  readonly position: Triple;
  readonly target: Triple;
  readonly up: Triple;
  /** The whole vertical field of view, in degrees. */
  readonly fov: number;
  /** Zero is a pinhole. */
  readonly lensRadius: number;
  /** From the lens to the plane in focus. */
  readonly focusDistance: number;
  readonly place?: Place;
}

/** Radiance from afar, blended from `bottom` to `top` by (direction.y + 1) / 2. A constant sky has both equal. */
export interface Sky {
  readonly bottom: Triple;
  readonly top: Triple;
}

export type Scattering =
  | { readonly type: 'diffuse'; readonly color: Triple }
  | { readonly type: 'fuzzy-metal'; readonly color: Triple; readonly fuzz: number }
  | { readonly type: 'glass'; readonly ior: number };

export type Material = Scattering & {
  /** Radiance that leaves the front: the side from which a triangle's corners run anticlockwise. */
  readonly emission: Triple;
  readonly emitsBothSides: boolean;
};

export interface Mesh {
  /** x, y, z for each vertex, all finite. Doubles keep the detail of a mesh that lies far from the origin. */
  readonly positions: Float32Array | Float64Array;
  /** Three vertices for each triangle, all in range. */
  readonly indices: Uint32Array;
  /** x, y, z for each vertex, finite and of any length. A triangle whose normals are zero is shaded flat. */
  readonly normals?: Float32Array;
  /** The mesh's own materials: at least one. */
  readonly materials: readonly Material[];
  /** An index into `materials` for each triangle. Without it, all have the first. */
  readonly triangleMaterials?: Uint32Array;
}

export interface SphereShape {
  readonly type: 'sphere';
  readonly center: Triple;
  readonly radius: number;
  /** Makes the inside the front. */
  readonly inward: boolean;
  readonly material: Material;
  readonly place?: Place;
}

/** Shapes that share one `Mesh` object are instances of it, and share its memory. */
export interface MeshShape {
  readonly type: 'mesh';
  readonly mesh: Mesh;
  /** Invertible. */
  readonly transform: Affine;
  /** Replaces the mesh's own materials. */
  readonly material?: Material;
  readonly place?: Place;
}

export type Shape = SphereShape | MeshShape;

/** What the scene asks for. The options of a render override it. */
export interface SceneSettings {
  readonly width?: number;
  readonly height?: number;
  readonly spp?: number;
  readonly maxBounces?: number;
  readonly seed?: number;
}

export interface Scene {
  /** The file that it came from, for messages. */
  readonly file?: string;
  /** Without one, the shapes are framed once the image's proportions are known. */
  readonly camera?: Camera;
  readonly sky: Sky;
  readonly shapes: readonly Shape[];
  readonly settings: SceneSettings;
  /** One sentence for each feature that was replaced by a stand-in under `approximate`. */
  readonly approximations: readonly string[];
}
