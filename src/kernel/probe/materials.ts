import { F32, type f32, type Layout, layout, read, U32, type u32, write } from '../../lang/index.ts';
import { work } from '../bindings.ts';
import { chooseLayer } from '../bsdf/blend.ts';
import { type Interaction, interact, type Spot } from '../bsdf/material.ts';
import { facetDensity, hiddenArea, MICROFACETS, type Microfacets } from '../bsdf/microfacet.ts';
import { readMaterial } from '../bsdf/record.ts';
import { VEC3, type Vec2, type Vec3 } from '../math/vector.ts';
import { colorAt, NO_COORDINATES } from '../texture/texture.ts';
import { ANSWERS, PROBE_BATCH, UNIT_PAIR } from './sheet.ts';

export interface MaterialQuestion {
  /** Where it is, in `shading`. */
  readonly material: u32;
  readonly coatNormal: Vec3;
  readonly wo: Vec3;
  readonly toLight: Vec3;
  readonly u: Vec2;
  readonly lobe: f32;
}

export const MATERIAL_QUESTION: Layout<MaterialQuestion> = layout({
  material: U32,
  coatNormal: VEC3,
  wo: VEC3,
  toLight: VEC3,
  u: UNIT_PAIR,
  lobe: F32,
});

export const MATERIAL_ANSWER: Layout<Interaction> = layout({
  response: layout({ value: VEC3, pdf: F32 }),
  scatter: layout({ wi: VEC3, weight: VEC3, pdf: F32, lobe: U32 }),
});

export function probeMaterial(item: u32): void {
  const asked = read(work, MATERIAL_QUESTION, item, PROBE_BATCH);
  const material = readMaterial(asked.material);
  const color = colorAt({ value: material.color, map: material.colorMap }, NO_COORDINATES);
  const spot: Spot = { color, at: NO_COORDINATES, coatNormal: asked.coatNormal };
  const answer = interact(material, spot, asked.wo, asked.toLight, asked.u, asked.lobe);
  write(work, MATERIAL_ANSWER, ANSWERS + item, PROBE_BATCH, answer);
}

export interface BlendQuestion {
  readonly material: u32;
  readonly word: u32;
}

export const BLEND_QUESTION: Layout<BlendQuestion> = layout({ material: U32, word: U32 });

/** Answers with the colour of the material that is chosen. */
export function probeBlend(item: u32): void {
  const asked = read(work, BLEND_QUESTION, item, PROBE_BATCH);
  const chosen = readMaterial(chooseLayer(asked.material, NO_COORDINATES, asked.word));
  write(work, VEC3, ANSWERS + item, PROBE_BATCH, chosen.color);
}

export interface FacetQuestion {
  readonly surface: Microfacets;
  readonly w: Vec3;
}

export const FACET_QUESTION: Layout<FacetQuestion> = layout({ surface: MICROFACETS, w: VEC3 });

export interface FacetAnswer {
  /** D, for w as a facet's normal. */
  readonly density: f32;
  /** G1, for w as a view. */
  readonly visible: f32;
}

export const FACET_ANSWER: Layout<FacetAnswer> = layout({ density: F32, visible: F32 });

export function probeFacets(item: u32): void {
  const asked = read(work, FACET_QUESTION, item, PROBE_BATCH);
  const visible = asked.w.z / (asked.w.z + hiddenArea(asked.surface, asked.w));
  write(work, FACET_ANSWER, ANSWERS + item, PROBE_BATCH, { density: facetDensity(asked.surface, asked.w), visible });
}
