/** The model of each type of material. A type that is missing here does not compile. */

import type { Vec3 } from '../../../kernel/math/vector.ts';
import type { Scattering } from '../../../scene/material.ts';
import { conductorModel, dielectricModel, thinDielectricModel } from './boundaries.ts';
import { gltfModel } from './gltf.ts';
import type { Model } from './model.ts';
import { plasticModel } from './plastic.ts';
import { diffuseModel, fuzzyMetalModel, glassModel } from './simple.ts';

/** A blend only chooses among these. */
export type Simple = Exclude<Scattering, { readonly type: 'blend' }>;

export interface Family<Member> {
  readonly modelOf: (material: Member, coatNormal: Vec3) => Model;
  /** Which parts some of its models have. */
  readonly parts: readonly ('f' | 'deltas' | 'density')[];
  /** For a model that rests on quadrature, the relative error that this leaves in f. */
  readonly accuracy?: number;
  /** Whether some of its models have a `gain`. */
  readonly gains?: boolean;
}

export const FAMILIES: { readonly [Type in Simple['type']]: Family<Extract<Simple, { readonly type: Type }>> } = {
  diffuse: { modelOf: diffuseModel, parts: ['f'] },
  'fuzzy-metal': { modelOf: fuzzyMetalModel, parts: ['density', 'deltas'] },
  glass: { modelOf: glassModel, parts: ['deltas'] },
  conductor: { modelOf: conductorModel, parts: ['f', 'deltas'] },
  dielectric: { modelOf: dielectricModel, parts: ['f', 'deltas'] },
  'thin-dielectric': { modelOf: thinDielectricModel, parts: ['deltas'] },
  plastic: { modelOf: plasticModel, parts: ['f', 'deltas'], accuracy: 2e-3 },
  'metallic-roughness': { modelOf: gltfModel, parts: ['f', 'deltas'], gains: true },
};
